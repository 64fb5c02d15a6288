"""The audit of a log."""

import heapq
import math
from collections.abc import Sequence
from dataclasses import replace

from pokercalc.cards import card_names
from pokercalc.core import styles
from pokercalc.house.studies.audit.foresight import FALSE_ALARMS
from pokercalc.house.studies.audit.review import Audit, LoggedMistake
from pokercalc.report import Column, Fact, Part, Report, Summary, Table

_MISTAKE_COLUMNS = [
    Column("line", "Line", "{:d}".format),
    Column("cards", "Cards seen"),
    Column("earlier", "Earlier bets"),
    Column("action", "Played"),
    Column("best", "Best"),
    Column("cost", "Cost", styles.dollars(2)),
]


def _rows(mistakes: Sequence[LoggedMistake]) -> list[tuple[object, ...]]:
    return [(line, card_names(cards), " ".join(earlier), *rest) for line, cards, earlier, *rest in mistakes]


def _columns(mistakes: Sequence[LoggedMistake]) -> list[Column]:
    """People are not shown earlier bets where there are none, as in a game of one decision."""
    if any(mistake.earlier for mistake in mistakes):
        return _MISTAKE_COLUMNS
    return [replace(column, label=None) if column.key == "earlier" else column for column in _MISTAKE_COLUMNS]


def _kinds(mistakes: Sequence[LoggedMistake]) -> Table:
    costs: dict[tuple[int, str, str], list[float]] = {}
    for mistake in mistakes:
        costs.setdefault((len(mistake.cards), mistake.action, mistake.best), []).append(mistake.cost)
    columns = [
        Column("cards_seen", "Cards seen", styles.count),
        *_MISTAKE_COLUMNS[3:5],
        Column("times", "Times", styles.count),
        _MISTAKE_COLUMNS[5],
    ]
    rows = [(*kind, len(each), math.fsum(each)) for kind, each in costs.items()]
    return Table("kinds", "Mistakes by kind", columns, sorted(rows, key=lambda row: -row[-1]))


def _verdict(audit: Audit) -> str:
    if audit.flagged:
        return "FLAGGED: the play fits cards that had not been seen"
    return "nothing found" if audit.departures else "nothing to test: no round left best play"


def _bound(chance: float) -> str:
    return "under 1 in a trillion" if chance < 1e-12 else f"at most 1 in {math.floor(1 / chance):,}"


def _edge_facts(audit: Audit) -> list[Fact]:
    """Both edges assume that no card was seen, so a flagged player has neither."""
    if audit.flagged:
        return [Fact("best_house_edge", None, None), Fact("house_edge", None, None)]
    labels, style = "House edge against {} (per ante{})", styles.percent()
    if audit.has_side_bets:
        labels, style = "Loss on all wagers by {} (antes{})", styles.decimal(6)
    return [
        Fact("best_house_edge", labels.format("best play", ""), audit.best_house_edge, style),
        Fact("house_edge", labels.format("this player", ", ± one s.e."), audit.house_edge, style),
    ]


def audit_report(audit: Audit) -> Report:
    mistakes = audit.mistakes
    spread = math.sqrt(audit.variance)
    result = [
        Fact("rounds", "Rounds", audit.rounds, styles.count),
        Fact("decisions", "Decisions", audit.decisions, styles.count),
        Fact("mistake_count", "Mistakes", len(mistakes), styles.count),
        Fact("antes", "Antes in all", audit.antes, styles.money),
        Fact("expected", "Expected with best play", audit.expected, styles.signed_cents),
        Fact("mistake_cost", "Cost of the mistakes", audit.mistake_cost, styles.dollars(2)),
        Fact("luck", "Luck", audit.luck, styles.signed_cents),
        Fact("luck_in_deviations", "Luck, in standard deviations", spread and audit.luck / spread, styles.signed(2)),
        Fact("result", "Result", audit.result, styles.signed_cents),
        *_edge_facts(audit),
    ]
    bound_label = "Chance of that for an honest player" if audit.chance_if_honest < 0.5 else None
    unseen = [
        Fact("departures", "Rounds that left best play", audit.departures, styles.count),
        Fact("flagged", None, audit.flagged),
        Fact("verdict", "Verdict", _verdict(audit)),
        Fact("chance_if_honest", bound_label, audit.chance_if_honest, _bound),
    ]
    costliest = heapq.nlargest(audit.listed, mistakes, key=lambda mistake: mistake.cost)
    title = "Mistakes, the costliest first"
    if len(costliest) < len(mistakes):
        title = f"The {len(costliest):,} costliest of {len(mistakes):,} mistakes (CSV, JSON and a workbook have each)"
    parts: list[Part] = [
        Table("costliest", title, _columns(costliest), _rows(costliest)),
        _kinds(mistakes),
        Summary("Luck and skill", result),
        Summary("Unseen cards", unseen),
        Table("mistakes", "Every mistake", _MISTAKE_COLUMNS, _rows(mistakes), role="data"),
    ]
    game, assumptions, *_ = audit.rules.wording().heading()
    notes = [
        *assumptions,
        f"Log: {audit.name}. Where it gives stakes, they replace those above. Sums are in dollars. A mistake's cost "
        "is the EV that it gave up, on the cards that had been seen.",
        *([f"Left out of the audit: {'; '.join(audit.left_out)}."] if audit.left_out else []),
        f"The test for unseen cards flags an honest player at most once in {1 / FALSE_ALARMS:,.0f} logs."
        + (" No edge is given, and the luck misleads: what was seen counts as a mistake." if audit.flagged else ""),
    ]
    return Report(f"{game}: audit", notes, parts)
