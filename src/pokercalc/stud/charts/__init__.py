"""Strategies that a person can learn: a chart derived from the solver, and the points strategy."""
