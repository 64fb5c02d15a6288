"""The face of any house game: from the form's fields to its rules, its figures, its Advisor and its table."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from random import Random
from typing import Any, NamedTuple

from pokercalc.core import styles
from pokercalc.core.workers import Progress
from pokercalc.errors import InputError
from pokercalc.house.calls import Calls
from pokercalc.house.protocol import Family
from pokercalc.house.returns import GameReturns
from pokercalc.house.round import View
from pokercalc.house.rules import HouseRules
from pokercalc.house.studies.sidebet import SideAnalysis
from pokercalc.house.wagers import ANTE, MAIN, MAIN_TITLE, Wager
from pokercalc.paytable import METER, Pay, PaySheet, PayTable, format_odds
from pokercalc.play.house_host import HouseHost, house_drill
from pokercalc.play.reports.table import empty_scene, hint, scene_of
from pokercalc.play.session import Drill, Session
from pokercalc.play.stakes import Stakes
from pokercalc.report import Fact, Grid, Plot
from pokercalc.report.scene import Scene, ShownHand
from pokercalc.web.faces.advising import house_question
from pokercalc.web.faces.face import Face, Question
from pokercalc.web.fields import FormField, Typed, blaming
from pokercalc.web.memory import Recent

_TEXTS = ("table", "file")
_USUAL_METER = Fraction(100_000)
"""What a meter's field starts at, unless the game gives an amount."""
_SOLVED: Recent[object, GameReturns] = Recent(24)
_FIGURES: Recent[object, Grid | Plot | None] = Recent(24)
_SIDES: Recent[object, SideAnalysis] = Recent(64)


class TableForm(NamedTuple):
    """One pay table in the editor."""

    name: str
    title: str
    table: PayTable
    terms: Sequence[FormField] = ()
    """A side bet's stake and meters."""

    @property
    def pays(self) -> dict[str, FormField]:
        """By hand."""
        return {
            row.hand: FormField(f"pay.{self.name}.{row.hand}", row.hand, pay_text(row.pay)) for row in self.table.rows
        }

    @property
    def ranges(self) -> dict[str, FormField]:
        """By hand, the pays that a search may try."""
        return {hand: FormField(f"range.{self.name}.{hand}", hand, hint="as it is") for hand in self.pays}


def pay_text(pay: Pay) -> str:
    return format_odds(pay).removesuffix(" to 1")


def money_field(name: str, label: str, dollars: Fraction | None, hint: str = "") -> FormField:
    return FormField(name, label, styles.short(dollars) if dollars else "", hint, money=True)


def merged(changes: Sequence[Mapping[str, Any]]) -> dict[str, Any]:
    """Later values replace earlier ones, at any depth."""
    whole: dict[str, Any] = {}
    for change in changes:
        for key, value in change.items():
            whole[key] = merged([whole.get(key, {}), value]) if isinstance(value, Mapping) else value
    return whole


def _house_host(session: Session[Any]) -> HouseHost:
    assert isinstance(session.host, HouseHost)
    return session.host


def _main_forms(rules: HouseRules) -> list[TableForm]:
    """A wager that follows the main table shows only the rows in which it differs."""
    forms = []
    for wager in rules.main_wagers[1:]:
        if rules.followed_rows(wager):
            differing = tuple(row for row in wager.table.rows[:-1] if row not in rules.table.rows)
            forms.append(TableForm(wager.name, f"Where the {wager.name} differs", replace(wager.table, rows=differing)))
        else:
            forms.append(TableForm(wager.name, wager.title, wager.table))
    is_ante_apart = any(wager.name == ANTE and not rules.followed_rows(wager) for wager in rules.main_wagers)
    return [TableForm(MAIN, "Bets" if is_ante_apart else MAIN_TITLE, rules.table), *forms]


