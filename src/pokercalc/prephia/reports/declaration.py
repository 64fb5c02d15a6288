"""The report of a showdown."""

from dataclasses import replace
from fractions import Fraction

from pokercalc.cards import RANKS, card_name, card_names
from pokercalc.core import styles
from pokercalc.prephia.declaration import Others, Showdown
from pokercalc.prephia.reports.hands import hand_table
from pokercalc.report import Column, Fact, Report, Summary, Table, describe
from pokercalc.report.advice import advice_report

_HIGH_FIRST = range(len(RANKS))[::-1]
_PERCENT = styles.percent()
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


def _declarations_table(result: Showdown) -> Table:
    """Each player's declaration with each hole card that the player could hold."""
    contest, hole = result.contest, result.hand.hole // 4
    columns = [Column("hole", "Hole card"), Column("unseen", "Unseen", styles.count)]
    cells: list[list[Fraction | None]] = []
    if result.equilibrium:
        columns.append(Column("you", "You", _chance_of_high))
        cells.append(list(result.equilibrium.mine))
    for number, (opponent, highs) in enumerate(zip(contest.opponents, result.declares_high, strict=True), 1):
        columns.append(Column(f"opponent_{number}", f"Opponent {number}", _chance_of_high))
        cells.append([high if weight else None for high, weight in zip(highs, opponent.weights, strict=True)])
    ranks = [rank for rank in _HIGH_FIRST if contest.counts[rank] or rank == hole]
    rows = [[RANKS[rank], contest.counts[rank], *(column[rank] for column in cells)] for rank in ranks]
    return Table("declarations", "Declarations, by the player's own hole card", columns, rows)


def _equilibrium_summary(result: Showdown) -> Summary:
    found, hole = result.equilibrium, result.hand.hole
    assert found

    def fact(key: str, label: str) -> Fact:
        return Fact(f"equilibrium.{key}", label, getattr(found, key), _PERCENT)

    facts = [
        Fact("equilibrium.declare_high", "With your hole card, declare", found.mine[hole // 4], _chance_of_high),
        fact("value", "Your share of the pot, over all your hole cards"),
        fact("exploitability", "What best replies to both strategies would gain"),
        fact("model_exploitability", "What always declaring your better side could lose"),
    ]
    return Summary("Equilibrium", facts)


@describe.register
def _(result: Showdown) -> Report:
    hand, opponents = result.hand, result.contest.opponents
    assumptions = [
        f"Hole card {card_name(hand.hole)}, up-cards {card_names(hand.up)}. "
        f"Dead: {card_names(result.dead) or 'none'}. Low is {hand.low_kind}."
    ]
    for number, opponent in enumerate(opponents, 1):
        weights = ", ".join(f"{RANKS[rank]}={opponent.weights[rank]}" for rank in _HIGH_FIRST if opponent.weights[rank])
        hole = "any unseen card, all alike" if set(opponent.weights) == {1} else f"weighted {weights}"
        assumptions.append(f"Opponent {number} shows {card_names(opponent.up)}; the hole card is {hole}.")
    assumptions.append(_OTHERS[result.others])
    report = advice_report(result, "Prephia showdown", assumptions, None, "Share of the pot")
    shares = [Fact(f"share.{side}", side.capitalize(), share, _PERCENT) for side, share in result.share.items()]
    parts = [
        *report.parts,
        hand_table(hand, "Your hand"),
        Summary("Your share of a side that everyone contests", shares),
    ]
    parts += [_equilibrium_summary(result)] if result.equilibrium else []
    parts += [_declarations_table(result)] if result.others in (Others.EQUILIBRIUM, Others.BETTER_SIDE) else []
    return replace(report, parts=parts)
