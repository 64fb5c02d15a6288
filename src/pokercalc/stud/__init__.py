"""Stud games against a pay table, each solved exactly from its game file."""
