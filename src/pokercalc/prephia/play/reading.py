"""What a view implies: the opponents' trails, a hand's share of the pot, and what the last round's bets give away."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache

from pokercalc.cards import live_cards
from pokercalc.prephia.engine.draws.worths import worths
from pokercalc.prephia.engine.pot.model import read_holes, whole_weights
from pokercalc.prephia.engine.showdown.mixes import balance
from pokercalc.prephia.engine.showdown.shares import Contender, unseen_by_rank
from pokercalc.prephia.goals import read_goal
from pokercalc.prephia.last_round import Endgame, MixedAdvice, Who
from pokercalc.prephia.opponents import Sight
from pokercalc.prephia.round import Bettor, Phase, Player, View
from pokercalc.prephia.rules import UP_CARDS, Low, Trail

# Multiples of an even share of the pot.
_BET_ABOVE, _RAISE_ABOVE = 1.1, 1.3
_OUT_OF_CHARACTER = 0.05
"""How likely a player is to make a move that `betting_move` would not, against 1 for the move that it would."""


def _trail(seats: Sequence[Player], at: int) -> Trail:
    up = seats[at].up
    in_hand = [sum(not seat.folded or len(seat.up) > card for seat in seats) for card in range(len(up))]
    return Trail(up, seats[at].draws, tuple(in_hand))


def _order(view: View) -> list[int]:
    return [view.seat, *(at for at, seat in enumerate(view.seats) if at != view.seat and not seat.folded)]


def sight_of(view: View) -> Sight:
    held = ((view.hole,),) if view.card is None else ((view.hole,), (view.card,))
    return Sight(held, tuple(_trail(view.seats, at) for at in _order(view)), tuple(view.dead))


def betting_move(share: float, players: int, bettor: Bettor) -> str:
    """Bet or raise well above an even share. Otherwise call if the pot offers the odds."""
    if "bet" in bettor.moves:
        return "bet" if share * players > _BET_ABOVE else "check"
    if "raise" in bettor.moves and share * players > _RAISE_ABOVE:
        return "raise"
    return "call" if share * (bettor.pot + bettor.to_call) >= bettor.to_call else "fold"


def _finalists(view: View) -> tuple[tuple[tuple[int, Trail], ...], tuple[int, ...]]:
    """The seats that got a fourth up-card, with their trails; and the unseen cards of each rank."""
    trails = tuple((at, _trail(view.seats, at)) for at, seat in enumerate(view.seats) if len(seat.up) == UP_CARDS)
    return trails, tuple(unseen_by_rank(card for seat in view.seats for card in seat.up + seat.rejected))


def _read_cards(trails: tuple[tuple[int, Trail], ...], unseen: tuple[int, ...], low: Low) -> dict[int, Contender]:
    readings = read_holes(tuple(trail for _, trail in trails), low, unseen, in_turn=True)
    return {at: Contender(trail.up, low, read) for (at, trail), read in zip(trails, readings, strict=True)}


@lru_cache(maxsize=256)
def _read_bets(
    trails: tuple[tuple[int, Trail], ...], unseen: tuple[int, ...], low: Low, betting: tuple[tuple[Bettor, str], ...]
) -> tuple[dict[int, Contender], dict[int, Sequence[float]]]:
    """For each seat still in: what the table makes of its hole card after these moves, and its share with each rank."""
    if betting:
        players, shares = _read_bets(trails, unseen, low, betting[:-1])
        (bettor, move), players = betting[-1], dict(players)
        player = players.pop(bettor.seat)
        if move != "fold":
            in_character = [betting_move(share, len(shares), bettor) == move for share in shares[bettor.seat]]
            likelihoods = [
                weight * (1 if fits else _OUT_OF_CHARACTER)
                for weight, fits in zip(player.weights, in_character, strict=True)
            ]
            players[bettor.seat] = replace(player, weights=whole_weights(likelihoods, unseen))
        if move in ("check", "call"):
            return players, shares
    else:
        players = _read_cards(trails, unseen, low)
    outlooks = balance(list(players.values()), unseen)
    return players, {at: outlook.shares for at, outlook in zip(players, outlooks, strict=True)}


def contenders_of(view: View) -> tuple[list[Contender], Sequence[int]]:
    """The player and then the opponents, as read after the last round's bets; and the unseen cards."""
    trails, unseen = _finalists(view)
    players, _ = _read_bets(trails, unseen, view.rules.low, view.betting)
    return [players[at] for at in _order(view)], unseen


def estimated_share(view: View) -> float:
    """The share of the pot that a hand will win if nobody else folds. One up-card says too little: it is even."""
    if len(view.up) == 1:
        return 1 / (1 + len(view.opponents))
    if len(view.up) == UP_CARDS:
        _, shares = _read_bets(*_finalists(view), view.rules.low, view.betting)
        return shares[view.seat][view.hole // 4]
    sight = sight_of(view)
    goal = read_goal(None, view.rules, sight.trails[1:], sight.hidden)
    pool = live_cards([*sight.dead, *(card for opponent in view.opponents for card in opponent.up)])
    (worth,), unit = worths(goal, pool, [(view.hole, *view.up)])
    return float(worth * unit)


def in_endgame(view: View) -> bool:
    """Whether just two players have reached a last round of betting."""
    betting = view.phase is Phase.BETTING or (view.phase is Phase.DECLARE and bool(view.betting))
    return betting and sum(len(seat.up) == UP_CARDS for seat in view.seats) == 2


def endgame_advice(view: View) -> MixedAdvice:
    """In shares of the pot as it now stands."""
    (trails, unseen), low = _finalists(view), view.rules.low
    read = _read_cards(trails, unseen, low)
    both, opening = tuple(read[at] for at in _order(view)), view.betting[0][0] if view.betting else view.bettor
    opener = Who.ME if opening.seat == view.seat else Who.OPPONENT
    pot, bet = Fraction(opening.pot, view.pot), Fraction(view.rules.bet, view.pot)
    line = tuple(move for _, move in view.betting)
    return Endgame(both, unseen, tuple(view.dead), pot, bet, opener, view.hole, line).next_decisions[line]
