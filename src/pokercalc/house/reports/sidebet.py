"""A side bet on its own."""

from pokercalc.house.reports.returns import return_facts, return_table
from pokercalc.house.sidebet import SideReturns
from pokercalc.paytable.reports.table import oddities, pay_table_part
from pokercalc.report import (
    Report,
    Summary,
)


def side_report(bet: SideReturns, title: str, terms: str) -> Report:
    """`terms` says what the bet is paid on."""
    assumptions = (
        f"Pay table: {bet.source} ({bet.table.pays}).",
        f"{terms} No cap is applied to the bet alone.",
        *oddities(bet.table),
    )
    parts = (
        pay_table_part(bet.table),
        return_table(bet.outcomes, side_bet=True),
        Summary("Summary", return_facts(bet, side_bet=True)),
    )
    method = [f"Each of the {bet.deals:,} hands is counted once, in whole numbers. Nothing is simulated."]
    return Report(title, assumptions, parts, method=method)
