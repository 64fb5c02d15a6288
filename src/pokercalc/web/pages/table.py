"""Table: play for play money with a coach, or drill the close decisions."""

import secrets
from typing import Any, Literal

from flask import Flask, render_template, request
from werkzeug.exceptions import Gone

from pokercalc.core.dealing import choose_seed
from pokercalc.play.reports.ledger import bankroll_plot, summary_facts
from pokercalc.play.session import DEFAULT_BANKROLL, Session
from pokercalc.play.stakes import STEPS
from pokercalc.report import Summary
from pokercalc.web.faces.choosing import face_of
from pokercalc.web.faces.face import Face
from pokercalc.web.faces.house import HouseFace
from pokercalc.web.fields import FormField, Typed, blaming
from pokercalc.web.memory import Recent
from pokercalc.web.sitting import DrillSitting, TableSitting

MOST_SESSIONS = 64

_BANKROLL = FormField("bankroll", "Bankroll", f"{DEFAULT_BANKROLL:,}", f"{DEFAULT_BANKROLL:,}", money=True)
_SEED = FormField("seed", "Seed", hint="a new one")
_MISTAKES_LISTED = 12


def _is_drill(typed: Typed) -> bool:
    return typed.get("mode") == "drill"


def _session_fields(typed: Typed) -> list[FormField]:
    return [_SEED] if _is_drill(typed) else [_BANKROLL, _SEED]


def page(face: Face) -> dict[str, Any]:
    return {"drill": _is_drill(face.typed), "session_fields": _session_fields(face.typed)}


def _session_settings(face: Face) -> dict[str, str]:
    return face.terms | {field.name: field.read(face.typed) for field in _session_fields(face.typed)}


def _sit_down(face: Face) -> TableSitting | DrillSitting:
    typed = face.typed
    with blaming(_SEED.name):
        seed = choose_seed(_SEED.count(typed) if _SEED.read(typed) else None)
    if _is_drill(typed):
        return DrillSitting(face, seed)
    if isinstance(face, HouseFace):
        face.check_stakes()
    host = face.host()
    with blaming(_BANKROLL.name):
        # The Risk page shares this setting, and may leave it empty.
        return TableSitting(face, Session(host, _BANKROLL.read(typed) or DEFAULT_BANKROLL, seed))


def _show(
    key: str, sitting: TableSitting | DrillSitting, notice: Literal["outdated", "overtaken"] | None = None
) -> str:
    face, ledger = sitting.face, sitting.ledger
    playing = isinstance(sitting, TableSitting)
    return render_template(
        "answers/table.jinja",
        key=key,
        notice=notice,
        face=face,
        sitting=sitting,
        scene=sitting.scene,
        playing=playing,
        steps=STEPS,
        pay_tables=face.pay_tables if isinstance(face, HouseFace) else [],
        summary=Summary("", [fact for fact in summary_facts(ledger) if fact.key != "bankroll"]),
        plot=bankroll_plot(ledger) if playing and ledger.rounds else None,
        mistakes=ledger.costliest(_MISTAKES_LISTED),
    )


def add_routes(app: Flask) -> None:
    sittings: Recent[str, TableSitting | DrillSitting] = Recent(MOST_SESSIONS)

    @app.post("/sessions")
    def sit() -> str:
        """Go back to the session that the form names, or else start one. New settings end only an unused session."""
        face, key = face_of(request.form.to_dict()), request.form.get("session", "")
        sitting = sittings.get(key)
        outdated = sitting is not None and _session_settings(sitting.face) != _session_settings(face)
        if sitting is None or (outdated and not sitting.actions):
            key, outdated = secrets.token_urlsafe(12), False
            sitting = sittings.put(key, _sit_down(face))
        with sitting.lock:
            return _show(key, sitting, "outdated" if outdated else None)

    @app.post("/sessions/<key>/<action>")
    def act(key: str, action: str) -> str:
        if (sitting := sittings.get(key)) is None:
            raise Gone(f"this session has ended, since the server keeps the latest {MOST_SESSIONS}: start a new one")
        with sitting.lock:
            if request.form.get("after", sitting.actions, int) != sitting.actions:
                return _show(key, sitting, "overtaken")
            sitting.act(action, request.form.getlist("value"))
            sitting.actions += 1
            return _show(key, sitting)
