"""A game as a tree of classes of hands: its payoffs, its solution, and a strategy forced on it."""
