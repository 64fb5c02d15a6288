"""The showdown: a finished hand's share of each side, and which side to declare."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from functools import cached_property
from typing import Any, TypeAlias

from pokercalc.cards import RANKS, Cards, parse_groups
from pokercalc.core.advice import Advice
from pokercalc.core.exact import Number, amount
from pokercalc.errors import CardError, InputError
from pokercalc.prephia.engine.showdown.equilibrium import Duel, Equilibrium, solve
from pokercalc.prephia.engine.showdown.shares import ALL_RANKS, Contender, Contest, better_sides, unseen_by_rank
from pokercalc.prephia.goals import whole_steps
from pokercalc.prephia.hands import HandValue, check_complete, evaluate, one_card
from pokercalc.prephia.rules import MOST_PLAYERS, Rules, Side, one_of, rules_or_default
from pokercalc.report.result import Reportable

Weights: TypeAlias = str | Mapping[str, Number] | None
"""How likely each card of a rank is to be in the hole: "A=3,2=3,*=1". Ranks left out get the weight of *, or 0."""

MOST_WEIGHT = 10**6


class Others(StrEnum):
    """Models of how the opponents declare."""

    EQUILIBRIUM = "equilibrium"
    BETTER_SIDE = "better-side"
    HIGH = "high"
    LOW = "low"


class Shares(dict[str, Fraction]):
    """By side, as `share["high"]` or as `share.high`."""

    @property
    def high(self) -> Fraction:
        return self[Side.HIGH]

    @property
    def low(self) -> Fraction:
        return self[Side.LOW]


@dataclass(frozen=True)
class Showdown(Advice, Reportable):
    """Actions are "high" and "low"; each is worth the expected share of the pot that declaring it wins."""

    hand: HandValue
    dead: tuple[int, ...]
    contest: Contest
    others: Others
    declares_high: tuple[tuple[Fraction, ...], ...]
    """For each opponent, the chance of declaring high with each rank of hole card, from 2 to A."""
    equilibrium: Equilibrium | None

    @cached_property
    def share(self) -> Shares:
        """The share of each side if everyone contests it."""
        return Shares({side.value: self.contest.share_of_side(side) for side in Side})


def _read_weights(weights: Weights, owner: str) -> list[int]:
    if weights is None:
        return [1] * len(RANKS)
    if isinstance(weights, str):
        parts = re.findall(r"[^,;\s]+", re.sub(r"\s*=\s*", "=", weights))
        pairs: list[tuple[str, Number]] = [(part, 1) if "=" not in part else part.partition("=")[::2] for part in parts]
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
        given[rank] = amount(weight, f"the weight of {rank}", zero=True)
    by_rank = [given.get(rank, given.get("*", Fraction(0))) for rank in RANKS]
    return whole_steps(by_rank, MOST_WEIGHT, f"the weights of {owner}")[0]


def _as_list(items: object, name: str) -> list[Any]:
    """Text or a mapping alone stands for a list of one."""
    if isinstance(items, str | Mapping):
        return [items]
    if not isinstance(items, Iterable):
        raise InputError(f"{name} must be a list with one item for each opponent, not {items!r}")
    return list(items)


def _against_mixture(contest: Contest, side: Side, highs: Sequence[Fraction]) -> Fraction:
    """The share of the pot against one opponent who declares high with these chances."""
    (opponent,), mine = contest.opponents, contest.strengths[side]
    margin = Fraction(0)
    for rank in ALL_RANKS:
        theirs, agrees = opponent.strengths[side][rank], highs[rank] if side is Side.HIGH else 1 - highs[rank]
        margin += contest.counts[rank] * opponent.weights[rank] * ((mine > theirs) - (mine < theirs)) * agrees
    return (1 + margin / contest.deals) / 2


def _advise(hand: HandValue, opponents: list[Contender], dead: tuple[int, ...], others: Others) -> Showdown:
    players = [Contender(hand.up, hand.low_kind), *opponents]
    seen = [*dead, *(card for player in players for card in player.up)]
    counts, rank = unseen_by_rank(seen), hand.hole // 4
    if sum(counts) < len(players):
        raise CardError("too many dead cards: they leave no hole card for every opponent")
    contest = Contest({side: hand.best(side).strength for side in Side}, opponents, unseen_by_rank([*seen, hand.hole]))
    if not contest.deals:
        raise InputError("the weights leave no way to give every opponent an unseen hole card")
    habits = [better_sides(player, [*players[:at], *players[at + 1 :]], counts) for at, player in enumerate(players)]
    if others is Others.EQUILIBRIUM:
        equilibrium = solve(Duel(players[0], players[1], counts), habits[0], habits[1])
        highs: tuple[tuple[Fraction, ...], ...] = (equilibrium.theirs,)
        worths = {side: _against_mixture(contest, side, equilibrium.theirs) for side in Side}
        preferred = Side.HIGH if 2 * equilibrium.mine[rank] >= 1 else Side.LOW
    else:
        equilibrium, preferred = None, habits[0][rank]
        sides = habits[1:] if others is Others.BETTER_SIDE else [[Side(others)] * len(RANKS)] * len(opponents)
        highs = tuple(tuple(Fraction(side is Side.HIGH) for side in by_rank) for by_rank in sides)
        worths = {side: contest.share_of_pot(side, sides) for side in Side}
    # Of equal actions the last is played.
    actions = {side.value: worths[side] for side in sorted(Side, key=lambda side: side is preferred)}
    return Showdown(actions, hand, dead, contest, others, highs, equilibrium)


def showdown(
    hole: Cards,
    up: Cards,
    opponents: Iterable[Cards],
    *,
    dead: Cards = "",
    weights: Weights | Iterable[Weights] = None,
    others: str | None = None,
    rules: Rules | None = None,
) -> Showdown:
    """Value declaring high and declaring low, given each opponent's four up-cards.

    `weights` has an item for each opponent. `others` is how they declare: by default "equilibrium" against one
    opponent and "better-side" against more. Of the rules, only the kind of low matters.
    """
    rules, shown = rules_or_default(rules), _as_list(opponents, "the opponents")
    if not 1 <= len(shown) < MOST_PLAYERS:
        raise InputError(f"a showdown has 2 to {MOST_PLAYERS} players, so 1 to 4 opponents, not {len(shown)}")
    names = [f"opponent {number}" for number in range(1, len(shown) + 1)]
    groups = {"the hole": hole, "the up-cards": up, "the dead cards": dead}
    groups |= {f"the up-cards of {name}": cards for name, cards in zip(names, shown, strict=True)}
    holes, ups, deads, *theirs = parse_groups(groups)
    hand = evaluate(one_card(holes, "the hole"), ups, rules=rules)
    beliefs = [None] * len(shown) if weights is None else _as_list(weights, "the weights")
    if len(beliefs) != len(shown):
        raise InputError(f"give weights for each opponent or for none: found {len(beliefs)} for {len(shown)}")
    default = Others.EQUILIBRIUM if len(shown) == 1 else Others.BETTER_SIDE
    model = default if others is None else one_of(Others, others, "model of the others")
    if model is Others.EQUILIBRIUM and len(shown) > 1:
        raise InputError(f"the equilibrium is for two players, not {len(shown) + 1}: choose better-side, high or low")
    players = []
    for name, cards, belief in zip(names, theirs, beliefs, strict=True):
        check_complete(cards, f"the up-cards of {name}")
        players.append(Contender(cards, rules.low, _read_weights(belief, name)))
    return _advise(hand, players, deads, model)
