"""From a user's file to a PaySheet, or to the lines that cannot be read.

`cells` makes lines of cells. `scanner` matches each whole line against the grammar (`rows`, `headers`, `headings`,
`terms`), lets `harmless` pass what says nothing about the game, and refuses the rest. `sheets` makes the tables.
"""
