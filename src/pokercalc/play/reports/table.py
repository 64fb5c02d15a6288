"""A session at a house game's table, as both faces show and tell it."""

from pokercalc.core.advice import Advice
from pokercalc.core.styles import signed_cents
from pokercalc.house.round import View
from pokercalc.house.rules import HouseRules
from pokercalc.play.house_host import HouseHost
from pokercalc.play.session import Session
from pokercalc.report.scene import Scene


def empty_scene(host: HouseHost) -> Scene:
    return host.next_rules.wording().draw(View())


def scene_of(host: HouseHost, session: Session[View]) -> Scene:
    """A slow roll keeps some of the player's own cards face down."""
    view, own = host.view(), host.rules.seen[0]
    turned = own - session.face_down
    cards = (*view.cards[:turned], *[None] * session.face_down, *view.cards[own:])
    return host.rules.wording().draw(view._replace(cards=cards))


def hint(advice: Advice, rules: HouseRules) -> str:
    worths = (f"{rules.spoken(move)} {signed_cents(ev * rules.ante)}" for move, ev in advice.actions.items())
    return f"{rules.spoken(advice.best)}. The round's average result: {', '.join(worths)}."
