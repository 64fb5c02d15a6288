"""How the deals end: for one seat, a whole table, shared cards, many pay tables, or dealt rounds."""
