"""The model of opponents: how they draw, what they hide, and what a hand wins against them."""
