"""What a view implies: the opponents' trails, a hand's share of the pot, and what the bets give away."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache, lru_cache
from operator import mul

from pokercalc.cards import live_cards
from pokercalc.prephia.goals import read_goal
from pokercalc.prephia.kernels.draws.worths import worths
from pokercalc.prephia.kernels.pot.model import POT_STEPS, hole_likelihoods, read_holes, settle, whole_weights
from pokercalc.prephia.kernels.showdown.mixes import balance
from pokercalc.prephia.kernels.showdown.shares import ALL_RANKS, Contender, unseen_by_rank
from pokercalc.prephia.last_round import Endgame, MixedAdvice, Who
from pokercalc.prephia.opponents import Sight
from pokercalc.prephia.play.bettors import STRANGER, Clue, clue_by_share, clue_of, last_styles, likelihoods, revised
from pokercalc.prephia.round import Betting, Bettor, Phase, Player, Reputation, View
from pokercalc.prephia.rules import UP_CARDS, Low, Rules, Trail

# A bettor's estimate of its share is any of these times ours. Our early ones overlook the other hands, so are rougher.
_EARLY_ERRORS, _LAST_ERRORS = (0.7, 0.85, 1, 1.15, 1.35), (0.93, 1, 1.07)


def _trail(seats: Sequence[Player], at: int) -> Trail:
    up = seats[at].up
    in_hand = [sum(not seat.folded or len(seat.up) > card for seat in seats) for card in range(len(up))]
    return Trail(up, seats[at].draws, tuple(in_hand))


def _order(view: View) -> list[int]:
    return [view.seat, *(at for at, seat in enumerate(view.seats) if at != view.seat and not seat.folded)]


def sight_of(view: View) -> Sight:
    held = ((view.hole,),) if view.card is None else ((view.hole,), (view.card,))
    return Sight(held, tuple(_trail(view.seats, at) for at in _order(view)), tuple(view.dead))


@lru_cache(maxsize=256)
def _early_clue(bettor: Bettor, move: str, finished: Player, low: Low) -> Clue:
    """From a move with cards still to come, by a player whose hand ended like this."""
    up = bettor.seats[bettor.seat].up
    shares = [worth / POT_STEPS for worth in settle(bettor.players, low).habits.worths_by_hole(up)]
    # The hole card of that time is the final one, unless it has been turned up since.
    since = zip(finished.up[len(up) :], finished.draws[len(up) :], strict=True)
    if turned_up := [card for card, draw in since if draw.move == "show-hole"]:
        shares = [shares[turned_up[0] // 4]] * len(shares)
    return clue_by_share(shares, bettor, move, _EARLY_ERRORS)


def _early_clues(seats: Sequence[Player], at: int, betting: Betting, low: Low) -> list[Clue]:
    return [_early_clue(bettor, move, seats[at], low) for bettor, move in betting if bettor.seat == at]


class _LastRound:
    """What the whole table makes of the hole cards, as the last round's bets are made."""

    def __init__(
        self, seats: Sequence[Player], earlier: Betting, rules: Rules, reputations: Sequence[Reputation]
    ) -> None:
        trails = {at: _trail(seats, at) for at, seat in enumerate(seats) if len(seat.up) == UP_CARDS}
        self.unseen = tuple(unseen_by_rank(card for seat in seats for card in seat.up + seat.rejected))
        readings = read_holes(tuple(trails.values()), rules.low, self.unseen, in_turn=True)
        self._by_cards = {
            at: Contender(trails[at].up, rules.low, read) for at, read in zip(trails, readings, strict=True)
        }
        self._styles = {at: last_styles(reputations[at], _early_clues(seats, at, earlier, rules.low)) for at in trails}
        self._bet = rules.bet
        # Each move is read once, however many seats and later moves ask.
        self.players, self.shares, self._clue = cache(self._players), cache(self._shares), cache(self._last_clue)

    def clues(self, seat: int, betting: Betting) -> list[Clue]:
        return [self._clue(betting[:at]) for at, (bettor, _) in enumerate(betting, 1) if bettor.seat == seat]

    def _read(self, seat: int, betting: Betting) -> Contender:
        player, chances = self._by_cards[seat], likelihoods([self._styles[seat], *self.clues(seat, betting)])
        if len(set(chances)) == 1:
            return player
        return replace(player, weights=whole_weights(list(map(mul, player.weights, chances)), self.unseen))

    def _players(self, betting: Betting) -> dict[int, Contender]:
        """For each seat still in after these moves."""
        if not betting:
            return {seat: self._read(seat, betting) for seat in self._by_cards}
        players, (bettor, move) = dict(self.players(betting[:-1])), betting[-1]
        if move == "fold":
            del players[bettor.seat]
        else:
            players[bettor.seat] = self._read(bettor.seat, betting)
        return players

    def _shares(self, betting: Betting) -> dict[int, Sequence[float]]:
        """For each seat still in, its share of the pot with each rank of hole card."""
        if betting and betting[-1][1] in ("check", "call"):
            # These say little, and the search is slow.
            return self.shares(betting[:-1])
        players = self.players(betting)
        outlooks = balance(list(players.values()), self.unseen)
        return {at: outlook.shares for at, outlook in zip(players, outlooks, strict=True)}

    def _last_clue(self, betting: Betting) -> Clue:
        """From the latest of these moves."""
        before, (bettor, move) = betting[:-1], betting[-1]
        if len(self._by_cards) > 2:
            return clue_by_share(self.shares(before)[bettor.seat], bettor, move, _LAST_ERRORS)
        endgame = self.endgame(bettor, before)
        turn = len(before) % 2
        mixes = [endgame.game.mix(turn, rank, endgame.moves) if self.unseen[rank] else {} for rank in ALL_RANKS]
        return clue_of(move, {one: [mix.get(one, 0) for mix in mixes] for one in bettor.moves})

    def endgame(self, bettor: Bettor, betting: Betting) -> Endgame:
        """For the one of two players who is to move, in shares of the pot as it now stands."""
        others = dict(self.players(()))
        both = others.pop(bettor.seat), *others.values()
        opening = betting[0][0] if betting else bettor
        opener = Who.ME if opening.seat == bettor.seat else Who.OPPONENT
        pot, bet = Fraction(opening.pot, bettor.pot), Fraction(self._bet, bettor.pot)
        line = tuple(move for _, move in betting)
        return Endgame(both, self.unseen, (), pot, bet, opener, moves=line)


