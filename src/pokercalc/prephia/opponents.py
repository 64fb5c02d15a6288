"""What a user says of the players at the table: their up-cards, how they drew, and what they may be hiding."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, TypeAlias

from pokercalc.cards import RANKS, Cards, parse_cards, parse_groups
from pokercalc.core.exact import Number, whole_number
from pokercalc.errors import CardError, InputError
from pokercalc.prephia.goals import read_weight, whole_steps
from pokercalc.prephia.hands import check_complete, one_card
from pokercalc.prephia.kernels.showdown.shares import Contender, unseen_by_rank, without
from pokercalc.prephia.rules import MOST_PLAYERS, UP_CARDS, Draw, Low, Trail

Weights: TypeAlias = str | Mapping[str, Number] | None
"""How likely each card of a rank is to be in the hole: "A=3,2=3,*=1". Ranks left out get the weight of *, or 0."""
History: TypeAlias = str | None
"""How each up-card came, in order: "keep,new:Kc,?,hole:9d". After a colon stands the card that was rejected."""

MOST_WEIGHT = 10**6

_MOVES = {"keep": "keep", "new": "show-new", "hole": "show-hole", "?": None}
_HISTORY = "write keep, new, hole or ? for each up-card, and a rejected card after a colon, as in keep,new:Kc,?,hole"


def as_list(items: object, name: str) -> list[Any]:
    """Text or a mapping alone stands for a list of one."""
    if isinstance(items, str | Mapping):
        return [items]
    if not isinstance(items, Iterable):
        raise InputError(f"{name} must be a list with one item for each opponent, not {items!r}")
    return list(items)


def _for_each(items: object, name: str, opponents: int) -> list[Any]:
    listed = [None] * opponents if items is None else as_list(items, f"the {name}")
    if len(listed) != opponents:
        raise InputError(f"give {name} for each opponent or for none: found {len(listed)} for {opponents}")
    return listed


def _items(text: str, mark: str) -> list[tuple[str, str, str]]:
    """Split a list such as "A=3, 2 = 3" into its items, and each of those at the mark."""
    return [item.partition(mark) for item in re.findall(r"[^,;\s]+", re.sub(rf"\s*{mark}\s*", mark, text))]


def _read_weights(weights: Weights, owner: str) -> tuple[int, ...]:
    if weights is None:
        return (1,) * len(RANKS)
    if isinstance(weights, str):
        pairs: list[tuple[str, Number]] = [(key, weight if mark else 1) for key, mark, weight in _items(weights, "=")]
    elif isinstance(weights, Mapping):
        pairs = list(weights.items())
    else:
        raise InputError(f"the weights of {owner} must be text such as 'A=3,*=1' or a mapping, not {weights!r}")
    given: dict[str, Fraction] = {}
    for key, weight in pairs:
        rank = str(key).upper().replace("10", "T")
        if rank not in (*RANKS, "*"):
            raise InputError(f"{key!r} is not a rank: write the weights of {owner} as A=3,2=3,*=1")
        if rank in given:
            raise InputError(f"the weights of {owner} give {rank} twice")
        given[rank] = read_weight(weight, rank)
    by_rank = [given.get(rank, given.get("*", Fraction(0))) for rank in RANKS]
    return tuple(whole_steps(by_rank, MOST_WEIGHT, f"the weights of {owner}")[0])


def _read_history(history: History, cards: int, name: str) -> tuple[Draw, ...] | None:
    if not isinstance(history, str | None):
        raise InputError(f"{name} must be text, not {history!r}: {_HISTORY}")
    if history is None or history.strip() == "?":
        return None
    draws = []
    for word, colon, card in _items(history, ":"):
        move = word.lower().removeprefix("show-")
        if move not in _MOVES or (colon and move in ("keep", "?")):
            raise InputError(f"cannot read {word + colon + card!r} in {name}: {_HISTORY}")
        draws.append(Draw(_MOVES[move], one_card(parse_cards(card), "a rejected card") if colon else None))
    if len(draws) != cards:
        raise InputError(f"{name} must have one move for each up-card: found {len(draws)} for {cards}")
    return tuple(draws)


@dataclass(frozen=True)
class Sight:
    """A table as one player sees it."""

    held: tuple[tuple[int, ...], ...]
    """The groups of cards that only the player sees."""
    trails: tuple[Trail, ...]
    """The player's own, then each opponent's."""
    dead: tuple[int, ...]

    def contenders(self, low: Low, weights: Weights | Iterable[Weights] = None) -> list[Contender]:
        """The players at a showdown. Hole cards are read; or they are as weighted, and the player's own are alike."""
        names = ["the up-cards", *(f"the up-cards of opponent {at}" for at in range(1, len(self.trails)))]
        for name, trail in zip(names, self.trails, strict=True):
            check_complete(trail.up, name)
        unseen = self.unseen
        if sum(unseen) < len(self.trails):
            raise CardError("too many dead cards: they leave no hole card for every opponent")
        if weights is None:
            from pokercalc.prephia.kernels.pot.model import read_holes

            readings = read_holes(self.trails, low, tuple(unseen), in_turn=False)
            return [Contender(trail.up, low, read) for trail, read in zip(self.trails, readings, strict=True)]
        beliefs = [None, *_for_each(weights, "weights", len(self.trails) - 1)]
        return [
            Contender(trail.up, low, _read_weights(belief, f"opponent {at}"))
            for at, (trail, belief) in enumerate(zip(self.trails, beliefs, strict=True))
        ]

    @property
    def unseen(self) -> list[int]:
        """The cards of each rank that the table has not seen."""
        return unseen_by_rank([*self.dead, *(card for trail in self.trails for card in trail.up)])

    @property
    def hidden(self) -> list[int]:
        """The cards of each rank that the player has not seen."""
        return without(self.unseen, *(card // 4 for cards in self.held for card in cards))


def check_reading(weights: object, **clues: object) -> None:
    for name, clue in clues.items():
        if weights is not None and clue is not None:
            raise InputError(f"give weights or {name.replace('_', '-')}, not both: with weights, no hole card is read")


def read_sight(
    held: dict[str, Cards],
    up: Cards,
    opponents: Sequence[Cards],
    dead: Cards,
    history: History | Iterable[History] = None,
    my_history: History = None,
    players: int | None = None,
) -> Sight:
    """`players` is how many drew cards, if some have since folded. Cards rejected in a history are dead."""
    if len(opponents) >= MOST_PLAYERS:
        raise InputError(f"a table has 2 to {MOST_PLAYERS} players, so 1 to 4 opponents, not {len(opponents)}")
    size = 1 + len(opponents)
    if players is not None:
        size = whole_number(players, "the number of players", size, MOST_PLAYERS)
    names = [f"opponent {number}" for number in range(1, len(opponents) + 1)]
    shown = {"the up-cards": up}
    shown |= {f"the up-cards of {name}": cards for name, cards in zip(names, opponents, strict=True)}
    *groups, deads = parse_groups({**held, **shown, "the dead cards": dead})
    histories = {"your history": my_history}
    for name, text in zip(names, _for_each(history, "a history", len(names)), strict=True):
        histories[f"the history of {name}"] = text
    trails, rejected = [], {}
    for (name, text), label, cards in zip(histories.items(), shown, groups[len(held) :], strict=True):
        if len(cards) > UP_CARDS:
            check_complete(cards, label)
        draws = _read_history(text, len(cards), name)
        trails.append(Trail(cards, draws, (size,) * len(cards)))
        rejected[name] = [draw.rejected for draw in draws or () if draw.rejected is not None]
    parse_groups({**dict(zip([*held, *shown], groups, strict=True)), **rejected})
    all_dead = dict.fromkeys([*deads, *(card for cards in rejected.values() for card in cards)])
    return Sight(tuple(groups[: len(held)]), tuple(trails), tuple(all_dead))
