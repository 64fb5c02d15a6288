"""Prephia's table as one seat sees it."""

from collections.abc import Sequence
from fractions import Fraction

from pokercalc.cards import DECK
from pokercalc.core.styles import money
from pokercalc.prephia.decisions import CardAdvice
from pokercalc.prephia.reports.round import COACH_NOTE, Narrator, rules_paragraph
from pokercalc.prephia.round import Phase, Round
from pokercalc.report.scene import Scene, ShownHand, Spot


def _own_hand(title: str, hole: int, up: Sequence[int]) -> ShownHand:
    return ShownHand(title, [hole, *up], wild=[card for card in DECK if card // 4 == hole // 4])


def _middle(card: int | None, offered: bool, dead: Sequence[int]) -> list[ShownHand]:
    hands = [] if card is None else [ShownHand("Offered" if offered else "New card", [card])]
    return hands + ([ShownHand("Dead", sorted(dead), minor=True, out=True)] if dead else [])


def empty_table(words: Narrator) -> Scene:
    names = map(words.name, range(1, words.rules.players))
    rows = [[ShownHand(name, [None], minor=True) for name in names], [ShownHand("You", [None])]]
    return Scene(rows, [Spot("Pot", Fraction(0))], results=[rules_paragraph(words.rules), COACH_NOTE])


def draw(game: Round, words: Narrator) -> Scene:
    view = game.view(words.seat)
    declared = words.showdown(game) if game.over else {}
    hands = []
    for at in [(view.seat + step) % len(view.seats) for step in range(len(view.seats))]:
        seat, note = view.seats[at], declared.get(at, "folded" if view.seats[at].folded else "")
        if at == view.seat or at in declared:
            hand = _own_hand(words.name(at), game.holes[at], seat.up)
        else:
            hand = ShownHand(words.name(at), [None, *seat.up])
        hands.append(hand._replace(note=note, minor=at != view.seat, out=seat.folded, place=at))
    rejected = [card for seat in view.seats for card in seat.rejected]
    rows = [hands[1:], _middle(view.card, view.phase is Phase.OFFER, rejected), hands[:1]]
    *said, prompt = [*words.winners(game), ""] if game.over else words.question(view)
    return Scene(rows, [Spot("Pot", Fraction(view.pot))], prompt, said, layout="seats")


def draw_question(question: CardAdvice, pot: Fraction) -> Scene:
    offered = "keep" in question.actions
    others = [ShownHand(f"Computer {at}", [None, *one.up], minor=True) for at, one in enumerate(question.opponents, 1)]
    rows = [others, _middle(question.card, offered, question.dead), [_own_hand("You", question.hole, question.up)]]
    prompt = "Keep it, or reject it?" if offered else "Which card do you turn up?"
    return Scene(rows, prompt=prompt, results=[f"A mistake is priced in a pot of {money(pot)}."])
