"""A drawing of a table as text."""

from collections.abc import Collection, Sequence
from operator import attrgetter

from pokercalc.cards import parse_cards
from pokercalc.cli.console import show_cards
from pokercalc.core.styles import money
from pokercalc.evaluator.hand import evaluate
from pokercalc.report.scene import Scene, ShownHand


def _on_one_line(hands: Sequence[ShownHand], scene: Scene) -> list[str]:
    parts = [f"{hand.label or hand.title}: {show_cards(hand.cards)}" for hand in hands]
    for due in (spot.name for spot in scene.spots if spot.due):
        wagered = " + ".join(money(spot.stake) for spot in scene.spots if spot.stake and not spot.side)
        parts = [due[0].upper() + due[1:], *parts, f"Wagered: {wagered}"]
    return ["   ".join(parts)]


def _best_first(cards: Sequence[int]) -> str:
    hand = evaluate(cards)
    best = parse_cards(hand.best)
    return f"{show_cards([*best, *sorted(set(cards).difference(best), reverse=True)])}   {hand.description}"


def _listed(hands: Sequence[ShownHand]) -> list[str]:
    lines = []
    for hand in hands:
        seen = [card for card in hand.cards if card is not None]
        cards = _best_first(seen) if hand.ranked else f"{show_cards(hand.cards)}   {hand.note}".rstrip()
        lines += [*filter(None, [hand.remark]), f"{hand.label or hand.title:8}{cards}"]
    return lines


def _by_seat(hands: Sequence[ShownHand], scene: Scene) -> list[str]:
    """At the end, when there is no prompt, only the hands that are shown down."""
    seats, lines = [hand for hand in hands if hand not in scene.rows[1]], []
    for hand in seats if scene.prompt else [hand for hand in seats if hand.note and not hand.out]:
        cards = f"{show_cards(hand.cards[:1])} | {show_cards(hand.cards[1:])}"
        lines.append(f"  {hand.title:12}{hand.note if hand.out else f'{cards}  {hand.note}'}".rstrip())
    if scene.prompt:
        dead = sorted(card for hand in hands if hand.out for card in hand.cards if card is not None)
        lines += [f"  {spot.name:12}{money(spot.stake)}" for spot in scene.spots]
        lines += [f"  {'Dead':12}{show_cards(dead)}"] if dead else []
    return lines


def drawn(scene: Scene, known: Collection[Sequence[int | None]] = ()) -> list[str]:
    """The lines of the cards and chips. A list leaves out the hands that are `known`, as text scrolls and stays."""
    hands = sorted(scene.hands, key=attrgetter("place"))
    if scene.layout == "list":
        return _listed([hand for hand in hands if hand.cards not in known])
    return _on_one_line(hands, scene) if scene.layout == "line" else _by_seat(hands, scene)
