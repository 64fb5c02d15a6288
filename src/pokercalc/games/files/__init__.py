"""The game file: a stud game as TOML. docs/game-files.md gives the format."""
