"""The settings after a new pay table or game is taken up. It replaces what it states, and the rest is kept."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from pokercalc import stud
from pokercalc.games.files.reading import own_keys
from pokercalc.games.game import BLIND
from pokercalc.house.wagers import ANTE, MAIN
from pokercalc.paytable import PaySheet, PayTable, find_row
from pokercalc.paytable.reports.table import sheet_text
from pokercalc.web.faces.choosing import DEFAULT_GAME, face_of, face_of_file, house_face_of
from pokercalc.web.faces.face import Face
from pokercalc.web.faces.house import HouseFace
from pokercalc.web.fields import Typed

START = ("game", "file", "table")
"""The settings that say what the edits are made to."""


def _only(typed: Typed, *names: str) -> dict[str, str]:
    return {name: typed[name] for name in names if name in typed}


def new_names(old: Face, new: Face) -> dict[str, str | None]:
    """For each of the old fields, the name of the same field in the new start, if it has one."""
    names = {identity: name for name, identity in new.identities.items()}
    return {name: names.get(identity) for name, identity in old.identities.items()}


def _moved(old: Face, start: Typed, is_stated: Callable[[str], bool]) -> dict[str, str]:
    """The setting of a field that the new start lacks could be neither seen nor changed, so it goes too."""
    renamed = new_names(old, face_of(start))
    moved = {renamed.get(name, name): text for name, text in old.typed.items() if name not in START}
    return {**start, **{name: text for name, text in moved.items() if name and not is_stated(name)}}


def _tables(sheet: PaySheet) -> dict[str, PayTable]:
    return {**({MAIN: sheet.main} if sheet.main else {}), **sheet.sides}


def _overlaid(sheet: PaySheet, tables: Mapping[str, PayTable]) -> PaySheet:
    sides = {**sheet.sides, **tables}
    return replace(sheet, main=sides.pop(MAIN, sheet.main), sides=sides)


def with_pay_table(old: HouseFace, pasted: PaySheet, states_cap: bool) -> dict[str, str]:
    before, tables = old.start.sheet, _tables(pasted)
    sheet = replace(
        _overlaid(before, tables),
        max_payout=(pasted if states_cap else before).max_payout,
        origins=before.origins + pasted.origins,
    )
    start = _only(old.typed, "game", "file") | {"table": sheet_text(sheet)}
    pays = tuple(f"pay.{wager}." for wager in tables)
    return _moved(old, start, lambda name: name.startswith(pays) or (states_cap and name == "cap"))


def with_built_in_game(old: Face, key: str) -> dict[str, str]:
    """It states its pays and rules, and no stake. The Advisor's hand is one of the game that is left."""
    hand = {field.name for question in old.questions for field in question.fields}
    stated = {"cap", "dealer", *hand}
    return _moved(old, {"game": key}, lambda name: name in stated or name.startswith(("pay.", "in-cap.")))


def _pays_in(keys: Mapping[str, Any], wager: str) -> Mapping[str, Any]:
    """The rows that a game file itself gives for a wager."""
    section = {**keys.get("side", {}), MAIN: keys, ANTE: keys.get(ANTE), BLIND: keys.get(BLIND)}.get(wager)
    return section.get("pays", {}) if isinstance(section, Mapping) else {}


def _stated_fields(keys: Mapping[str, Any], face: HouseFace) -> set[str]:
    """Those that a game file itself gives, and not by the game that it extends."""
    stated = {"cap"} if "max_payout" in keys else set()
    for form in *face.main_forms, *face.side_forms:
        rows = {find_row(form.table, hand) for hand in _pays_in(keys, form.name)}
        stated |= {field.name for row, field in enumerate(form.pays.values()) if row in rows}
    stated |= {f"in-cap.{form.name}" for form in face.side_forms if "in_cap" in keys.get("side", {}).get(form.name, {})}
    return stated | {f"meter.{name}" for name in face.standard.meters}


def with_game_file(old: HouseFace, game: stud.Game, text: str | bytes) -> dict[str, str]:
    """A file also states each pay in which the game that it extends differs from the game that is left."""
    keys, new = own_keys(text).values, face_of_file(game, {})
    start = {"game": DEFAULT_GAME, "file": stud.write_game(stud.Rules(game))}
    unpasted = house_face_of(_only(old.typed, "game", "file"))

    # Of a table that was pasted earlier, what the file leaves as it was.
    own, pasted = _tables(unpasted.start.sheet), _tables(old.start.sheet)
    unstated = [
        wager for wager, table in _tables(game.sheet).items() if table == own.get(wager) and not _pays_in(keys, wager)
    ]
    sheet = _overlaid(game.sheet, {wager: pasted[wager] for wager in unstated if wager in pasted})
    if "max_payout" not in keys and old.start.max_payout != unpasted.start.max_payout:
        sheet = replace(sheet, max_payout=old.start.max_payout)
    if sheet != game.sheet:
        start["table"] = sheet_text(sheet)

    differing = set(new.all_fields) - set(unpasted.all_fields)
    stated = _stated_fields(keys, new) | {field.name for field in differing if field.name.startswith("pay.")}
    return _moved(old, start, lambda name: name in stated)
