"""Search ranges of pays for the tables closest to a target house edge, each under its own best play."""

import heapq
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from itertools import accumulate, chain
from typing import TYPE_CHECKING

from pokercalc.cards import FULL_DECK
from pokercalc.core import styles
from pokercalc.core.exact import Number, exact_number, whole_number
from pokercalc.core.workers import Progress, run_chunks
from pokercalc.errors import InputError
from pokercalc.mississippi._sweeps import total_worths
from pokercalc.mississippi.analysis import Analysis, analyze
from pokercalc.mississippi.rules import Rules, rules_or_default
from pokercalc.mississippi.spots import deals_before
from pokercalc.mississippi.symmetry import distinct_holes
from pokercalc.paytable import format_odds
from pokercalc.paytable.ranges import Ranges, pays_by_row
from pokercalc.report import Column, Report, Table, describe, heading
from pokercalc.report.result import Reportable

if TYPE_CHECKING:
    from concurrent.futures import Executor

MOST_CANDIDATES = 10**7
MOST_LISTED = 1000
_CANDIDATES_IN_A_CHUNK = 500


class _Candidates:
    """The sensible tables, in which a better hand never pays less, numbered without being listed."""

    def __init__(self, pays: Sequence[Sequence[Fraction]]) -> None:
        self.pays = pays
        # before[row][at] tables of this row and those below it give this row one of its first `at` pays.
        self.before = [list(range(len(pays[-1]) + 1))]
        for own, below in zip(pays[-2::-1], pays[::-1], strict=False):
            self.before.insert(0, [0, *accumulate(self.before[0][bisect_right(below, pay)] for pay in own)])
        self.count = self.before[0][-1]

    def picks(self, number: int) -> list[int]:
        """Which of its pays each row has in one of the tables."""
        picks = []
        for before in self.before:
            picks.append(bisect_right(before, number) - 1)
            number -= before[picks[-1]]
        return picks

    def table(self, number: int) -> list[Fraction]:
        return [pays[pick] for pays, pick in zip(self.pays, self.picks(number), strict=True)]


@dataclass(frozen=True)
class Design(Reportable):
    rules: Rules
    target: Fraction
    candidates: int
    varied: tuple[int, ...]
    """The rows that had a choice of pays."""
    tables: Sequence[Analysis]
    """The closest first."""


def _read_target(target: Number) -> Fraction:
    if not isinstance(target, str):
        edge = exact_number(round(target, 12) if isinstance(target, float) else target, "the target")
        if abs(edge) > 1:
            raise InputError(f'a target given as a number is a share of the ante: write 0.045 or "4.5%", not {target}')
        return edge
    percent = exact_number(target.strip().removesuffix("%"), "the target")
    if 0 < abs(percent) < 1 and "%" not in target:
        raise InputError(f"the target {target} is ambiguous: write {target}% or {styles.short(100 * percent)}%")
    return percent / 100


def _closest(
    rules: Rules, candidates: _Candidates, target: Fraction, top: int, first: int
) -> list[tuple[Fraction, int]]:
    """The distance from the target, and the number, of the best tables in one chunk."""
    numbers = range(first, min(first + _CANDIDATES_IN_A_CHUNK, candidates.count))
    tables = [list(enumerate(candidates.picks(number))) for number in numbers]
    places = {pick: place for place, pick in enumerate(dict.fromkeys(chain(*tables)))}
    settlement = rules.settlement_of(candidates.pays[row][at] for row, at in places)
    payoffs = {pick: settlement.payoffs(place) for pick, place in places.items()}
    game = rules.game_of(settlement, map(places.__getitem__, tables[0]))
    payoff_sets = [list(chain.from_iterable(map(payoffs.__getitem__, table))) for table in tables]
    scale = deals_before(6) * settlement.unit
    worths = total_worths(game, distinct_holes(rules), FULL_DECK, payoff_sets)
    gaps = (abs(worth * target.denominator + target.numerator * scale) for worth in worths)
    best = heapq.nsmallest(top, zip(gaps, numbers, strict=True))
    return [(Fraction(gap, scale * target.denominator), number) for gap, number in best]


def design(
    ranges: Ranges,
    target: Number,
    rules: Rules | None = None,
    *,
    top: int = 10,
    executor: "Executor | None" = None,
    progress: Progress | None = None,
) -> Design:
    """Solve every sensible table within `ranges`, and keep the `top` ones closest to a house edge such as "4.5%"."""
    rules, edge, top = (
        rules_or_default(rules),
        _read_target(target),
        whole_number(top, "the number of tables", 1, MOST_LISTED),
    )
    candidates = _Candidates(pays_by_row(rules.table, ranges))
    if not candidates.count:
        raise InputError("no table in these ranges is sensible: in each, some hand pays less than a worse one")
    if candidates.count > MOST_CANDIDATES:
        raise InputError(f"the ranges hold {candidates.count:,} tables, and the limit is {MOST_CANDIDATES:,}")
    chunks = range(0, candidates.count, _CANDIDATES_IN_A_CHUNK)
    found = run_chunks(partial(_closest, rules, candidates, edge, top), chunks, executor, progress)
    best = heapq.nsmallest(top, chain.from_iterable(found))
    tables = [analyze(rules.with_row_pays(candidates.table(number))) for _, number in best]
    varied = tuple(row for row, pays in enumerate(candidates.pays) if pays != [rules.table.rows[row].pay])
    return Design(rules, edge, candidates.count, varied, tables)


@describe.register
def _(design: Design) -> Report:
    hands = [design.rules.table.rows[row].hand for row in design.varied]
    columns = [
        *(Column(hand.lower().replace(" ", "_"), hand, format_odds) for hand in hands),
        Column("pays", None),
        Column("house_edge", "House edge", styles.percent()),
        Column("off_target", "Off target", lambda gap: styles.signed(4)(100 * gap) + "%"),
        Column("element_of_risk", "Element of risk", styles.percent()),
        Column("standard_deviation", "Std dev", styles.decimal(4)),
    ]
    rows = [
        [
            *(one.rules.table.rows[row].pay for row in design.varied),
            *(one.rules.table.pays, one.house_edge, one.house_edge - design.target),
            *(one.element_of_risk, one.standard_deviation),
        ]
        for one in design.tables
    ]
    notes = [
        *heading(design.rules).assumptions,
        f"The closest to a house edge of {styles.short(100 * design.target)}% of the ante, out of "
        f"{design.candidates:,} tables in which a better hand never pays less. Each is solved with its own best play.",
    ]
    data = {"target": design.target, "candidates": design.candidates}
    return Report("Mississippi Stud: table design", notes, [Table("rows", "", columns, rows)], data)
