"""A strategy that fits on a page, derived from the solver."""
