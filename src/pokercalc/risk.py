"""What a session of many rounds can bring, from the exact distribution of one."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import TYPE_CHECKING

from pokercalc.distribution import Distribution, Estimate
from pokercalc.errors import InputError
from pokercalc.exact import Number, amount, common_unit, exact_number, whole_number
from pokercalc.report import Column, Fact, Plot, Report, Reportable, Series, Summary, Table, describe, styles

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

MOST_HANDS = 10**6
HANDS_PER_HOUR = 40
EVENING = 4 * HANDS_PER_HOUR
PERCENTILES = (1, 5, 10, 25, 50, 75, 90, 95, 99)

_BARS = 48
_ROUNDING = 1e-11


@dataclass(frozen=True, eq=False)
class Risk(Reportable):
    """A session's result in money. Fractions are exact; chances are floats, right to within 10^-6."""

    title: str
    assumptions: tuple[str, ...]
    hands: int
    bankroll: Fraction | None
    hands_per_hour: Fraction
    expected_result: Fraction
    standard_deviation: float
    risk_of_ruin: float | None
    """The chance that the losses reach the bankroll after some hand."""
    lowest: Fraction
    spacing: Fraction
    chances: "NDArray[np.float64]" = field(repr=False)
    """`chances[i]` is the chance that all the hands end with the result `lowest + i * spacing`."""

    @property
    def hourly_loss(self) -> Fraction:
        return -self.expected_result / self.hands * self.hands_per_hour

    def chance_above(self, result: Number) -> float:
        first = (exact_number(result, "the result") - self.lowest) // self.spacing + 1
        return min(float(self.chances[max(first, 0) :].sum()), 1.0)

    @property
    def chance_ahead(self) -> float:
        return self.chance_above(0)

    def percentile(self, percent: int) -> Fraction:
        """The lowest result that at least this share of sessions do not exceed."""
        share = whole_number(percent, "the percentile", 1, 99) / 100
        return self.lowest + int(self.chances.cumsum().searchsorted(share - _ROUNDING)) * self.spacing

    def bands(self, count: int) -> list[tuple[Fraction, Fraction, float]]:
        """About `count` equal bands of results, as first, last and chance, that hold the middle 99% or more."""
        low, high = (int(at) for at in self.chances.cumsum().searchsorted([0.001, 0.995]))
        rough = max((high - low) / count, 1)
        scale = 10 ** int(math.log10(rough))
        width = next(factor * scale for factor in (1, 2, 4, 5, 10) if factor * scale >= rough)
        start = low - int(self.lowest / self.spacing + low) % width
        return [
            (
                self.lowest + at * self.spacing,
                self.lowest + (at + width - 1) * self.spacing,
                float(self.chances[max(at, 0) : at + width].sum()),
            )
            for at in range(start, high + 1, width)
        ]


def session_risk(
    title: str,
    assumptions: Sequence[str],
    round_results: Distribution,
    ante: Fraction,
    hands: int,
    bankroll: Number | None = None,
    hands_per_hour: Number = HANDS_PER_HOUR,
) -> Risk:
    """`round_results` are in antes."""
    from pokercalc.walk import Walk

    hands = whole_number(hands, "the number of hands", 1, MOST_HANDS)
    purse = None if bankroll is None else amount(bankroll, "the bankroll")
    pace = amount(hands_per_hour, "the number of hands an hour")
    results = round_results.counts
    grain = common_unit(results) or Fraction(1)
    walk = Walk({int(result / grain): count / round_results.total for result, count in results.items()})
    spacing = grain * ante
    ruin = None if purse is None else walk.chance_of_falling(math.ceil(purse / spacing), hands)
    lowest, chances = walk.ends(hands)
    mean, deviation = round_results.mean * hands * ante, math.sqrt(round_results.variance * hands) * ante
    return Risk(
        title, tuple(assumptions), hands, purse, pace, mean, deviation, ruin, lowest * spacing, spacing, chances
    )


def results_plot(risk: Risk, title: str) -> Plot:
    bands = risk.bands(_BARS)
    bars = Series("Sessions", [float(low + high) / 2 for low, high, _ in bands], [100 * band[2] for band in bands])
    caption = (
        f"The result of {risk.hands:,} hands, by convolution of the exact result of one. The player ends ahead in "
        f"{risk.chance_ahead:.1%} of sessions; {risk.chance_above(bands[-1][1]):.2%} end beyond the right-hand edge."
    )
    marks = {f"Mean, {styles.money(risk.expected_result)}": float(risk.expected_result)}
    return Plot(title, caption, "Result ($)", "Share of sessions (%)", [bars], "bar", marks=marks)


def evening_plots(round_results: Distribution, ante: Fraction) -> list[Plot]:
    """For a game's HTML report: the plot of an evening's play, unless the stakes are too fine for one."""
    try:
        return [results_plot(session_risk("", (), round_results, ante, EVENING), "An evening's play")]
    except InputError:
        return []


@describe.register
def _(risk: Risk) -> Report:
    from pokercalc.walk import ERROR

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
    return Report(risk.title, [*risk.assumptions, *notes], parts, figures=lambda: [results_plot(risk, "Results")])
