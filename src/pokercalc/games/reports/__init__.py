"""A game file's rules, advice and table, in words."""
