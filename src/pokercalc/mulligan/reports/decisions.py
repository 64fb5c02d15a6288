"""The EVs of every first hand."""

from pokercalc.core import styles
from pokercalc.mulligan.decisions import EvTable
from pokercalc.mulligan.reports.wording import dead_words
from pokercalc.report import Column, Report, Table


def ev_report(table: EvTable) -> Report:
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
    notes = [*rules.wording().heading().assumptions, *dead_words(table.dead), f"EVs are in antes, {scope}."]
    return Report(f"{rules.title}: EV of every first hand", notes, [Table("rows", "", columns, table.rows)])
