"""The wording of stud results."""
