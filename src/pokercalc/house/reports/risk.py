"""A session's results, as tables and as a plot."""

from pokercalc.core import styles
from pokercalc.core.distribution import Estimate
from pokercalc.errors import InputError
from pokercalc.house.returns import GameReturns
from pokercalc.house.risk import EVENING, Risk, session_risk
from pokercalc.report import (
    Column,
    Fact,
    Plot,
    Report,
    Series,
    Summary,
    Table,
    describe,
    heading,
)

PERCENTILES = (1, 5, 10, 25, 50, 75, 90, 95, 99)
_BARS = 48


def results_plot(risk: Risk, title: str) -> Plot:
    bands = risk.bands(_BARS)
    bars = Series("Sessions", [float(low + high) / 2 for low, high, _ in bands], [100 * band[2] for band in bands])
    caption = (
        f"The result of {risk.hands:,} hands, by convolution of the exact result of one. The player ends ahead in "
        f"{risk.chance_ahead:.1%} of sessions; {risk.chance_above(bands[-1][1]):.2%} end beyond the right-hand edge."
    )
    marks = {f"Mean, {styles.money(risk.expected_result)}": float(risk.expected_result)}
    return Plot(title, caption, "Result ($)", "Share of sessions (%)", [bars], "bar", marks=marks)


def evening_plots(game: GameReturns) -> list[Plot]:
    """For a game's HTML report: the plot of an evening's play, unless the stakes are too fine for one."""
    try:
        return [results_plot(session_risk(game, game.distribution, game.rules.ante, EVENING), "An evening's play")]
    except InputError:
        return []


@describe.register
def _(risk: Risk) -> Report:
    from pokercalc.core.walk import ERROR

    chance = styles.percent(3)
    facts = [
        Fact("hands", "Hands", risk.hands, styles.count),
        Fact("expected_result", "Expected result", risk.expected_result, styles.signed_cents),
        Fact("standard_deviation", "Standard deviation", risk.standard_deviation, styles.money),
        Fact("hourly_loss", f"Expected loss an hour ({risk.hands_per_hour} hands)", risk.hourly_loss, styles.money),
        Fact("chance_ahead", "Chance of being ahead", Estimate(risk.chance_ahead, ERROR), chance),
    ]
    notes = ["Results are in dollars. Chances come from convolution in floating point, and are right to within 10^-6."]
    if risk.risk_of_ruin is not None:
        facts += [
            Fact("bankroll", "Bankroll", risk.bankroll, styles.money),
            Fact("risk_of_ruin", "Risk of ruin", Estimate(risk.risk_of_ruin, ERROR), chance),
        ]
        notes.append("Ruin is losing the whole bankroll by the end of any hand. The other figures play every hand.")
    bands = risk.bands(16)
    below, above = 1 - risk.chance_above(bands[0][0] - risk.spacing), risk.chance_above(bands[-1][1])
    tails = (None, bands[0][0] - risk.spacing, below), (bands[-1][1] + risk.spacing, None, above)
    parts = (
        Table(
            "distribution",
            "Distribution of the result",
            [
                Column("from", "From", styles.signed_money),
                Column("to", "To", styles.signed_money),
                Column("chance", "Chance", chance),
            ],
            [tails[0], *bands, tails[1]],
        ),
        Table(
            "percentiles",
            "Percentiles",
            [Column("percentile", "Percentile", styles.count), Column("result", "Result", styles.signed_money)],
            [(percent, risk.percentile(percent)) for percent in PERCENTILES],
        ),
        Summary("Summary", facts),
    )
    game, assumptions, _ = heading(risk.subject)
    return Report(f"{game}: risk", [*assumptions, *notes], parts, figures=lambda: [results_plot(risk, "Results")])
