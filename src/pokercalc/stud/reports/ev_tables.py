"""Every decision of a street."""

from pokercalc.core import styles
from pokercalc.games.reports.rules import players_words, seen_cards
from pokercalc.report import Column, Report, Table
from pokercalc.stud.worths.ev_tables import EvTable


def ev_report(table: EvTable) -> Report:
    game = table.rules.game
    columns = [
        Column("hand", "Hand"),
        Column("example", "Example"),
        Column("wager", "Wagered", styles.count),
        Column("combinations", "Combinations", styles.count),
        Column("probability", "Probability", styles.decimal(8)),
        *(Column(action, action.capitalize(), styles.signed(6)) for action in table.actions),
        Column("best", "Best"),
    ]
    values = table.decisions.columns()
    rows = list(zip(*(values[column.key] for column in columns), strict=True))
    compulsory = " and ".join(f"the {one.name}" for one in game.posted)
    notes = [
        *table.rules.wording().heading().assumptions,
        *seen_cards(table.exposed, dead=table.dead),
        *players_words(game),
        "An EV is the net result of the whole round in antes, with best play from there on. "
        f"Wagered counts {compulsory}.",
        "Combinations are the hands in the class. Probability is the chance that a best-played round meets the row.",
    ]
    title = f"{game.name}: every decision on {game.street_name(table.street)}"
    return Report(title, notes, [Table("rows", "", columns, rows)])
