"""The compiled loops: counting deals rank by rank, and dealing real rounds."""
