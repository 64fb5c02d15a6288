"""The showdown: a finished hand's share of each side, and which side to declare."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from statistics import fmean

from pokercalc.cards import RANKS, Cards
from pokercalc.core.advice import Advice
from pokercalc.errors import InputError
from pokercalc.prephia.hands import HandValue, evaluate, one_card
from pokercalc.prephia.kernels.showdown.equilibrium import Duel, Equilibrium, solve
from pokercalc.prephia.kernels.showdown.mixes import balance, exploitability
from pokercalc.prephia.kernels.showdown.shares import (
    ALL_RANKS,
    Contender,
    Mix,
    Prospects,
    all_but,
    better_sides,
    hole_chances,
)
from pokercalc.prephia.opponents import History, Weights, as_list, check_reading, read_sight
from pokercalc.prephia.rules import MOST_PLAYERS, Others, Rules, Side, Trail, one_of, rules_or_default
from pokercalc.report.result import Report, Reportable

_NEARLY_EQUAL = Fraction(1, 100)
"""Of the pot."""


def is_worth_mixing(mix: Mapping[str, float], worths: Mapping[str, Fraction]) -> bool:
    """A search that stopped short, or a move that no equilibrium makes, can leave a mix that is no good reply."""
    costs = [max(worths.values()) - worths[move] for move, chance in mix.items() if chance]
    return min(costs) == 0 and max(costs) <= _NEARLY_EQUAL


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

    hole: int
    players: Sequence[Contender]
    """You, then the opponents."""
    unseen: Sequence[int]
    """The cards of each rank that the table has not seen."""
    dead: tuple[int, ...]
    others: Others
    mixes: tuple[tuple[Fraction, ...], ...]
    """For each player, the chance of declaring high with each rank of hole card, from 2 to A."""
    equilibrium: Equilibrium | None
    """Of two players who both know just what you gave."""
    inferred: bool
    """Whether the hole cards were read, and not given by weights."""
    moves_guessed: bool = False
    """Whether the opponent's mix is a mean over moves that it saw and you did not give. Yours is then a best reply."""

    @cached_property
    def hand(self) -> HandValue:
        return evaluate(self.hole, self.players[0].up, rules=Rules(low=self.players[0].low))

    @cached_property
    def prospects(self) -> Prospects:
        return Prospects.of(self.players, 0, self.hole // 4, self.unseen)

    @property
    def chance_of_high(self) -> Fraction:
        """With your hole card: as in `mixes`, or the better side alone if that mix is not worth playing."""
        high = self.mixes[0][self.hole // 4]
        found = {Side.HIGH.value: float(high), Side.LOW.value: float(1 - high)}
        return high if is_worth_mixing(found, self.actions) else Fraction(self.best == Side.HIGH)

    @property
    def mix(self) -> dict[str, float]:
        """How often to declare each side with your hole card."""
        high = float(self.chance_of_high)
        return {Side.HIGH.value: high, Side.LOW.value: 1 - high}

    @cached_property
    def share(self) -> Shares:
        """The share of each side if everyone contests it."""
        return Shares({side.value: self.prospects.share_of_side(side) for side in Side})

    @cached_property
    def hole_chances(self) -> list[list[Fraction]]:
        """For each opponent, the chance of each rank of hole card, from 2 to A."""
        return hole_chances(self.players[1:], self.prospects.counts)

    @cached_property
    def exploitability(self) -> Fraction:
        """What best replies to the mixes would gain, for all the players together, as a share of the pot."""
        if self.equilibrium:
            return self.equilibrium.exploitability
        return exploitability(self.players, self.unseen, self.mixes)

    def report(self) -> Report:
        from pokercalc.prephia.reports.declaration import showdown_report

        return showdown_report(self)


def _declarations(
    players: Sequence[Contender], unseen: Sequence[int], others: Others
) -> tuple[Sequence[Mix], Equilibrium | None]:
    if others is Others.EQUILIBRIUM and len(players) > 2:
        return [outlook.highs for outlook in balance(players, unseen)], None
    habits = [better_sides(player, all_but(players, at), unseen) for at, player in enumerate(players)]
    if others is Others.EQUILIBRIUM:
        equilibrium = solve(Duel(players[0], players[1], unseen), habits[0], habits[1])
        return [equilibrium.mine, equilibrium.theirs], equilibrium
    if others is Others.BETTER_SIDE:
        return habits, None
    always = [int(others is Others.HIGH)] * len(RANKS)
    return [habits[0], *[always] * (len(players) - 1)], None


def _having_seen(trails: Sequence[Trail], hole: int, players: Sequence[Contender], unseen: Sequence[int]) -> Mix:
    """How one opponent declares, on average, by the equilibrium for the moves that it saw."""
    from pokercalc.prephia.kernels.pot.histories import likely_readings

    samples = []
    for readings in likely_readings(trails, hole // 4, players[0].low, tuple(unseen)):
        both = [replace(player, weights=read) for player, read in zip(players, readings, strict=True)]
        samples.append((readings[1], _declarations(both, unseen, Others.EQUILIBRIUM)[0][1]))
    highs = [fmean([mix[rank] for _, mix in samples], [read[rank] for read, _ in samples]) for rank in ALL_RANKS]
    return [Fraction(round(100 * high), 100) for high in highs]


def advise_side(
    hole: int,
    players: Sequence[Contender],
    unseen: Sequence[int],
    dead: tuple[int, ...],
    others: Others = Others.EQUILIBRIUM,
    trails: Sequence[Trail] = (),
) -> Showdown:
    """`trails` are those that the hole cards were read from, if they were read."""
    prospects = Prospects.of(players, 0, hole // 4, unseen)
    if not prospects.deals:
        raise InputError("the weights leave no way to give every opponent an unseen hole card")
    mixes, equilibrium = _declarations(players, unseen, others)
    guessed = equilibrium is not None and not all(trail.is_known for trail in trails)
    if guessed:
        theirs = _having_seen(trails, hole, players, unseen)
        mixes = [Duel(players[1], players[0], unseen).best_reply(theirs, mixes[0]), theirs]
    # Of equal actions the last is played.
    sides = (Side.LOW, Side.HIGH) if 2 * mixes[0][hole // 4] >= 1 else (Side.HIGH, Side.LOW)
    actions = {side.value: prospects.share_of_pot(side, mixes[1:]) for side in sides}
    chances = tuple(tuple(map(Fraction, mix)) for mix in mixes)
    return Showdown(actions, hole, players, unseen, dead, others, chances, equilibrium, bool(trails), guessed)


def showdown(
    hole: Cards,
    up: Cards,
    opponents: Iterable[Cards],
    *,
    dead: Cards = "",
    weights: Weights | Iterable[Weights] = None,
    others: str | None = None,
    history: History | Iterable[History] = None,
    my_history: History = None,
    players: int | None = None,
    rules: Rules | None = None,
) -> Showdown:
    """Value declaring high and declaring low, given each opponent's four up-cards.

    Every player's hole card is read from the up-cards, from `history` (an item for each opponent) and `my_history`,
    and from the number of `players` who drew cards. `weights`, with an item for each opponent, replaces that reading.
    `others` is how they declare: by default "equilibrium", or "better-side" with weights for two opponents or more.
    Of the rules, only the kind of low matters.
    """
    low, shown = rules_or_default(rules).low, as_list(opponents, "the opponents")
    if not 1 <= len(shown) < MOST_PLAYERS:
        raise InputError(f"a showdown has 2 to {MOST_PLAYERS} players, so 1 to 4 opponents, not {len(shown)}")
    check_reading(weights, history=history, my_history=my_history, players=players)
    sight = read_sight({"the hole": hole}, up, shown, dead, history, my_history, players)
    card, inferred = one_card(sight.held[0], "the hole"), weights is None
    default = Others.EQUILIBRIUM if inferred or len(shown) == 1 else Others.BETTER_SIDE
    model = default if others is None else one_of(Others, others, "model of the others")
    trails = sight.trails if inferred else ()
    return advise_side(card, sight.contenders(low, weights), sight.unseen, sight.dead, model, trails)
