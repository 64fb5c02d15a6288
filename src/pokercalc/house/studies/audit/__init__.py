"""The audit of a log of played rounds."""
