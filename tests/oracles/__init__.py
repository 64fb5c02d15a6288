"""Naive references. They import nothing from pokercalc."""
