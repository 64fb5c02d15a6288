"""From each kind of file to lines of cells."""
