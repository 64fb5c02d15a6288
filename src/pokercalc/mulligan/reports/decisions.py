"""Advice on a hand, and the EVs of every hand."""

from pokercalc.cards import card_names
from pokercalc.core import styles
from pokercalc.evaluator.hand import evaluate
from pokercalc.mulligan.decisions import EvTable, HandAdvice
from pokercalc.mulligan.reports.rules import dead_words
from pokercalc.report import (
    Column,
    Report,
    Table,
    describe,
    heading,
)
from pokercalc.report.advice import advice_report


@describe.register
def _(advice: HandAdvice) -> Report:
    rules = advice.rules
    notes = [
        f"Hand: {card_names(advice.cards)} ({evaluate(advice.cards).category}).",
        *([f"Dead: {card_names(advice.dead)}."] if advice.dead else []),
        *heading(rules).assumptions,
    ]
    return advice_report(advice, f"{rules.title}: advice", notes, rules.ante)


@describe.register
def _(table: EvTable) -> Report:
    rules = table.rules
    columns = [
        Column("hand", "First hand"),
        Column("combinations", "Combinations", styles.count),
        Column("stand", "Stand", styles.signed(6)),
        Column("mulligan", "Mulligan", styles.signed(6)),
        Column("best", "Best"),
    ]
    scope = "averaged over the suits" if table.by_ranks else "and a row stands for every renaming of its suits"
    if table.dead and not table.by_ranks:
        scope += " that leaves the dead cards as they are"
    notes = [*heading(rules).assumptions, *dead_words(table.dead), f"EVs are in antes, {scope}."]
    return Report(f"{rules.title}: EV of every first hand", notes, [Table("rows", "", columns, table.rows)])