class HouseFace(Face):
    def __init__(self, family: Family[Any, Any], variant: Any, typed: Typed) -> None:
        super().__init__(typed)
        self.family, self.calls, self._variant = family, Calls(family), variant
        self.standard: HouseRules = family.start(variant)
        """Before any pasted table."""
        self.name, self.jokers, self.own_cards = self.standard.title, self.standard.jokers, self.standard.seen[0]
        self._wording = self.standard.wording()

    @property
    def description(self) -> str:
        return f"{self._wording.description()} {self._wording.caveat}".strip()

    def spoken(self, move: str) -> str:
        return self.standard.spoken(move)

    # The form

    def side_title(self, side: str) -> str:
        return next(form.title for form in self.side_forms if form.name == side)

    def _side_fields(self, side: Wager) -> list[FormField]:
        """A meter that two side bets share has its field with the first."""
        owners = {meter: bet.name for bet in reversed(self.start.offered) for meter in bet.table.meters}
        meters = [
            money_field(f"meter.{meter}", "Meter" if meter == METER else f"{meter.capitalize()} meter", dollars)
            for meter, dollars in self.start.meters.items()
            if owners[meter] == side.name
        ]
        stake = money_field(f"stake.{side.name}", f"{side.title} stake", None, "none")
        in_cap = "yes" if side.in_cap else "no"
        return [
            stake,
            FormField(f"in-cap.{side.name}", "Within the cap", in_cap, choices=("yes", "no"), optional=True),
            *meters,
        ]

    @property
    def identities(self) -> dict[str, str]:
        """A meter's field has its plainest name, which depends on the game's other meters."""
        book = self.start.meter_book
        meters = {f"meter.{book.name(key)}": f"meter.{key}" for keys in book.keys.values() for key in keys}
        return super().identities | meters

    @property
    def round_fields(self) -> list[FormField]:
        cap = money_field("cap", "Maximum payout", self.start.max_payout, "none")
        own = [FormField(term.field, term.label, term.text) for term in self._wording.own_terms()]
        return [money_field("ante", "Ante", self.start.ante), cap, *own]

    @cached_property
    def main_forms(self) -> list[TableForm]:
        return _main_forms(self.start)

    @cached_property
    def side_forms(self) -> list[TableForm]:
        return [TableForm(side.name, side.title, side.table, self._side_fields(side)) for side in self.start.offered]

    @property
    def fields(self) -> list[FormField]:
        return [*self.round_fields, *(field for form in self.side_forms for field in form.terms if not field.optional)]

    @property
    def all_fields(self) -> list[FormField]:
        forms = *self.main_forms, *self.side_forms
        return [*self.round_fields, *(field for form in forms for field in (*form.terms, *form.pays.values()))]

    @property
    def terms(self) -> dict[str, str]:
        return {name: text for name, text in self.typed.items() if name in _TEXTS or self.options_of(name, text)}

    @property
    def has_own_pays(self) -> bool:
        return any(name in _TEXTS or name.startswith("pay.") for name in self.typed)

    # The rules

    @cached_property
    def sheet(self) -> PaySheet | None:
        """A pasted table. It is read here, since `Rules` would take some texts for a file's name."""
        if "table" not in self.typed:
            return None
        reading = self.standard.catalog.inspect(self.typed["table"], "pasted table")
        if reading.sheet is None:
            raise InputError(reading.error)
        return reading.sheet

    def _under(self, options: Mapping[str, Any]) -> HouseRules:
        pasted = {"table": self.sheet} if self.sheet else {}
        rules: HouseRules = self.family.start(self._variant, **pasted, **options)
        return rules

    @cached_property
    def _meters(self) -> dict[str, Any]:
        bare = self._under({}) if self.sheet else self.standard
        meters = {name: bare.meters.get(name, _USUAL_METER) for name in bare.meter_names}
        return {"meter": meters} if meters else {}

    def make_rules(self, options: Mapping[str, Any]) -> HouseRules:
        """The fields are those of the start, so a meter that only an edit names would have none."""
        if side_pays := options.get("side_pays"):
            for side, table in self._under({"side_pays": side_pays}).sheet.sides.items():
                if not set(table.meters) <= set(self.start.sheet.side_table(side).meters):
                    raise InputError("this bet has no such meter yet: paste its table, or a game file, to add one")
        return self._under(merged([self._meters, options]))

    @cached_property
    def start(self) -> HouseRules:
        """Before any edit."""
        return self.make_rules({})

    def options_of(self, name: str, text: str) -> dict[str, Any]:
        """What one edited field gives to the game's `Rules`."""
        match name.split(".", 2):
            case ["ante"]:
                return {"ante": text}
            case ["cap"]:
                return {"max_payout": text or None}
            case ["stake", side]:
                return {"sides": {side: text or 0}}
            case ["in-cap", side]:
                return {"side_in_cap": {side: {"yes": True, "no": False}.get(text, text)}}
            case ["meter", *meter] if "meter" in self.family.offers():
                return {"meter": {".".join(meter): text}}
            case ["pay", wager, hand] if f"{wager}_pays" in self.family.offers():
                return {f"{wager}_pays": {hand: text}}
            case ["pay", wager, hand]:
                return {"pays": {hand: text}} if wager == MAIN else {"side_pays": {wager: {hand: text}}}
        return {term.argument: text for term in self._wording.own_terms() if term.field == name}

    @cached_property
    def rules(self) -> HouseRules:
        edits = [self.options_of(name, text.strip()) for name, text in self.typed.items()]
        try:
            return self.make_rules(merged(edits))
        except InputError:
            # Make one more edit at a time, to find the field that the refusal is about.
            for count, name in enumerate(self.typed, 1):
                if edits[count - 1]:
                    with blaming(name):
                        self.make_rules(merged(edits[:count]))
            raise

    # The Workbench

    def analysis(self, rules: HouseRules, progress: Progress) -> GameReturns:
        return _SOLVED.get_or_make(rules, lambda: self.calls.analyze(rules, progress=progress))

    def figure(self, analysis: GameReturns) -> Grid | Plot | None:
        return _FIGURES.get_or_make(analysis.rules, analysis.strategy_figure)

    def side_alone(self, rules: HouseRules, side: str) -> SideAnalysis:
        """An edit of any other table leaves this one's count as it was."""
        terms = rules.sheet.side_table(side), rules.stakes[side], tuple(rules.meters.items())
        return _SIDES.get_or_make((self.standard, side, terms), lambda: self.calls.analyze_side(side, rules))

    def wager_facts(self, wager: str) -> list[Fact]:
        if wager == MAIN or not self.rules.sheet.side_table(wager).meters:
            return []
        alone = self.side_alone(self.rules, wager)
        label = f"Break-even meter, at {styles.money(alone.stake)}" if alone.break_even_meter is not None else None
        return [Fact("break_even_meter", label, alone.break_even_meter, styles.money)]

    # The Advisor

    @property
    def questions(self) -> list[Question]:
        return [house_question(self.calls, self.standard, lambda: self.rules, self.typed)]

    # The Table

    @property
    def pay_tables(self) -> list[tuple[str, PayTable]]:
        """Those in force, with their titles."""
        mains = [(form.title, form.table) for form in _main_forms(self.rules)]
        return mains + [(side.title, side.table) for side in self.rules.offered]

    def check_stakes(self) -> None:
        """Analysis takes any stake, but a table has its limits."""
        with blaming("ante"):
            Stakes(self.rules.ante)
        for side in self.rules.sides:
            with blaming(f"stake.{side.name}"):
                Stakes.of(self.rules.replace(sides={side.name: side.stake}))

    def host(self) -> HouseHost:
        return HouseHost(self.family, self.rules)

    def empty_scene(self, session: Session[View]) -> Scene:
        return empty_scene(_house_host(session))

    def scene(self, session: Session[View]) -> Scene:
        return scene_of(_house_host(session), session)

    def hint(self, session: Session[View]) -> str:
        host = _house_host(session)
        return hint(host.advice()[0], host.rules)

    def drill(self, shuffler: Random) -> Drill[View]:
        return house_drill(self.family, self.rules, shuffler)

    def question_scene(self, view: View) -> Scene:
        return self.rules.wording().draw(view)

    def recall(self, view: View) -> ShownHand:
        return ShownHand(self._wording.draw(view).summary, [card for card in view.cards if card is not None])
