"""Whole rounds at a table: computer players, the simulator, and the host of a session."""
