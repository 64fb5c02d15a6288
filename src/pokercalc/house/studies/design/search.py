"""Search ranges of one wager's pays for the tables closest to a target house edge, each under its own best play."""

import heapq
import os
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from itertools import chain
from typing import Any, Generic, Unpack

from pokercalc.core import styles
from pokercalc.core.defaults import refuse_unknown
from pokercalc.core.exact import Number, exact_number, whole_number
from pokercalc.core.files import replace_file
from pokercalc.core.workers import Run, run_chunks, run_of
from pokercalc.errors import InputError
from pokercalc.house.protocol import Family
from pokercalc.house.returns import GameReturns
from pokercalc.house.rules import HouseRules, Rules
from pokercalc.house.studies.design.candidates import Candidates, Picks, closest
from pokercalc.house.wagers import MAIN
from pokercalc.paytable import PayTable, find_row
from pokercalc.paytable.ranges import Ranges, pays_by_row
from pokercalc.report.render import is_game_file
from pokercalc.report.result import Report, Reportable

MOST_CANDIDATES = 10**7
MOST_ONE_BY_ONE = 10_000
MOST_LISTED = 1000
_TABLES_IN_A_CHUNK = 32


class DesignOptions(Run, total=False):
    wager: str | None
    """The wager whose rows vary and whose own edge is aimed at. By default: the main rows, and the round's edge."""
    top: int


def _table_of(rules: HouseRules, wager: str | None) -> PayTable:
    return rules.table if wager in (None, MAIN) else rules.sheet.side_table(str(wager))


def _edge_of(game: GameReturns, wager: str | None) -> Fraction:
    return game.house_edge if wager is None else game.wagers[wager].house_edge


@dataclass(frozen=True, repr=False)
class Design(Reportable):
    """The tables of a search that are closest to its target."""

    rules: HouseRules
    wager: str | None
    target: Fraction
    candidates: int
    varied: tuple[int, ...]
    """The rows that had a choice of pays."""
    tables: Sequence[GameReturns]
    """The closest first."""
    family: Family[Any, Any]

    def table_of(self, game: GameReturns) -> PayTable:
        return _table_of(game.rules, self.wager)

    def save(self, path: str | os.PathLike[str], format: str | None = None) -> None:
        """Write the report or, if the ending is .toml, the game file that has the closest table."""
        asks_for_game = not format and isinstance(path, str | os.PathLike) and is_game_file(path)
        if asks_for_game and "game" in self.family.offers():
            replace_file(path, self.family.game_file(self.tables[0].rules).encode())
        else:
            super().save(path, format)

    def report(self) -> Report:
        from pokercalc.house.reports.design import design_report

        return design_report(self)


def read_target(target: Number) -> Fraction:
    if not isinstance(target, str):
        edge = exact_number(round(target, 12) if isinstance(target, float) else target, "the target", small=True)
        if abs(edge) > 1:
            raise InputError(f'a target given as a number is a share of the stake: write 0.045 or "4.5%", not {target}')
        return edge
    percent = exact_number(target.strip().removesuffix("%"), "the target", small=True)
    if 0 < abs(percent) < 1 and "%" not in target:
        raise InputError(f"the target {target} is ambiguous: write {target}% or {styles.short(100 * percent)}%")
    return percent / 100


def _with_wager_staked(rules: Rules, wager: str | None, ranges: Ranges) -> Rules:
    """A side bet that is designed and not staked takes the ante's stake."""
    if wager is None:
        for side in rules.sides:
            for hand in ranges:
                if find_row(side.table, str(hand)) is not None:
                    raise InputError(
                        f"with a stake on the {side.name}, {hand} could be its row or the main game's: "
                        f"say --wager {MAIN} or --wager {side.name}"
                    )
    elif wager != MAIN and wager not in rules.stakes:
        raise InputError(f"unknown wager {wager!r}: these rules have {', '.join([MAIN, *rules.stakes])}")
    elif wager != MAIN and not rules.stakes[wager]:
        return rules.replace(sides=rules.stakes | {wager: rules.ante})
    return rules