_read_table = lru_cache(maxsize=16)(_LastRound)


def _last_round(view: View) -> _LastRound:
    """One reading serves every seat, from the first bet of the last round to the declarations."""
    opening = view.betting[0][0] if view.betting else view.bettor
    return _read_table(
        opening.seats, view.earlier_betting, view.rules, view.reputations or (STRANGER,) * len(view.seats)
    )


def reputation_after(view: View, at: int, shown: Mapping[int, int]) -> Reputation:
    """Of one seat, from a finished deal with betting. `shown` has the hole cards that the showdown turned over."""
    low = view.rules.low
    if any(len(seat.up) == UP_CARDS for seat in view.seats):
        earlier, last = view.earlier_betting, _last_round(view).clues(at, view.betting)
    else:
        earlier, last = view.earlier_betting + view.betting, []
    if at in shown:
        holes = [float(rank == shown[at] // 4) for rank in ALL_RANKS]
    else:
        unseen = unseen_by_rank([*shown.values(), *(card for seat in view.seats for card in seat.up + seat.rejected)])
        holes = list(map(mul, unseen, hole_likelihoods(_trail(view.seats, at), low)))
    return revised(view.reputations[at], _early_clues(view.seats, at, earlier, low), last, holes)


def contenders_of(view: View) -> tuple[list[Contender], Sequence[int]]:
    """The player and then the opponents, as read after all the bets; and the unseen cards."""
    table = _last_round(view)
    players = table.players(view.betting)
    return [players[at] for at in _order(view)], table.unseen


@lru_cache(maxsize=64)
def _drawing_share(sight: Sight, low: Low) -> float:
    ((hole,),), (me, *opponents) = sight.held, sight.trails
    goal = read_goal(None, Rules(low=low), opponents, sight.hidden)
    pool = live_cards([*sight.dead, *(card for opponent in opponents for card in opponent.up)])
    (worth,), unit = worths(goal, pool, [(hole, *me.up)])
    return float(worth * unit)


def estimated_share(view: View) -> float:
    """The share of the pot that a hand will win if nobody else folds."""
    if len(view.up) < UP_CARDS:
        return _drawing_share(sight_of(view), view.rules.low)
    return _last_round(view).shares(view.betting)[view.seat][view.hole // 4]


def in_endgame(view: View) -> bool:
    """Whether just two players have reached the last round of betting, and are still at it."""
    return view.phase is Phase.BETTING and sum(len(seat.up) == UP_CARDS for seat in view.seats) == 2


def endgame_advice(view: View) -> MixedAdvice:
    """In shares of the pot as it now stands."""
    endgame = replace(_last_round(view).endgame(view.bettor, view.betting), hole=view.hole)
    return endgame.next_decisions[endgame.moves]
