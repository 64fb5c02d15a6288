"""Advisor: the worth of each action on the cards given."""

from typing import Any

from flask import render_template

from pokercalc.core.advice import Advice
from pokercalc.core.workers import Progress
from pokercalc.web.faces.choosing import face_of
from pokercalc.web.faces.face import Face, Question
from pokercalc.web.fields import Typed


def _question(face: Face) -> Question:
    questions = face.questions
    return next((one for one in questions if one.key == face.typed.get("ask")), questions[0])


def page(face: Face) -> dict[str, Any]:
    return {"question": _question(face)}


def answer(typed: Typed, progress: Progress) -> str:
    face = face_of(typed)
    question = _question(face)
    held = face.cards_in(question.fields)
    result = question.answer(held, progress)
    return render_template(
        "answers/advice.jinja",
        question=question,
        held=held,
        wanted=result if isinstance(result, str) else None,
        report=None if isinstance(result, str) else result.report(),
        best=[face.spoken(action) for action in result.ties] if isinstance(result, Advice) else [],
    )
