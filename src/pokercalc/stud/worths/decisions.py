"""The best action on a partial hand."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from pokercalc.cards import Cards, card_name, card_names, parse_cards, parse_groups
from pokercalc.core.advice import best_of
from pokercalc.errors import CardError, InputError
from pokercalc.games.betting import betting_of
from pokercalc.games.game import Game, ordinal
from pokercalc.games.rules import Rules
from pokercalc.games.streets import assumed_bet, check_bets, street_of_hand
from pokercalc.house.advice import HandAdvice, Situation
from pokercalc.stud.kernels._solver import tree_of_hand
from pokercalc.stud.trees.payoffs import payoffs_of
from pokercalc.stud.trees.setting import deck_without, exposed_places, solve


def _exposed_cards(
    game: Game, exposed: Mapping[int, Cards], hand: Sequence[int], dead: Sequence[int]
) -> dict[int, int]:
    if not isinstance(exposed, Mapping):
        raise InputError(f'exposed must map a place in the deal to its card, as in {{5: "Ah"}}, not {exposed!r}')
    known, groups = {}, dict[str, Cards]({"the hand": hand, "the dead cards": dead})
    for place in exposed_places(game, list(exposed)):
        cards, name = parse_cards(exposed[place], game.jokers), f"the {ordinal(place)} card"
        if len(cards) != 1:
            raise CardError(f"{name} of the deal is one exposed card, not {len(cards)}")
        if place > len(hand):
            groups[f"the exposed cards ({name})"] = cards
        elif card_name(cards[0]) != card_name(hand[place - 1]):
            raise CardError(f"{name} is {card_name(hand[place - 1])}, not {card_names(cards)}")
        else:
            known[place] = hand[place - 1]
    unturned = [place for place in sorted(exposed) if place > len(hand)]
    return known | {place: card for place, (card,) in zip(unturned, parse_groups(groups, game.jokers)[2:], strict=True)}


def weigh(situation: Situation[Rules]) -> HandAdvice:
    rules, hand, dead, bets, exposed, most = situation
    game, payoffs = rules.game, payoffs_of(rules)
    street = street_of_hand(game, len(hand))
    earlier = () if bets is None else check_bets(game, bets, street)
    known = {} if exposed is None else _exposed_cards(game, exposed, hand, dead)
    betting = betting_of(game, list(known), most_wagered=most) if known or most else payoffs.betting
    tree, deck, renaming = tree_of_hand(payoffs.shape, hand[: game.hole], deck_without(payoffs, dead))
    solution = solve(payoffs, tree, betting, deck, renaming)

    def worths() -> dict[int, int]:
        """By the place of each action among the street's."""
        seen, slot = game.seen[len(earlier)], betting.slot_after(earlier)
        if most and most < betting.committed[slot]:
            raise InputError(f"the round takes at least {betting.committed[slot]} antes, and the most wager is {most}")
        cards = (*hand[:seen], *(card for place, card in known.items() if place > seen)) if known else hand[:seen]
        return dict(zip(betting.covered[slot], solution.worths(cards, len(earlier), slot), strict=True))

    while len(earlier) < street:
        moves, values = zip(*worths().items(), strict=True)
        earlier = (*earlier, assumed_bet(game, earlier, moves[best_of(values)], street))
    scale, names = solution.scale(street), game.streets[street].actions
    actions = {names[move]: Fraction(worth, scale) for move, worth in worths().items()}
    return HandAdvice(actions, rules, hand, dead, earlier, bets is None and street > 0, known)
