"""The games on offer. Each has a face, which tells the pages about it."""
