"""The commands of every house game, written once."""
