"""A session as a random walk: where it ends, and whether it ever falls to a level."""
