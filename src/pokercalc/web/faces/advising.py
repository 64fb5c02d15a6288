"""The Advisor's question for any house game."""

import re
from collections.abc import Callable
from typing import Any

from pokercalc.core.workers import Progress
from pokercalc.errors import CardError, InputError
from pokercalc.games.game import ordinal
from pokercalc.house.advice import HandAdvice
from pokercalc.house.calls import Calls
from pokercalc.house.rules import HouseRules
from pokercalc.web.faces.face import DEAD, Held, Question, cards_wanted
from pokercalc.web.fields import FieldError, FormField, Typed

_BETS = FormField("bets", "Earlier bets", hint="those of best play")
_SAMPLE = "As", "Kd", "7h", "6c", "3c", "2d", "9s"


def house_question(
    calls: Calls[Any, Any], start: HouseRules, edited: Callable[[], HouseRules], typed: Typed
) -> Question:
    """The fields are those of the `start`, so that they show even while an edit of the rules is refused."""
    wording, offers, own = start.wording(), calls.family.offers(), start.seen[0]
    fields = [hand := FormField(*wording.hand_field, hint=" ".join(_SAMPLE[:own]), cards=own)]
    if turned := start.seen[-1] - own:
        fields += [FormField("board", "Community cards turned", hint="none yet", cards=turned)]
        fields += [_BETS] if "bets" in offers else []
    fields += [DEAD] if "dead" in offers else []
    places = range(own + 1, start.main_wagers[0].cards.stop + 1) if "exposed" in offers else range(0)
    for place in places:
        fields.append(
            FormField(f"exposed-{place}", f"Exposed {ordinal(place)} card", hint="not seen", cards=1, optional=True)
        )

    def answer(held: Held, _progress: Progress) -> HandAdvice | str:
        rules, cards = edited(), (*held[hand.name], *held.get("board", ()))
        if wanted := cards_wanted([hand], held):
            return wanted
        if len(cards) not in rules.seen:
            return "Give all the community cards that are turned together."
        exposed = {place: card for place in places for card in held[f"exposed-{place}"]}
        bets = re.findall("[^, ]+", _BETS.read(typed)) if _BETS in fields and _BETS.read(typed) else None
        try:
            return calls.advise(cards, bets, dead=held.get(DEAD.name, ()), exposed=exposed or None, rules=rules)
        except InputError as error:
            if bets is None or isinstance(error, CardError):
                raise
            raise FieldError(_BETS.name, str(error)) from None

    return Question("hand", wording.question, fields, answer)
