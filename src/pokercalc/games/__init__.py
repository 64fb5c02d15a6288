"""What a game file says, apart from any solver: the game, its rules, its betting and a round of it."""
