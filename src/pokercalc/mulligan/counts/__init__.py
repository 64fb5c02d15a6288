"""Exact counts of the deals of four hands, and the worths of first hands that follow from them."""