@dataclass(frozen=True)
class _Search(Generic[Rules]):
    rules: Rules
    wager: str | None
    candidates: Candidates
    family: Family[Rules, Any]

    def solve(self, picks: Picks) -> GameReturns:
        game: GameReturns = self.family.analyze(
            self.rules.with_row_pays(self.candidates.table(picks), self.wager or MAIN)
        )
        return game

    @property
    def stake(self) -> Fraction:
        """What the edge is a share of, in antes."""
        return self.rules.stakes.get(self.wager or MAIN, self.rules.ante) / self.rules.ante

    def rest_of_round(self, game: GameReturns) -> Fraction:
        """The EV of the other wagers, in antes."""
        return game.ev + _edge_of(game, self.wager) * self.stake

    def weights(self, game: GameReturns) -> list[float]:
        """How much is wagered on each row."""
        wagered: Counter[int | None] = Counter()
        for outcome in game.wagers[self.wager or MAIN].outcomes:
            wagered[outcome.rows[0]] += outcome.count * outcome.wager
        return [1 + wagered[row] for row in range(len(_table_of(self.rules, self.wager).rows))]

    def by_bounds(self, round_ev: Fraction, top: int, weights: list[float], run: DesignOptions) -> list[Picks]:
        work = partial(self.family.sweep, self.rules, self.wager or MAIN)

        def evs_of(picks: list[Picks]) -> list[Fraction]:
            tables = [self.candidates.table(one) for one in picks]
            chunks = [tables[at : at + _TABLES_IN_A_CHUNK] for at in range(0, len(tables), _TABLES_IN_A_CHUNK)]
            return list(chain.from_iterable(run_chunks(work, chunks, run.get("executor"))))

        return closest(self.candidates, evs_of, round_ev, top, weights, run.get("progress"))

    def edge(self, picks: Picks) -> Fraction:
        return _edge_of(self.solve(picks), self.wager)

    def one_by_one(self, edge: Fraction, top: int, run: DesignOptions) -> list[Picks]:
        assert self.candidates.whole
        if self.candidates.count > MOST_ONE_BY_ONE:
            raise InputError(
                f"these pays change what the other wagers return, so each of the {self.candidates.count:,} tables "
                f"must be solved in full, and the limit for that is {MOST_ONE_BY_ONE:,}"
            )
        tables = list(self.candidates.each_in(self.candidates.whole))
        edges = run_chunks(self.edge, tables, **run_of(run))
        return [
            picks for _, picks in heapq.nsmallest(top, zip((abs(one - edge) for one in edges), tables, strict=True))
        ]


def design_tables(
    family: Family[Rules, Any],
    ranges: Ranges,
    target: Number,
    rules: Rules,
    **options: Unpack[DesignOptions],
) -> Design:
    refuse_unknown(options, DesignOptions, "design takes")
    edge, wager = read_target(target), options.get("wager")
    top = whole_number(options.get("top", 10), "the number of tables", 1, MOST_LISTED)
    rules = _with_wager_staked(rules, wager, ranges if isinstance(ranges, dict) else {})
    now = [row.pay for row in _table_of(rules, wager).rows]
    candidates = Candidates(pays_by_row(_table_of(rules, wager), ranges), now)
    if not candidates.whole:
        raise InputError("no table in these ranges is sensible: in each, some hand pays less than a worse one")
    if candidates.count > MOST_CANDIDATES:
        raise InputError(f"the ranges hold {candidates.count:,} tables, and the limit is {MOST_CANDIDATES:,}")

    search = _Search(rules, wager, candidates, family)
    lowest, highest = map(search.solve, candidates.whole)
    rest, tables = search.rest_of_round(lowest), []
    # The bounds hold for the round's EV. They serve one wager only while the others return the same.
    if search.rest_of_round(highest) == rest:
        found = search.by_bounds(rest - edge * search.stake, top, search.weights(highest), options)
        tables = [search.solve(picks) for picks in found]
    if not tables or any(search.rest_of_round(game) != rest for game in tables):
        tables = [search.solve(picks) for picks in search.one_by_one(edge, top, options)]
    varied = tuple(row for row, pays in enumerate(candidates.pays) if list(pays) != [now[row]])
    return Design(rules, wager, edge, candidates.count, varied, tables, family)
