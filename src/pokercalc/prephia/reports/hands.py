"""The report of a finished hand."""

from pokercalc.cards import card_name, card_names
from pokercalc.prephia.hands import HandValue
from pokercalc.prephia.rules import Side
from pokercalc.report import Column, Report, Table


def hand_table(value: HandValue, title: str = "") -> Table:
    columns = [Column("side", "Side"), Column("category", "Hand"), Column("ranks", "Ranks")]
    columns += [Column("wilds", "Wild cards"), Column("strength", None)]
    hands = [(side, value.best(side)) for side in Side]
    rows = [(side, hand.category, hand.ranks, hand.substitutions, hand.strength) for side, hand in hands]
    return Table("hands", title, columns, rows)


def hand_report(value: HandValue) -> Report:
    cards = f"Hole card {card_name(value.hole)}, up-cards {card_names(value.up)}. Low is {value.low_kind}."
    return Report("Prephia hand", [cards], [hand_table(value)])
