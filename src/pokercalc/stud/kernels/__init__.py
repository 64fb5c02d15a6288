"""The compiled loops: growing a tree of hands, solving it, and playing from it."""
