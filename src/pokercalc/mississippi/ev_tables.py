"""Every decision of a street, and the decisions that differ between versions of the game."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache

from pokercalc.cards import card_names
from pokercalc.core import styles
from pokercalc.core.exact import whole_number
from pokercalc.errors import InputError
from pokercalc.house.comparison import Change, Comparison, versions_to_compare
from pokercalc.mississippi.analysis import analyze
from pokercalc.mississippi.rules import ACTIONS, STREETS, Rules, rules_or_default
from pokercalc.mississippi.spots import Decision, deals_before, decisions, situation
from pokercalc.report import Column, Report, Table, describe, heading
from pokercalc.report.result import Reportable


@dataclass(frozen=True)
class EvTable(Reportable):
    rules: Rules
    street: int
    rows: Sequence[Decision] = field(repr=False)


def ev_table(street: int, rules: Rules | None = None) -> EvTable:
    """One decision for each class of hands that play alike and each wager so far."""
    rules, street = rules_or_default(rules), whole_number(street, "the street", 3, 5)
    return EvTable(rules, street, decisions(rules, street))


@describe.register
def _(table: EvTable) -> Report:
    columns = [
        Column("hand", "Hand"),
        Column("example", "Example"),
        Column("wager", "Wagered", styles.count),
        Column("combinations", "Combinations", styles.count),
        Column("probability", "Probability", styles.decimal(8)),
        *(Column(action, action.capitalize(), styles.signed(6)) for action in ACTIONS),
        Column("best", "Best"),
    ]
    # Many rows share their values, and reducing a fraction is the main cost of a row.
    exact, names, deals = cache(Fraction), cache(card_names), deals_before(table.street)
    rows = [
        (
            *(one.hand, names(one.cards), one.wager, one.combinations, exact(one.reach, deals)),
            *[exact(worth, one.scale) for worth in one.worths],
            one.best,
        )
        for one in table.rows
    ]
    notes = [
        *heading(table.rules).assumptions,
        "An EV is the net result of the whole round in antes, with best play from there on. Wagered counts the ante.",
        "Combinations are the hands in the class. Probability is the chance that a best-played round meets the row.",
    ]
    title = f"Mississippi Stud: every decision on {STREETS[table.street]}"
    return Report(title, notes, [Table("rows", "", columns, rows)])


def compare(versions: Iterable[Rules], *, top: int = 20) -> Comparison:
    """Solve each version with its own best play. A report lists the `top` most frequent decisions that differ."""
    all_rules = versions_to_compare(versions, rules_or_default, top)
    if len({bool(rules.bonus) for rules in all_rules}) > 1:
        raise InputError("either every version or none must have a bonus stake, since it changes the classes of hands")
    changes = []
    for street in STREETS:
        plays = [
            [(one.hand, one.wager, one.best, one.reach) for one in decisions(rules, street)] for rules in all_rules
        ]
        for alike in zip(*plays, strict=True):
            hands, wagers, actions, reaches = zip(*alike, strict=True)
            if len(set(actions)) > 1 and any(reaches):
                chance = Fraction(max(reaches), deals_before(street))
                changes.append(Change(situation(street, hands[0], wagers[0]), actions, chance))
    return Comparison([analyze(one) for one in all_rules], changes, top)
