"""Workbench: a game's figures as its pays are edited, a pinned version beside it, a search, and downloads."""

import io
import re
from dataclasses import replace
from typing import Any, NamedTuple

from flask import Response, render_template, send_file

from pokercalc.core import styles
from pokercalc.core.workers import Progress
from pokercalc.errors import InputError
from pokercalc.house.reports.par_sheet.return_tables import hand_table
from pokercalc.house.reports.rules import differing_edges
from pokercalc.house.returns import GameReturns, WagerReturns
from pokercalc.house.studies.design.search import read_target
from pokercalc.house.wagers import MAIN, MAIN_TITLE
from pokercalc.paytable.ranges import pays_by_row
from pokercalc.report import BINARY_FORMATS, Column, Fact, Grid, Summary, Table, render_bytes
from pokercalc.web.faces.choosing import house_face_of
from pokercalc.web.faces.face import Face
from pokercalc.web.faces.house import HouseFace, TableForm, pay_text
from pokercalc.web.fields import FieldError, FormField, Typed, blaming, from_query
from pokercalc.web.starts import START

_TARGET = FormField("design.target", "Target house edge", hint="4.5%")
_PERCENT = styles.percent()


class Tile(NamedTuple):
    """One wager at a glance."""

    name: str
    title: str
    stake: str
    edge: str
    change: str
    """Empty if the edge is that of the start."""
    was: str
    facts: Summary


def _design_forms(face: HouseFace) -> list[TableForm]:
    return [face.main_forms[0], *face.side_forms]


def page(face: Face) -> dict[str, Any]:
    assert isinstance(face, HouseFace)
    return {
        "terms": sorted({*START, *face.terms, *(field.name for field in face.all_fields)}),
        "target": _TARGET,
        "design_forms": _design_forms(face),
        "has_game_file": "game" in face.family.offers(),
    }


def _wagers(face: HouseFace, game: GameReturns) -> dict[str, WagerReturns]:
    """A side bet that is not made is shown as it would be alone."""
    wagers = {MAIN: game.wagers[MAIN]}
    for side in game.rules.offered:
        if side.stake:
            wagers[side.name] = game.wagers[side.name]
        else:
            alone = face.side_alone(game.rules, side.name)
            wagers[side.name] = WagerReturns(alone.outcomes, side.name, side.stake, side.table)
    return wagers


def _tile(title: str, now: WagerReturns, start: WagerReturns, own_facts: list[Fact]) -> Tile:
    facts = [
        Fact("element_of_risk", "Element of risk" if now.name == MAIN else None, now.element_of_risk, _PERCENT),
        Fact("return_to_player", None if now.name == MAIN else "Return to player", now.return_to_player, _PERCENT),
        Fact("hit_rate", "Hit rate", now.hit_rate, _PERCENT),
        Fact("standard_deviation", "Standard deviation", now.standard_deviation, styles.decimal(4)),
        *own_facts,
    ]
    moved = now.house_edge - start.house_edge
    change = f"{'▲' if moved > 0 else '▼'} {styles.signed(4)(100 * moved)} points" if moved else ""
    stake = f"{styles.money(now.stake)} {'ante' if now.name == MAIN else 'stake'}" if now.stake else "not staked"
    edges = _PERCENT(now.house_edge), _PERCENT(start.house_edge)
    return Tile(now.name, title, stake, edges[0], change, edges[1], Summary("", facts))


def _return_table(title: str, now: WagerReturns, start: WagerReturns) -> Table:
    table = hand_table(now, f"{title}: return table")
    before = {total.hand: total.contribution for total in start.hands}
    after = {total.hand: total.contribution for total in now.hands}
    if before == after:
        return table
    rows = [[*row, after[row[0]] - before.get(row[0], 0) or None] for row in table.rows]
    columns = [*table.columns, Column("change", "Change", styles.signed(6))]
    return replace(table, columns=columns, rows=rows, total=[*(table.total or ()), now.ev - start.ev])


def figures(typed: Typed, progress: Progress) -> str:
    face = house_face_of(typed)
    game, start = face.analysis(face.rules, progress), face.analysis(face.start, progress)
    now, before = _wagers(face, game), _wagers(face, start)
    titles = {form.name: form.title for form in face.side_forms} | {MAIN: MAIN_TITLE}
    figure, actions_before = face.figure(game), {}
    if isinstance(figure, Grid) and game is not start and isinstance(old := face.figure(start), Grid):
        actions_before = {cell.name: cell.action for row in old.cells for cell in row}
    return render_template(
        "answers/figures.jinja",
        tiles=[_tile(titles[name], now[name], before[name], face.wager_facts(name)) for name in now],
        tables=[_return_table(titles[name], now[name], before[name]) for name in now],
        figure=figure,
        actions_before=actions_before,
        doubts=differing_edges(face.rules.sheet, game, {name: now[name].house_edge for name in now}),
        assumptions=game.rules.wording().heading().assumptions,
    )


def comparison(typed: Typed, progress: Progress) -> str:
    face, pinned = house_face_of(typed), house_face_of(from_query(typed.get("pin", "")))
    if face.family.name != pinned.family.name:
        raise InputError(f"the pinned version is of {pinned.name}, which cannot be compared with {face.name}")
    report = face.calls.compare([pinned.rules, face.rules], progress=progress).report()
    return render_template("answers/comparison.jinja", report=report)


def design(typed: Typed, progress: Progress) -> str:
    face = house_face_of(typed)
    forms = _design_forms(face)
    form = next((one for one in forms if one.name == typed.get("design.wager")), forms[0])
    ranges = {hand: text for hand, field in form.ranges.items() if (text := field.read(typed))}
    if not _TARGET.read(typed):
        raise FieldError(_TARGET.name, "give the house edge to aim at, such as 4.5%")
    with blaming(_TARGET.name):
        read_target(_TARGET.read(typed))
    for hand, text in ranges.items():
        with blaming(form.ranges[hand].name):
            pays_by_row(form.table, {hand: text})
    if form.name != MAIN and not face.rules.stakes[form.name]:
        # As its tile shows a side bet that is not made: at $1, and with no cap.
        face = house_face_of({**typed, f"stake.{form.name}": "1", "cap": ""})
    found = face.calls.design(ranges, _TARGET.read(typed), face.rules, wager=form.name, progress=progress)
    edits = [
        {form.pays[row.hand].name: pay_text(row.pay) for row in table.rows if row.hand in ranges}
        for table in map(found.table_of, found.tables)
    ]
    return render_template("answers/design.jinja", report=found.report(), edits=edits)


def download(typed: Typed, progress: Progress) -> Response:
    face, ending = house_face_of(typed), typed.get("format", "")
    if ending in BINARY_FORMATS:
        content = render_bytes(face.analysis(face.rules, progress).report(), ending)
    elif ending == "toml" and "game" in face.family.offers():
        content = face.family.game_file(face.rules).encode()
    else:
        raise InputError(f"{face.name} has no download of that kind")
    stem = "-".join(re.findall("[a-z0-9]+", face.name.lower())) or "game"
    return send_file(io.BytesIO(content), as_attachment=True, download_name=f"{stem}.{ending}")
