"""The words of every house game, and the reports of its studies."""
