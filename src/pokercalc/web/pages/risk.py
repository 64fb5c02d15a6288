"""Risk: what a session at these stakes can bring."""

from typing import Any

from flask import render_template

from pokercalc.core.exact import amount, exact_number, whole_number
from pokercalc.core.workers import Progress
from pokercalc.house.returns import HANDS_PER_HOUR
from pokercalc.house.studies.risk import EVENING, RiskOptions, session_risk
from pokercalc.play.session import DEFAULT_BANKROLL
from pokercalc.report import Summary, Table
from pokercalc.web.faces.choosing import house_face_of
from pokercalc.web.faces.face import Face
from pokercalc.web.fields import FormField, Typed, blaming

MOST_HANDS = 100_000

_HANDS = FormField("hands", "Hands", str(EVENING))
_BANKROLL = FormField("bankroll", "Bankroll", f"{DEFAULT_BANKROLL:,}", "none", money=True)
_PACE = FormField("pace", "Hands an hour", str(HANDS_PER_HOUR))
_RESULT = FormField("result", "Chance of winning at least", hint="any sum", money=True)
_HEADLINES = ("expected_result", "chance_ahead", "risk_of_ruin", "chance_of_result")


def page(_face: Face) -> dict[str, Any]:
    return {"session_fields": [_HANDS, _BANKROLL, _PACE, _RESULT]}


def _options(typed: Typed) -> RiskOptions:
    options = RiskOptions()
    with blaming(_HANDS.name):
        options["hands"] = whole_number(_HANDS.count(typed), "the number of hands", 1, MOST_HANDS)
    with blaming(_PACE.name):
        options["hands_per_hour"] = amount(_PACE.read(typed), "the number of hands an hour")
    if bankroll := _BANKROLL.read(typed):
        with blaming(_BANKROLL.name):
            options["bankroll"] = amount(bankroll, "the bankroll")
    if result := _RESULT.read(typed):
        with blaming(_RESULT.name):
            options["result"] = exact_number(result, "the result")
    return options


def answer(typed: Typed, progress: Progress) -> str:
    face = house_face_of(typed)
    report = session_risk(lambda: face.analysis(face.rules, progress), progress, **_options(typed)).report()
    facts = [fact for part in report.parts if isinstance(part, Summary) for fact in part.facts]
    return render_template(
        "answers/risk.jinja",
        report=report,
        headlines=Summary("", [fact for fact in facts if fact.key in _HEADLINES]),
        others=Summary("Summary", [fact for fact in facts if fact.key not in _HEADLINES]),
        tables=[part for part in report.shown_parts() if isinstance(part, Table)],
    )
