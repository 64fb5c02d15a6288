"""One module for each command, named after it. It defines `command`, and may list `PUBLISHED` tables."""
