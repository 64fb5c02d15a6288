"""A session's results, as tables and as a plot."""

from fractions import Fraction

from pokercalc.core import styles
from pokercalc.core.distribution import Estimate
from pokercalc.house.returns import GameReturns
from pokercalc.house.studies.risk import Risk, evening
from pokercalc.report import Column, Fact, Plot, Report, Series, Summary, Table

PERCENTILES = (1, 5, 10, 25, 50, 75, 90, 95, 99)
_BARS = 48
_BANKROLLS = 12


def results_plot(risk: Risk, title: str) -> Plot:
    bands = risk.bands(_BARS)
    bars = Series("Sessions", [float(low + high) / 2 for low, high, _ in bands], [100 * band[2] for band in bands])
    caption = (
        f"The result of {risk.hands:,} hands, by convolution of the exact result of one. The player ends ahead in "
        f"{risk.chance_ahead:.1%} of sessions; {risk.chance_above(bands[-1][1]):.2%} end beyond the right-hand edge."
    )
    marks = {f"Mean, {styles.money(risk.expected_result)}": float(risk.expected_result)}
    return Plot(title, caption, "Result ($)", "Share of sessions (%)", [bars], "bar", marks=marks)


def _ruin_plot(risk: Risk, bankroll: Fraction) -> Plot:
    """Up to a bankroll that nearly always lasts."""
    most = max(bankroll, -risk.percentile(1), risk.game.rules.ante)
    bankrolls = sorted({bankroll, *(most * at / _BANKROLLS for at in range(1, _BANKROLLS + 1))})
    chances = [100 * risk.risk_of_ruin_with(one) for one in bankrolls]
    caption = f"The chance of losing the whole bankroll within {risk.hands:,} hands."
    line = Series("Risk of ruin", list(map(float, bankrolls)), chances)
    mark = {f"This bankroll, {styles.money(bankroll)}": float(bankroll)}
    return Plot("Risk of ruin", caption, "Bankroll ($)", "Risk of ruin (%)", [line], marks=mark)


def _figures(risk: Risk) -> list[Plot]:
    return [results_plot(risk, "Results"), *([_ruin_plot(risk, risk.bankroll)] if risk.bankroll else [])]


def evening_plots(game: GameReturns) -> list[Plot]:
    """For a game's HTML report: the plot of an evening's play, unless the stakes are too fine for one."""
    risk = evening(game)
    return [results_plot(risk, "An evening's play")] if risk else []


def _odds(chance: float, error: float) -> str:
    if chance < 10 * error:
        return f"under 1 in {1 / (chance + error):,.0f}"
    return f"1 in {float(f'{1 / chance:.2g}'):,.10g}"


def _result_facts(risk: Risk, result: Fraction) -> list[Fact]:
    chance = risk.chance_of_at_least(result)
    label = f"Chance of {styles.signed_money(result)} or better"
    return [
        Fact("result", None, result),
        Fact("chance_of_result", label, Estimate(chance, risk.error), styles.percent(3 if chance > 1e-3 else 4)),
        Fact("result_odds", "In sessions played this way, that is", _odds(chance, risk.error)),
    ]


def _accuracy(risk: Risk) -> str:
    from pokercalc.house.studies.walks.walk import ERROR

    def within(error: float) -> str:
        return "10^-6" if error == ERROR else f"{error:.1e}"

    rounded = "" if risk.error == ERROR else f", each hand's rounded down to a multiple of {styles.money(risk.spacing)}"
    ruin = f"; the risk of ruin, {within(risk.ruin_error)}" if risk.ruin_error and risk.ruin_error != risk.error else ""
    return (
        f"Results are in dollars{rounded}. Chances come from convolution in floating point, "
        f"and are right to within {within(risk.error)}{ruin}."
    )


def risk_report(risk: Risk) -> Report:
    chance = styles.percent(3)
    facts = [
        Fact("hands", "Hands", risk.hands, styles.count),
        Fact("expected_result", "Expected result", risk.expected_result, styles.signed_cents),
        Fact("standard_deviation", "Standard deviation", risk.standard_deviation, styles.money),
        Fact("hourly_loss", f"Expected loss an hour ({risk.hands_per_hour} hands)", risk.hourly_loss, styles.money),
        Fact("chance_ahead", "Chance of being ahead", Estimate(risk.chance_ahead, risk.error), chance),
    ]
    notes = [_accuracy(risk)]
    if risk.risk_of_ruin is not None and risk.ruin_error is not None:
        facts += [
            Fact("bankroll", "Bankroll", risk.bankroll, styles.money),
            Fact("risk_of_ruin", "Risk of ruin", Estimate(risk.risk_of_ruin, risk.ruin_error), chance),
        ]
        notes.append("Ruin is losing the whole bankroll by the end of any hand. The other figures play every hand.")
    if risk.result is not None:
        facts += _result_facts(risk, risk.result)
        notes.append("A rare result is to be expected now and then: weigh its chance against the sessions watched.")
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
    game, assumptions, _ = risk.game.heading()
    return Report(f"{game}: risk", [*assumptions, *notes], parts, figures=lambda: _figures(risk))
