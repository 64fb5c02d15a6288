"""One hand of Prephia at a table, from the ante to the split. Seats count from 0, at the dealer's left."""

import random
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from pokercalc.cards import DECK, Cards, parse_cards
from pokercalc.core.dealing import choose_seed
from pokercalc.core.exact import whole_number, yes_or_no
from pokercalc.errors import CardError, IllegalMoveError, InputError
from pokercalc.prephia.kernels.ranking import ranking
from pokercalc.prephia.rules import UP_CARDS, Draw, Rules, Side, betting_moves, rules_or_default
from pokercalc.prephia.settlement import opener, split_pot


class Phase(StrEnum):
    """What a round is waiting for."""

    OFFER = "offer"
    TURN_UP = "turn-up"
    BETTING = "betting"
    DECLARE = "declare"
    OVER = "over"


_MOVES = {
    Phase.OFFER: ("keep", "reject"),
    Phase.TURN_UP: ("show-new", "show-hole"),
    Phase.DECLARE: ("high", "low"),
    Phase.OVER: (),
}


@dataclass(frozen=True)
class Player:
    """What everyone sees of a player."""

    paid: int
    up: tuple[int, ...] = ()
    rejected: tuple[int, ...] = ()
    folded: bool = False
    draws: tuple[Draw, ...] = ()
    """How each up-card came."""


class Bettor(NamedTuple):
    """A seat at its turn to bet."""

    seat: int
    moves: tuple[str, ...]
    seats: tuple[Player, ...]

    @property
    def players(self) -> int:
        """How many are still in."""
        return sum(not seat.folded for seat in self.seats)

    @property
    def pot(self) -> int:
        return sum(seat.paid for seat in self.seats)

    @property
    def to_call(self) -> int:
        return max(seat.paid for seat in self.seats) - self.seats[self.seat].paid

    @property
    def called_pot(self) -> int:
        """The pot once everyone still in has called."""
        level = max(seat.paid for seat in self.seats)
        return sum(seat.paid if seat.folded else level for seat in self.seats)


Betting = tuple[tuple[Bettor, str], ...]
Reputation = tuple[tuple[float, ...], ...]
"""The chance that a player has each pair of betting styles: by its style in the last round, and then before it."""


@dataclass(frozen=True)
class View:
    """All that one player may know."""

    rules: Rules
    seat: int
    hole: int
    seats: tuple[Player, ...]
    phase: Phase
    card: int | None
    """The card on offer, or the one that this player has drawn face down."""
    moves: tuple[str, ...]
    """Empty unless it is this player's turn."""
    betting: Betting = ()
    """The moves of the latest round of betting."""
    earlier_betting: Betting = ()
    """The moves of the rounds before it."""
    reputations: tuple[Reputation, ...] = ()
    """Each seat's, from earlier deals. Empty at a table of strangers."""

    @property
    def up(self) -> tuple[int, ...]:
        return self.seats[self.seat].up

    @property
    def opponents(self) -> list[Player]:
        """The others who have not folded."""
        return [seat for at, seat in enumerate(self.seats) if at != self.seat and not seat.folded]

    @property
    def dead(self) -> list[int]:
        """Rejected cards, and the up-cards of those who have folded."""
        return [card for seat in self.seats for card in seat.rejected + (seat.up if seat.folded else ())]

    @property
    def pot(self) -> int:
        return self.bettor.pot

    @property
    def to_call(self) -> int:
        return self.bettor.to_call

    @property
    def bettor(self) -> Bettor:
        return Bettor(self.seat, self.moves, self.seats)


