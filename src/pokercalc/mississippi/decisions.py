"""The best action on a partial hand."""

from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass, replace

from pokercalc.cards import Cards, card_name, card_names, parse_cards, parse_groups
from pokercalc.core.advice import Advice, best_of
from pokercalc.core.exact import whole_number
from pokercalc.errors import CardError, InputError
from pokercalc.mississippi._solver import Solution
from pokercalc.mississippi.deck import deck_without, exposed_streets
from pokercalc.mississippi.rules import ACTIONS, STREETS, Rules, rules_or_default
from pokercalc.mississippi.spots import action_evs
from pokercalc.mississippi.wording import seen_cards
from pokercalc.report import Report, describe, heading
from pokercalc.report.advice import advice_report
from pokercalc.report.result import Reportable


@dataclass(frozen=True)
class HandAdvice(Advice, Reportable):
    """Each action's EV is the net result of the whole round, in antes, with best play from then on."""

    cards: tuple[int, ...]
    bets: tuple[int, ...]
    bets_assumed: bool
    dead: tuple[int, ...]
    exposed: Mapping[int, int]
    rules: Rules


def check_bets(bets: Iterable[int]) -> tuple[int, ...]:
    if isinstance(bets, str) or not isinstance(bets, Iterable):
        raise InputError(f"bets must be a sequence such as [1, 3], not {bets!r}")
    return tuple([whole_number(bet, "a bet, in antes,", 1, 3) for bet in bets])


def _exposed_cards(exposed: Mapping[int, Cards], hand: tuple[int, ...], dead: tuple[int, ...]) -> dict[int, int]:
    if not isinstance(exposed, Mapping):
        raise InputError(f'exposed must map a street to its card, as in {{5: "Ah"}}, not {exposed!r}')
    known = {}
    for street in exposed_streets(list(exposed)):
        cards = parse_cards(exposed[street])
        if len(cards) != 1:
            raise CardError(f"{STREETS[street]} has one exposed card, not {len(cards)}")
        if street <= len(hand) and cards[0] != hand[street - 1]:
            raise CardError(f"the card of {STREETS[street]} is {card_name(hand[street - 1])}, not {card_names(cards)}")
        known[street] = cards[0]
    unturned = [card for street, card in known.items() if street > len(hand)]
    parse_groups({"the hand": hand, "the dead cards": dead, "the exposed cards": unturned})
    return known


def advise(
    cards: Cards,
    bets: Iterable[int] | None = None,
    *,
    dead: Cards = (),
    exposed: Mapping[int, Cards] | None = None,
    rules: Rules | None = None,
) -> HandAdvice:
    """Weigh the actions for two to four cards, hole cards first.

    Without `bets`, the earlier ones are those of best play, or 1x where that would have folded.
    `exposed` maps a street to its community card, known from the start.
    """
    rules = rules_or_default(rules)
    hand, gone = parse_groups({"the hand": cards, "the dead cards": dead})
    if not 2 <= len(hand) <= 4:
        raise CardError(f"a decision is made on 2, 3 or 4 cards, hole cards first, not {len(hand)}")
    made = len(hand) - 2
    if made and isinstance(cards, Set):
        raise CardError("a set has no order, and the hole cards must come first: give text or a list")
    earlier = [] if bets is None else list(check_bets(bets))
    if bets is not None and len(earlier) != made:
        raise InputError(f"{len(hand)} cards come after {('no bets', 'one bet', 'two bets')[made]}, not {len(earlier)}")
    known = {} if exposed is None else _exposed_cards(exposed, hand, gone)
    solution = Solution(rules.game, hand[:2], deck_without(gone), known)

    def worths(street: int) -> tuple[int, ...]:
        community = [*hand[2 : street - 1], *(card for place, card in known.items() if place >= street)]
        return solution.worths(community, street - 3, 1 + sum(earlier))

    while len(earlier) < made:
        earlier.append(best_of(worths(3 + len(earlier))) or 1)
    actions = action_evs(worths(3 + made), solution.scale(made))
    return HandAdvice(actions, hand, tuple(earlier), bets is None and made > 0, gone, known, rules)


@describe.register
def _(advice: HandAdvice) -> Report:
    notes = [*heading(advice.rules).assumptions, *seen_cards(dead=advice.dead)]
    notes += [f"The card of {STREETS[street]} is known: {card_name(card)}." for street, card in advice.exposed.items()]
    if advice.bets:
        source = " (assumed: those of best play, or 1x where that would have folded)" * advice.bets_assumed
        notes.append(f"Earlier bets: {', '.join(ACTIONS[bet] for bet in advice.bets)}{source}.")
    notes.append("An EV is the net result of the whole round, with best play from here on.")
    title = f"Mississippi Stud, {STREETS[len(advice.cards) + 1]}: {card_names(advice.cards)}"
    report = advice_report(advice, title, notes, advice.rules.ante)
    return replace(report, data={**report.data, "bets": advice.bets, "bets_assumed": advice.bets_assumed})
