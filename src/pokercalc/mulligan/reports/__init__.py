"""Mulligan's rules, table and results in words."""
