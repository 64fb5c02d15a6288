"""The stud solver's results in words."""
