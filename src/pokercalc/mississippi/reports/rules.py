"""The rules in force, in words."""

from pokercalc.house.reports.rules import stakes_in_words
from pokercalc.mississippi.rules import Rules
from pokercalc.report import Heading, introduce


@introduce.register
def _(rules: Rules) -> Heading:
    return Heading("Mississippi Stud", stakes_in_words(rules, {"bonus": "stays live after a fold"}))
