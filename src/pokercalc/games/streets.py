"""Which decision some cards and earlier bets stand for."""

from collections.abc import Iterable, Sequence

from pokercalc.core.actions import read_action
from pokercalc.core.styles import listed
from pokercalc.errors import CardError, InputError
from pokercalc.games.game import Game, action_name

_COUNTED_BETS = ("no bets", "one bet", "two bets", "three bets", "four bets")


def street_of_hand(game: Game, cards: int) -> int:
    """The index of the street whose decision is made on this many cards."""
    if cards not in game.seen:
        sizes = listed(list(map(str, game.seen)), "or")
        raise CardError(f"a decision is made on {sizes} cards, hole cards first, not {cards}")
    street = game.seen.index(cards)
    if game.raises is not None:
        _check_decides(game, _smallest_way_on(game, (), street))
    return street


def check_bets(game: Game, bets: Iterable[int | str], street: int | None = None) -> tuple[int, ...]:
    """Read the bets of the first streets, in antes or by name. Given a `street`, they must lead to its decision."""
    if isinstance(bets, str) or not isinstance(bets, Iterable):
        raise InputError(f"bets must be a sequence such as [1, 3], not {bets!r}")
    given = list(bets)
    if street is not None and len(given) != street:
        raise InputError(f"{game.seen[street]} cards come after {_COUNTED_BETS[street]}, not {len(given)}")
    made: list[int] = []
    for bet in given:
        _check_decides(game, made)
        open_bets = game.streets[len(made)].bets
        names = [action_name(one) for one in open_bets]
        made.append(open_bets[names.index(read_action(bet, names, f"a bet on {game.street_name(len(made))}"))])
    if street is not None:
        _check_decides(game, made)
    return tuple(made)


def _check_decides(game: Game, bets: Sequence[int]) -> None:
    if not game.decides_after(bets):
        reason = "the last street is over" if len(bets) == len(game.streets) else "no raise is left"
        raise InputError(f"there is no decision after the bets {', '.join(map(action_name, bets))}: {reason}")


def _smallest_way_on(game: Game, bets: Sequence[int], street: int) -> list[int]:
    return [*bets, *(later.bets[0] for later in game.streets[len(bets) : street])]


def assumed_bet(game: Game, bets: Sequence[int], best_move: int, street: int) -> int:
    """The next bet of best play. Where that is a fold, or would leave no decision at `street`, it is the smallest."""
    now = game.streets[len(bets)]
    bet = now.bets[max(best_move - now.fold, 0)]
    return (
        bet if game.raises is None or game.decides_after(_smallest_way_on(game, [*bets, bet], street)) else now.bets[0]
    )
