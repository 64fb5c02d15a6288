"""`pokercalc eval`."""

import click

from pokercalc.cli.output import prints_result
from pokercalc.evaluator.hand import evaluate
from pokercalc.hands import top_strength
from pokercalc.report import Fact, Report, Summary


@click.command("eval")
@click.argument("cards", nargs=-1, required=True)
@prints_result
def command(cards: tuple[str, ...]) -> Report:
    """Name and rank a hand of 3, 5, 6 or 7 cards.

    A larger strength is better. Of six or seven cards the best five play; three have a scale of their own.

    \b
    Examples:
      pokercalc eval As Ks Qs Js 10s
      pokercalc eval 8d9sTsJsQs2s4s --format json
      pokercalc eval "A♠ 2♦ 3♣"
    """
    hand = evaluate(cards)
    top = top_strength(len(hand.best))
    facts = [
        Fact("category", "Category", str(hand.category)),
        Fact("description", "Hand", hand.description),
        Fact("best", "Cards that play", hand.best, " ".join),
        Fact("strength", "Strength", hand.strength, lambda value: f"{value} of {top}"),
        Fact("cards", None, hand.cards),
    ]
    assumptions = ["Ranked on the three-card scale, where a straight beats a flush."] if len(hand.best) == 3 else []
    return Report(" ".join(hand.cards), assumptions, [Summary("", facts)])
