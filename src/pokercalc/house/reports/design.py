"""The tables that a design found."""

from pokercalc.core import styles
from pokercalc.house.reports.comparison import percent_apart
from pokercalc.house.studies.design.search import Design
from pokercalc.house.wagers import MAIN
from pokercalc.paytable import format_odds
from pokercalc.report import Column, Report, Table


def _aim(design: Design) -> str:
    percent = f"{styles.short(100 * design.target)}%"
    if design.wager is None and not design.rules.sides:
        return f"The closest to a house edge of {percent} of the ante"
    if design.wager is None:
        return f"The main game's pays vary. The closest to a house edge of {percent} of the ante for the whole round"
    name, stake = ("main game", "the ante") if design.wager == MAIN else (design.wager, "its stake")
    return f"The pays of the {name} vary. The closest to a house edge of {percent} of {stake} for that wager alone"


def _whose_edge(design: Design) -> str:
    """The sentence on the aim says the same."""
    if design.wager not in (None, MAIN):
        return f"Edge of the {design.wager} per stake"
    if not design.rules.sides:
        return "House edge"
    return "Loss on all wagers per ante" if design.wager is None else "Main game's edge per ante"


def design_report(design: Design) -> Report:
    hands = [design.table_of(design.tables[0]).rows[row].hand for row in design.varied]
    columns = [
        *(Column(hand.lower().replace(" ", "_"), hand, format_odds) for hand in hands),
        Column("pays", None),
        Column("house_edge", _whose_edge(design), styles.percent()),
        Column("off_target", "Off target", percent_apart),
        Column("element_of_risk", "Element of risk" if design.wager in (None, MAIN) else None, styles.percent()),
        Column("standard_deviation", "Std dev", styles.decimal(4)),
    ]
    rows = []
    for game in design.tables:
        table, returns = design.table_of(game), game if design.wager is None else game.wagers[design.wager]
        figures = returns.house_edge - design.target, returns.element_of_risk, returns.standard_deviation
        rows.append([*(table.rows[row].pay for row in design.varied), table.pays, returns.house_edge, *figures])
    game_name, assumptions, _ = design.rules.wording().heading()
    notes = [
        *assumptions,
        f"{_aim(design)}, out of {design.candidates:,} tables in which a better hand never pays less. "
        "Each is solved with its own best play.",
    ]
    data = {"target": design.target, "candidates": design.candidates, "wager": design.wager}
    return Report(f"{game_name}: table design", notes, [Table("rows", "", columns, rows)], data)
