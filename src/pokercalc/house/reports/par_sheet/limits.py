"""The limits on the return to player after many rounds."""

from collections.abc import Sequence
from typing import NamedTuple

from pokercalc.core import styles
from pokercalc.house import volatility
from pokercalc.house.reports.par_sheet.figures import normal_from, side_stakes
from pokercalc.house.reports.par_sheet.formulas import result_column
from pokercalc.house.returns import GameReturns, Returns
from pokercalc.report import Column, Table

LIMITS_METHOD = (
    "The limits are the return to player, plus or minus z standard deviations over the average wager and the square "
    "root of the rounds, where z is 1.645, 1.960 or 2.576. They stop at 0%. By Cochran's rule the normal curve is "
    f"called a poor guide below {volatility.COCHRAN} times the squared skewness of one round."
)


class _Subject(NamedTuple):
    """A wager or a whole round, and the formulas of its figures."""

    name: str
    returns: Returns
    result: str
    return_to_player: str
    standard_deviation: str
    average_wager: str


def _roughly(number: int) -> int:
    """Up to the next number of two significant digits."""
    step: int = 10 ** max(len(str(number)) - 2, 0)
    return -(-number // step) * step


def _warning(subjects: Sequence[_Subject]) -> str:
    starts = [f"{_roughly(one.returns.normal_from):,} rounds" for one in subjects]
    if len(subjects) > 1:
        starts = [f"{start} ({one.name})" for start, one in zip(starts, subjects, strict=True)]
    return (
        f"The normal curve is a poor guide below about {', '.join(starts)}. Until then rare large wins skew the "
        "result: the true low limit is nearer the mean, and one jackpot can pass the high limit."
    )


def _table(subjects: Sequence[_Subject]) -> Table:
    def limit(confidence: int, end: str, sign: str) -> Column:
        def formula(row: int) -> str:
            *_, middle, deviation, wager = subjects[row // len(volatility.ROUNDS)]
            return f"MAX(0,{middle}{sign}{volatility.score(confidence)}*{deviation}/{wager}/SQRT({{rounds}}))"

        return Column(f"{end}_{confidence}", f"{confidence}% {end}", styles.percent(2), formula)

    def guide(row: int) -> str:
        subject = subjects[row // len(volatility.ROUNDS)]
        return f'IF({{rounds}}<{normal_from(subject.result, subject.standard_deviation)},"poor","fair")'

    columns = [
        Column("wager", "Wager" if len(subjects) > 1 else None),
        Column("rounds", "Rounds", styles.count, fixed=True),
    ]
    for confidence in volatility.CONFIDENCES:
        columns += [limit(confidence, "low", "-"), limit(confidence, "high", "+")]
    columns.append(Column("guide", "Guide", formula=guide))
    rows = []
    for subject in subjects:
        for rounds in volatility.ROUNDS:
            limits = [subject.returns.limits(rounds, confidence) for confidence in volatility.CONFIDENCES]
            ends = [end for one in limits for end in (one.low, one.high)]
            rows.append([subject.name, rounds, *ends, "fair" if limits[0].reliable else "poor"])
    return Table("limits", "Limits on the return to player", columns, rows, note=_warning(subjects))


def game_limits(game: GameReturns) -> Table:
    subjects = [
        _Subject(name, wager, result_column(game, name), *(f"{{wagers/{key}/{at}}}" for key in _Subject._fields[3:]))
        for at, (name, wager) in enumerate(game.wagers.items())
    ]
    if game.rules.sides:
        wagered = f"({{/average_wager}}{side_stakes(game)})"
        subjects.append(
            _Subject("whole round", game, "{rows/net}", "1-{/element_of_risk}", "{/standard_deviation}", wagered)
        )
    return _table(subjects)


def side_bet_limits(bet: Returns) -> Table:
    """For a report with the bet's `return_facts`."""
    return _table([_Subject("side bet", bet, "{rows/net}", "1+{/ev}", "{/standard_deviation}", "1")])
