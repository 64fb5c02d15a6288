"""What everything else builds on: exact numbers, distributions, dealing and chunks of work."""
