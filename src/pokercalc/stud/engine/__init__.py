"""The kernels that solve, play and deal any stud game, and the tables that they read."""
