"""A pasted or uploaded pay table or game file: what it is read as, and the address that uses it."""

import re
from typing import Any, NamedTuple
from urllib.parse import urlencode

from flask import render_template, request

from pokercalc import stud
from pokercalc.core.texts import decode
from pokercalc.errors import InputError
from pokercalc.web import starts
from pokercalc.web.faces.choosing import face_of, face_of_file, house_face_of
from pokercalc.web.faces.house import HouseFace
from pokercalc.web.fields import Typed

_GAME_FILE = re.compile(r"^\W*(format|extends|hole)\W*=", re.MULTILINE)
_TEMPLATE = "answers/reading.jinja"


class Source(NamedTuple):
    """What the dialog holds."""

    data: str | bytes
    name: str
    column: str | None
    aside: list[str]
    """The numbers of the lines that the user calls notes."""
    rewritten: list[str]
    """The readings that the user has accepted or typed, each after its line's number."""

    @classmethod
    def of_request(cls) -> "Source":
        upload, choices = request.files.get("upload"), map(request.form.getlist, ("aside", "read"))
        column = request.form.get("column")
        if upload and upload.filename:
            return cls(upload.read(), upload.filename, column, *choices)
        return cls(request.form.get("text", ""), "pasted text", column, *choices)

    @property
    def is_game_file(self) -> bool:
        return self.name.lower().endswith(".toml") or (
            isinstance(self.data, str) and bool(_GAME_FILE.search(self.data))
        )


def _offer(old: HouseFace, settings: Typed) -> dict[str, Any]:
    """The address of the new settings, and the names of the edits that they leave behind."""
    renamed = starts.new_names(old, face_of(settings))
    dropped = {name for name in old.typed if renamed.get(name, name) not in settings}
    replaced = [field.label for field in old.round_fields if field.name in dropped]
    for form in *old.main_forms, *old.side_forms:
        if labels := [field.label.lower() for field in (*form.terms, *form.pays.values()) if field.name in dropped]:
            replaced.append(f"{form.title} ({', '.join(labels)})")
    return {"address": urlencode(settings), "replaced": replaced}


def _pay_table(source: Source, face: HouseFace) -> str:
    reading = face.standard.catalog.inspect(
        source.data, source.name, column=source.column, ignore_lines=",".join(source.aside), read_lines=source.rewritten
    )
    offer = {}
    if reading.sheet is not None:
        states_cap = any(line.kind == "cap" for line in reading.lines)
        offer = _offer(face, starts.with_pay_table(face, reading.sheet, states_cap))
    # Such a message gives options of the command line, for which the dialog has its own controls.
    error = None if reading.has_advice else reading.error
    return render_template(_TEMPLATE, kind="pay table", reading=reading, column=source.column, error=error, **offer)


def _game_file(source: Source, face: HouseFace) -> str:
    try:
        game = stud.read_game(source.data, source.name)
    except InputError as error:
        return render_template(_TEMPLATE, kind="game file", error=str(error), faulty=_faulty_line(source, str(error)))
    offer = _offer(face, starts.with_game_file(face, game, source.data))
    return render_template(_TEMPLATE, kind="game file", face=face_of_file(game, {}), **offer)


def _faulty_line(source: Source, message: str) -> list[tuple[int, str]]:
    """The line that a message on a file's syntax names."""
    named = re.search(r"\bline (\d+)", message)
    if named is None:
        return []
    text = source.data if isinstance(source.data, str) else decode(source.data, source.name)
    return [(number, line) for number, line in enumerate(text.split("\n"), 1) if number == int(named[1])]


def answer(source: Source, typed: Typed) -> str:
    if not source.data.strip():
        return render_template(_TEMPLATE, error=None if isinstance(source.data, str) else f"{source.name} is empty")
    return (_game_file if source.is_game_file else _pay_table)(source, house_face_of(typed))
