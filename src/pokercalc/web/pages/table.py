"""Table: play for play money with a coach, or drill the close decisions."""

import secrets
from typing import Any

from flask import Flask, render_template, request
from werkzeug.exceptions import Gone

from pokercalc.core.dealing import choose_seed
from pokercalc.play.reports.ledger import bankroll_plot, summary_facts
from pokercalc.play.session import DEFAULT_BANKROLL, Session
from pokercalc.play.stakes import STEPS
from pokercalc.report import Summary
from pokercalc.web.fields import FormField, Typed, blaming
from pokercalc.web.games.face import Face
from pokercalc.web.games.house import HouseFace
from pokercalc.web.games.registry import face_of
from pokercalc.web.memory import Recent
from pokercalc.web.sitting import DrillSitting, TableSitting

MOST_SESSIONS = 64

_BANKROLL = FormField("bankroll", "Bankroll", f"{DEFAULT_BANKROLL:,}", money=True)
_SEED = FormField("seed", "Seed", hint="a new one")
_MISTAKES_LISTED = 12


def _is_drill(typed: Typed) -> bool:
    return typed.get("mode") == "drill"


def page(face: Face) -> dict[str, Any]:
    drill = _is_drill(face.typed)
    return {"drill": drill, "session_fields": [_SEED] if drill else [_BANKROLL, _SEED]}


def _sit_down(typed: Typed) -> TableSitting | DrillSitting:
    face = face_of(typed)
    with blaming(_SEED.name):
        seed = choose_seed(_SEED.count(typed) if _SEED.read(typed) else None)
    if _is_drill(typed):
        return DrillSitting(face, seed)
    if isinstance(face, HouseFace):
        face.check_stakes()
    host = face.host()
    with blaming(_BANKROLL.name):
        return TableSitting(face, Session(host, _BANKROLL.read(typed), seed))


def _show(key: str, sitting: TableSitting | DrillSitting) -> str:
    face, ledger = sitting.face, sitting.ledger
    playing = isinstance(sitting, TableSitting)
    return render_template(
        "answers/table.jinja",
        key=key,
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
        """Go back to the session that the form names, if it is still open, or else start one."""
        key = request.form.get("session", "")
        if (sitting := sittings.get(key)) is None:
            key = secrets.token_urlsafe(12)
            sitting = sittings.put(key, _sit_down(request.form.to_dict()))
        with sitting.lock:
            return _show(key, sitting)

    @app.post("/sessions/<key>/<action>")
    def act(key: str, action: str) -> str:
        if (sitting := sittings.get(key)) is None:
            raise Gone(f"this session has ended, since the server keeps the latest {MOST_SESSIONS}: start a new one")
        with sitting.lock:
            sitting.act(action, request.form.getlist("value"))
            return _show(key, sitting)
