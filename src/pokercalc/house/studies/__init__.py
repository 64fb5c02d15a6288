"""What is worked out once for every house game: a side bet, risk, comparison, design, simulation and audit."""
