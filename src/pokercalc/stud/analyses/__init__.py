"""What can be asked of a stud game: its returns, its decisions, and dealt rounds."""
