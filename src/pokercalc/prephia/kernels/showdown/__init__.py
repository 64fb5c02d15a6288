"""The end of a round: shares of the pot, and equilibria."""
