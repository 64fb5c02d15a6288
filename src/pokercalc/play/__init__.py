"""A session at a table: stakes, bankroll and coach. No input or output."""
