"""Which first hands stand: finding the best choice, and scoring or dealing any."""