class Round:
    """Deals from `deck`, top card first, or from a deck shuffled by `seed`. Call `play` until `over`.

    The round is the dealer, and knows every card. Give a player only `view(seat)`. Without `betting`, all play for
    the antes.
    """

    def __init__(
        self, rules: Rules | None = None, *, deck: Cards | None = None, seed: int | None = None, betting: bool = True
    ) -> None:
        self.rules = rules = rules_or_default(rules)
        if deck is not None and seed is not None:
            raise InputError("give a deck or a seed, not both")
        cards = random.Random(choose_seed(seed)).sample(DECK, len(DECK)) if deck is None else parse_cards(deck)
        if len(cards) < (needed := rules.players * (1 + 2 * UP_CARDS)):
            raise CardError(f"{rules.players} players may use {needed} cards, and the deck has {len(cards)}")
        self.holes = list(cards[: rules.players])
        self.stock = list(cards[rules.players :])
        self.seats = [Player(rules.ante)] * rules.players
        self.card: int | None = None
        self.declared: dict[int, Side] = {}
        self.winnings: dict[int, int] = {}
        """Each winner's chips from the pot, once the round is over."""
        self._has_betting, self._bets = yes_or_no(betting, "betting"), 0
        self._betting: Betting = ()
        self._earlier_betting: Betting = ()
        self._begin(Phase.OFFER, self.in_hand)

    @property
    def in_hand(self) -> list[int]:
        return [at for at, seat in enumerate(self.seats) if not seat.folded]

    @property
    def pot(self) -> int:
        return sum(seat.paid for seat in self.seats)

    @property
    def over(self) -> bool:
        return self.phase is Phase.OVER

    @property
    def to_act(self) -> int:
        if self.over:
            raise IllegalMoveError("the round is over")
        return self._waiting[0]

    @property
    def moves(self) -> tuple[str, ...]:
        """What the player to act may do."""
        return betting_moves(self._bets) if self.phase is Phase.BETTING else _MOVES[self.phase]

    @property
    def nets(self) -> list[int]:
        """Each seat's winnings less what it has paid."""
        return [self.winnings.get(at, 0) - seat.paid for at, seat in enumerate(self.seats)]

    def view(self, seat: int | None = None) -> View:
        """What a seat may know; by default the one to act."""
        seat = self.to_act if seat is None else whole_number(seat, "the seat", 0, self.rules.players - 1)
        acting = not self.over and seat == self.to_act
        card = self.card if acting or self.phase is Phase.OFFER else None
        moves = self.moves if acting else ()
        betting = self._betting, self._earlier_betting
        return View(self.rules, seat, self.holes[seat], tuple(self.seats), self.phase, card, moves, *betting)

    def play(self, move: str) -> None:
        """Make a move for the player to act. An illegal one is refused and changes nothing."""
        seat = self.to_act
        if move not in self.moves:
            raise IllegalMoveError(f"{move!r} is not allowed now: the choices are {', '.join(self.moves)}")
        if self.phase is Phase.BETTING:
            self._bet(seat, move)
        elif self.phase is Phase.DECLARE:
            self._declare(Side(move))
        else:
            self._take_card(seat, move)

    def _begin(self, phase: Phase, waiting: list[int]) -> None:
        self.phase, self._waiting = phase, waiting
        self.card = self.stock.pop(0) if phase in (Phase.OFFER, Phase.TURN_UP) else None

    def _clockwise_from(self, first: int) -> list[int]:
        return sorted(self.in_hand, key=lambda seat: (seat - first) % self.rules.players)

    def _take_card(self, at: int, move: str) -> None:
        seat, card = self.seats[at], self.card
        assert card is not None
        if move == "reject":
            self.seats[at] = replace(seat, rejected=(*seat.rejected, card))
            return self._begin(Phase.TURN_UP, self._waiting)
        if move == "show-hole":
            self.holes[at], card = card, self.holes[at]
        draw = Draw(move, None if move == "keep" else seat.rejected[-1])
        self.seats[at] = replace(seat, up=(*seat.up, card), draws=(*seat.draws, draw))
        if self._waiting[1:]:
            return self._begin(Phase.OFFER, self._waiting[1:])
        if not self._has_betting:
            return self._go_on()
        self._earlier_betting += self._betting
        self._bets, self._betting = 0, ()
        first = opener({player: self.seats[player].up for player in self.in_hand})
        self._begin(Phase.BETTING, self._clockwise_from(first))

    def _bet(self, at: int, move: str) -> None:
        level = max(seat.paid for seat in self.seats)
        self._betting += ((Bettor(at, self.moves, tuple(self.seats)), move),)
        if move in ("bet", "raise"):
            self._bets += 1
            level += self.rules.bet
            self._waiting = self._clockwise_from(at)
        if move != "check":
            self.seats[at] = (
                replace(self.seats[at], folded=True) if move == "fold" else replace(self.seats[at], paid=level)
            )
        del self._waiting[0]
        in_hand = self.in_hand
        if len(in_hand) == 1:
            self._finish({in_hand[0]: self.pot})
        elif not self._waiting:
            self._go_on()

    def _go_on(self) -> None:
        in_hand = self.in_hand
        self._begin(Phase.OFFER if len(self.seats[in_hand[0]].up) < UP_CARDS else Phase.DECLARE, in_hand)

    def _declare(self, side: Side) -> None:
        """Players declare in turn, but no view shows a declaration, so it is as if all spoke at once."""
        self.declared[self._waiting.pop(0)] = side
        if not self._waiting:
            hands = {
                seat: (side, ranking(side, self.rules.low).strength(self.holes[seat] // 4, self.seats[seat].up))
                for seat, side in self.declared.items()
            }
            self._finish(split_pot(self.pot, hands))

    def _finish(self, winnings: dict[int, int]) -> None:
        self.winnings = winnings
        self._begin(Phase.OVER, [])
