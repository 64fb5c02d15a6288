"""The routes. A page is a form; its figures come as answers to that form, each worked out as a job."""

import mimetypes
from collections.abc import Callable
from typing import TypeAlias
from urllib.parse import urlencode

from flask import Flask, abort, copy_current_request_context, jsonify, redirect, render_template, request
from flask.typing import ResponseReturnValue
from jinja2 import StrictUndefined
from markupsafe import Markup
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge, SecurityError

from pokercalc.cards import card_names
from pokercalc.core import styles
from pokercalc.core.workers import Progress
from pokercalc.errors import InputError
from pokercalc.paytable import format_odds
from pokercalc.report import Grid, Summary
from pokercalc.web import drawing, glossary, starts
from pokercalc.web.faces.choosing import DEFAULT_GAME, face_of, titles
from pokercalc.web.faces.house import HouseFace
from pokercalc.web.fields import FieldError, Typed, from_query
from pokercalc.web.guards import LARGEST_REQUEST, guard
from pokercalc.web.jobs import Job, Jobs
from pokercalc.web.pages import advisor, reading, risk, table, workbench

Answer: TypeAlias = Callable[[Typed, Progress], ResponseReturnValue]

PAGES = {"workbench": workbench.page, "advisor": advisor.page, "table": table.page, "risk": risk.page}
ANSWERS: dict[str, Answer] = {
    "figures": workbench.figures,
    "comparison": workbench.comparison,
    "design": workbench.design,
    "download": workbench.download,
    "advice": advisor.answer,
    "risk": risk.answer,
}
_HOUSE_PAGES = ("workbench", "risk")


def _page(name: str) -> ResponseReturnValue:
    typed = request.args.to_dict()
    switch = typed.pop("switch", None)
    frame = {"page": name, "typed": typed, "game": typed.get("game", DEFAULT_GAME)}
    try:
        face = face_of(typed)
        if switch:
            return redirect(f"/{name}?{urlencode(starts.with_built_in_game(face, switch))}")
        if name in _HOUSE_PAGES and not isinstance(face, HouseFace):
            return render_template("no_house.jinja", face=face, **frame)
        return render_template(f"{name}.jinja", face=face, **frame, **PAGES[name](face))
    except InputError as error:
        return render_template("refused.jinja", message=str(error), **frame), 400


def _refuse_input(error: InputError) -> ResponseReturnValue:
    return jsonify(message=str(error), field=error.field if isinstance(error, FieldError) else None), 422


def _refuse_request(error: HTTPException) -> ResponseReturnValue:
    message, status = error.description, error.code or 500
    if isinstance(error, RequestEntityTooLarge):
        message = f"that is larger than {LARGEST_REQUEST // 2**20} MiB, the limit for an upload"
    if (
        request.method == "GET"
        and request.accept_mimetypes.best == "text/html"
        and not isinstance(error, SecurityError)
    ):
        return render_template("refused.jinja", message=message, page="", typed={}, game=""), status
    return jsonify(message=message), status


def _add_job_routes(app: Flask, jobs: Jobs) -> None:
    def news_of(job: Job) -> ResponseReturnValue:
        return jobs.collect(job) if job.wait() else (jsonify(job=f"/jobs/{job.id}", share=job.share), 202)

    def run(answer: Callable[[Progress], ResponseReturnValue]) -> ResponseReturnValue:
        work = copy_current_request_context(lambda progress: app.make_response(answer(progress)))
        return news_of(jobs.start(work, request.headers.get("X-Job")))

    @app.post("/answers/<name>")
    def start(name: str) -> ResponseReturnValue:
        answer, typed = ANSWERS.get(name) or abort(404), request.form.to_dict()
        return run(lambda progress: answer(typed, progress))

    @app.post("/answers/reading")
    def read() -> ResponseReturnValue:
        source, typed = reading.Source.of_request(), from_query(request.form.get("settings", ""))
        return run(lambda _progress: reading.answer(source, typed))

    @app.get("/jobs/<key>")
    def ask(key: str) -> ResponseReturnValue:
        return news_of(jobs.find(key))

    @app.delete("/jobs/<key>")
    def cancel(key: str) -> ResponseReturnValue:
        jobs.cancel(key)
        return "", 204


def _prepare_templates(app: Flask) -> None:
    app.jinja_options = {"autoescape": True, "undefined": StrictUndefined, "trim_blocks": True, "lstrip_blocks": True}
    templates = app.jinja_env
    templates.globals.update(
        pages=list(PAGES), games=titles(), glossary=glossary, drawing=drawing, largest=LARGEST_REQUEST, link=_link
    )
    templates.filters.update(explained=glossary.explained, money=styles.money, odds=format_odds, sentence=_sentence)
    templates.filters.update(card_names=card_names)
    templates.tests.update(summary=lambda part: isinstance(part, Summary), grid=lambda one: isinstance(one, Grid))


def _link(page: str, **own: str) -> Markup:
    """A link's attributes. It carries the settings even before the script that keeps it up to date has loaded."""
    carried = {name: value for name, value in (request.args.to_dict() | own).items() if value or name not in own}
    return Markup('href="/{}?{}" data-carry="{}"').format(page, urlencode(carried), urlencode(own))


def _sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def create_app(jobs: Jobs) -> Flask:
    # The registry of Windows can call a script plain text, which a browser will not run.
    mimetypes.add_type("text/javascript", ".js")
    app = Flask(__name__)
    guard(app)
    _prepare_templates(app)
    app.add_url_rule("/", "home", lambda: redirect("/workbench"))
    app.add_url_rule(f"/<any({','.join(PAGES)}):name>", "page", _page)
    _add_job_routes(app, jobs)
    table.add_routes(app)
    app.register_error_handler(InputError, _refuse_input)
    app.register_error_handler(HTTPException, _refuse_request)
    return app
