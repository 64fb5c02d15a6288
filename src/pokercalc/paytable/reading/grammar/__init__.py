"""What one whole line can be."""
