"""Drives the kernels: best play, a strategy, shared cards and whole tables, as counts and classes of hands."""
