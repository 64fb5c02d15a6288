"""The report of a showdown."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from pokercalc.cards import RANKS, card_name, card_names
from pokercalc.core import styles
from pokercalc.prephia.declaration import Showdown
from pokercalc.prephia.reports.hands import hand_table
from pokercalc.prephia.rules import Others
from pokercalc.report import Column, Fact, Report, Summary, Table
from pokercalc.report.advice import advice_report

_HIGH_FIRST = range(len(RANKS))[::-1]
_PERCENT = styles.percent()
READING = (
    "Every player's hole card, yours too, is read from the cards showing and the moves that are known, by a model of "
    "how good players draw."
)
_SEARCHED = "The opponents declare by a near-equilibrium of the whole table. The advice is the best reply to that."
_MOVES_GUESSED = (
    "The opponent saw moves that you did not give, so its declarations are an average of its equilibria over the "
    "likely ones. The advice is the best reply to that. The equilibrium's own figures are for two players who know "
    "only what you gave."
)
_OTHERS = {
    Others.EQUILIBRIUM: "The opponent declares by the equilibrium of the two-player game, not knowing your hole card.",
    Others.BETTER_SIDE: (
        "Model: each opponent, knowing its own hole card and every card seen, declares the side with the larger "
        "product of its chances of beating each other player. The advice is the best reply to that."
    ),
    Others.HIGH: "Model: every opponent declares high. The advice is the best reply to that.",
    Others.LOW: "Model: every opponent declares low. The advice is the best reply to that.",
}


def _chance_of_high(chance: Fraction) -> str:
    return "high" if chance == 1 else "low" if chance == 0 else f"high {styles.percent(2)(chance)}"


def opponent_sentence(name: str, up: Sequence[int], weights: Sequence[int] | None) -> str:
    """`weights` are those that the user gave."""
    if weights is None:
        return f"{name} shows {card_names(up)}."
    listed = ", ".join(f"{RANKS[rank]}={weights[rank]}" for rank in _HIGH_FIRST if weights[rank])
    hole = "any unseen card, all alike" if set(weights) == {1} else f"weighted {listed}"
    return f"{name} shows {card_names(up)}; the hole card is {hole}."


def _rank_rows(result: Showdown, columns: Sequence[Sequence[object]]) -> list[list[object]]:
    counts = result.prospects.counts
    ranks = [rank for rank in _HIGH_FIRST if result.unseen[rank]]
    return [[RANKS[rank], counts[rank], *(column[rank] for column in columns)] for rank in ranks]


def _rank_columns(result: Showdown, style: styles.Style) -> list[Column]:
    opponents = [Column(f"opponent_{at}", f"Opponent {at}", style) for at in range(1, len(result.players))]
    return [Column("hole", "Hole card"), Column("unseen", "Unseen", styles.count), *opponents]


def _reading_table(result: Showdown) -> Table:
    rows = [row for row in _rank_rows(result, result.hole_chances) if row[1]]
    return Table("hole_chances", "The opponents' hole cards, as read", _rank_columns(result, styles.percent(2)), rows)


def _declarations_table(result: Showdown) -> Table:
    """Each player's declaration with each hole card that the player could hold."""
    columns = _rank_columns(result, _chance_of_high)
    cells = [
        [high if weight else None for high, weight in zip(mix, player.weights, strict=True)]
        for player, mix in zip(result.players, result.mixes, strict=True)
    ]
    if result.others is Others.EQUILIBRIUM:
        columns.insert(2, Column("you", "You", _chance_of_high))
    else:
        del cells[0]
    return Table("declarations", "Declarations, by the player's own hole card", columns, _rank_rows(result, cells))


def _equilibrium_summary(result: Showdown) -> Summary:
    facts = [Fact("equilibrium.declare_high", "With your hole card, declare", result.chance_of_high, _chance_of_high)]
    if found := result.equilibrium:
        figures = [
            ("value", "Your share of the pot, over all your hole cards", found.value),
            ("exploitability", "What best replies to both strategies would gain", found.exploitability),
            ("model_exploitability", "What always declaring your better side could lose", found.model_exploitability),
        ]
    else:
        figures = [("exploitability", "What best replies would gain, in all", result.exploitability)]
    facts += [Fact(f"equilibrium.{key}", label, value, _PERCENT) for key, label, value in figures]
    return Summary("Equilibrium", facts)


def _assumptions(result: Showdown) -> list[str]:
    me, *opponents = result.players
    dead = card_names(result.dead) or "none"
    sentences = [f"Hole card {card_name(result.hole)}, up-cards {card_names(me.up)}. Dead: {dead}. Low is {me.low}."]
    for at, opponent in enumerate(opponents, 1):
        sentences.append(
            opponent_sentence(f"Opponent {at}", opponent.up, None if result.inferred else opponent.weights)
        )
    if result.inferred:
        sentences.append(READING)
    if result.moves_guessed:
        return [*sentences, _MOVES_GUESSED]
    searched = result.others is Others.EQUILIBRIUM and not result.equilibrium
    return [*sentences, _SEARCHED if searched else _OTHERS[result.others]]


def showdown_report(result: Showdown) -> Report:
    report = advice_report(result, "Prephia showdown", _assumptions(result), None, "Share of the pot")
    shares = [Fact(f"share.{side}", side.capitalize(), share, _PERCENT) for side, share in result.share.items()]
    parts = [*report.parts, hand_table(result.hand, "Your hand")]
    parts.append(Summary("Your share of a side that everyone contests", shares))
    if result.inferred:
        parts.append(_reading_table(result))
    if result.others is Others.EQUILIBRIUM:
        parts.append(_equilibrium_summary(result))
    if result.others in (Others.EQUILIBRIUM, Others.BETTER_SIDE):
        parts.append(_declarations_table(result))
    return replace(report, parts=parts)
