"""The decisions that differ between versions of a game."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from math import perm
from typing import NamedTuple

from pokercalc.games.game import Game
from pokercalc.house.protocol import Change
from pokercalc.stud.kernels._tree import Tree
from pokercalc.stud.trees.naming import Namer, situation
from pokercalc.stud.trees.setting import Setting


class _Play(NamedTuple):
    """Best play at each spot of a street, by class of hands and then by slot."""

    moves: bytes
    reaches: Sequence[int]
    """The ordered deals that come to each."""


def _dealing(game: Game) -> tuple[object, ...]:
    """What two games must share for their decisions to be the same ones."""
    streets = [(street.actions, street.turn) for street in game.streets]
    return game.hole, game.jokers, game.wild, game.raises, len(game.posted), streets


def _splits(fine: Tree, coarse: Tree, known: int, classes: Sequence[int]) -> bool:
    """Whether each class of one tree is made of whole classes of the other."""
    ways: Counter[int] = Counter()
    for node, holder in zip(fine.layer(known), classes, strict=True):
        ways[holder] += fine.ways(node)
    return all(ways[node] == coarse.ways(node) for node in coarse.layer(known))


def _plays(setting: Setting, finest: Setting) -> list[_Play] | None:
    """A version's play at each street, on the classes of the finest version. None if those do not split its own."""
    solution, layers = setting.solve(), setting.betting().known
    if setting.payoffs.shape is not finest.payoffs.shape:
        own, solution = solution, finest.solve()
        for street, known in enumerate(layers):
            classes, nodes = solution.tree.classes_in(own.tree, known), own.tree.layer(known)
            if not _splits(solution.tree, own.tree, known, classes):
                return None
            moves, _ = own.play(street)
            slots = len(moves) // len(nodes)
            by_node = {node: moves[at * slots : (at + 1) * slots] for at, node in enumerate(nodes)}
            solution.force_all(street, b"".join(map(by_node.__getitem__, classes)))
    return [_Play(*solution.play(street)) for street in range(len(layers))]


def _street_changes(setting: Setting, street: int, plays: Sequence[_Play]) -> list[Change]:
    game, betting, tree = setting.rules.game, setting.betting(), setting.tree()
    known, actions, namer = betting.known[street], game.streets[street].actions, Namer(setting.rules, tree)
    slots = [slot for slot in betting.slots if slot.street == street]
    first, deals = tree.layer(known).start, perm(setting.deck.bit_count(), known)
    found = []
    for spot, moves in enumerate(zip(*(play.moves for play in plays), strict=True)):
        if moves.count(moves[0]) < len(moves) and (reach := max([play.reaches[spot] for play in plays])):
            node, slot = divmod(spot, len(slots))
            hand = namer.name(first + node, tree.example(first + node))
            words = situation(game, street, hand, slots[slot].wagered)
            change = Change(words, tuple([actions[move] for move in moves]), Fraction(reach, deals))
            found.append((namer.place(first + node, hand), change))
    return [change for _, change in sorted(found, key=lambda one: one[0])]


def changes(settings: Sequence[Setting]) -> list[Change] | None:
    """The decisions that come up and are played differently, or None if the versions' decisions cannot be matched."""
    if any(_dealing(setting.rules.game) != _dealing(settings[0].rules.game) for setting in settings):
        return None
    finest = max(settings, key=lambda setting: setting.tree().layer(setting.betting().known[-1]).stop)
    by_version = []
    for setting in settings:
        if (plays := _plays(setting, finest)) is None:
            return None
        by_version.append(plays)
    by_street = enumerate(zip(*by_version, strict=True))
    return [change for street, plays in by_street for change in _street_changes(finest, street, plays)]
