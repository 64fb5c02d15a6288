"""A game as a value: how its cards and bets go, and what its wagers are paid on."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, TypeAlias

from pokercalc.cards import card_bits
from pokercalc.hands import Category, category_strengths
from pokercalc.house.wagers import ANTE, FOLD, Meter
from pokercalc.paytable import Catalog, Pay, PaySheet, PayTable, TableSpec, build_table, merge_rows
from pokercalc.paytable.names import ANYTHING_ELSE

GAMES_FOLDER = os.path.join(os.path.dirname(__file__), "built_in")
"""Holds each built-in game as NAME.toml, and any other built-in pay tables of it in the folder NAME."""

CHECK = "check"
BLIND = "blind"

SideCards: TypeAlias = Literal["hole", "community", "all", "all+1"]


def action_name(bet: int) -> str:
    return f"{bet}x" if bet else CHECK


def bets_of(moves: Iterable[str]) -> tuple[int, ...]:
    """The antes of each move but a fold."""
    return tuple([0 if move == CHECK else int(move[:-1]) for move in moves if move != FOLD])


@dataclass(frozen=True)
class Street:
    """One decision, and the cards that are turned after it."""

    bets: tuple[int, ...]
    """In antes, smallest first. 0 is a check."""
    fold: bool = True
    turn: int = 1
    name: str = ""
    """Empty for the usual name, which is that of the next card: "3rd street"."""

    @cached_property
    def actions(self) -> tuple[str, ...]:
        """The largest wager last."""
        bets = tuple(map(action_name, self.bets))
        return (FOLD, *bets) if self.fold else bets


@dataclass(frozen=True)
class Posted:
    """A wager of one ante that is put up before the deal, and lost on a fold."""

    name: str
    table: PayTable | None = field(default=None, hash=False, repr=False)
    """None if the main table pays it."""
    changes: tuple[tuple[str, Pay], ...] = ()
    """If its table is the main one but for some rows, their hands and pays. It then follows the main table."""


@dataclass(frozen=True)
class SideTerms:
    """All of a side bet but its table and its stake."""

    name: str
    title: str
    cards: SideCards
    lost_on_fold: bool = False
    in_cap: bool = True
    meters: tuple[Meter, ...] = ()
    gives_way: bool = field(default=False, compare=False)
    """It is left out of a game that extends this one with side bets of its own, unless that game changes it."""


@dataclass(frozen=True)
class Game:
    """Made by `load_game` or `read_game`, which check it. Its hash leaves out the tables, so that it is quick."""

    name: str
    hole: int
    streets: tuple[Street, ...]
    sheet: PaySheet = field(hash=False, repr=False)
    """The game's own tables and cap. Those in force are the `Rules`'."""
    jokers: int = 0
    wild: int | None = None
    """The wild rank, 0 for deuces to 12 for aces."""
    raises: int | None = None
    """The most bets above 0 in a round. After the last of them there is no decision, and so no fold."""
    posted: tuple[Posted, ...] = (Posted(ANTE),)
    """The ante, and any blind."""
    sides: tuple[SideTerms, ...] = ()
    words: tuple[tuple[str, str], ...] = ()
    """The players' words for actions, such as ("check", "pull back")."""
    built_in: str = field(default="", compare=False)
    """The built-in game that this is or extends, whose built-in pay tables it may use."""
    based_on: str = field(default="", compare=False)
    """The name of the game that this one extends."""
    source: str = field(default="", compare=False)
    """The built-in name or the file that it was read from, for messages."""

    @cached_property
    def seen(self) -> tuple[int, ...]:
        """How many cards the player has seen at each street's decision."""
        counts = [self.hole]
        for street in self.streets[:-1]:
            counts.append(counts[-1] + street.turn)
        return tuple(counts)

    @cached_property
    def size(self) -> int:
        """The cards of a whole hand: 5 or 6."""
        return self.hole + self.community

    @property
    def community(self) -> int:
        return sum(street.turn for street in self.streets)

    @property
    def deck(self) -> range:
        """The cards' codes. The jokers are 52 and 53."""
        return range(52 + self.jokers)

    @property
    def has_wilds(self) -> bool:
        return bool(self.jokers) or self.wild is not None

    @cached_property
    def wilds(self) -> int:
        """The wild cards, with a bit for each code."""
        of_rank = () if self.wild is None else range(4 * self.wild, 4 * self.wild + 4)
        return card_bits([*of_rank, *self.deck[52:]])

    @cached_property
    def actions(self) -> tuple[str, ...]:
        """Every action of any street, the largest wager last."""
        bets = {bet for street in self.streets for bet in street.bets}
        return Street(tuple(sorted(bets)), any(street.fold for street in self.streets)).actions

    def decides_after(self, bets: Sequence[int]) -> bool:
        """Whether a player who has made these bets, one for each street so far, has another decision."""
        raised = sum(bet > 0 for bet in bets)
        return len(bets) < len(self.streets) and (self.raises is None or raised < self.raises)

    def street_name(self, index: int) -> str:
        """Streets are indexed from 0, and named for the place of the card that comes next."""
        return self.streets[index].name or f"{ordinal(self.seen[index] + 1)} street"

    def side(self, name: str) -> SideTerms:
        return next(terms for terms in self.sides if terms.name == name)

    def side_places(self, cards: SideCards) -> range:
        """Where a side bet's cards are in the deal, from 0. The extra card of "all+1" is dealt last."""
        return {
            "hole": range(self.hole),
            "community": range(self.hole, self.size),
            "all": range(self.size),
            "all+1": range(self.size + 1),
        }[cards]

    def side_scale(self, cards: SideCards) -> int | None:
        """The size of the hands that a side bet on these cards is paid for, or None if they make no poker hand."""
        count = len(self.side_places(cards))
        return min(count, 5) if count not in (1, 4) else None

    @property
    def own_spec(self) -> TableSpec:
        """What the game file's tables of the bets, the ante and the blind must be. They may end at any hand."""
        return TableSpec(5, Category.ROYAL_FLUSH, jokers=self.jokers, wild_rank=self.wild)

    @property
    def main_spec(self) -> TableSpec:
        """Another table must reach as low as the game's own, or to a pair, so that a cut-off copy is noticed."""
        rows = [row for row in self.sheet.main_table().rows if row.strengths and row.hand != ANYTHING_ELSE]
        floor = min((row.span.start for row in rows), default=0)
        reached = [category for category, strengths in category_strengths(5).items() if strengths[-1] >= floor]
        lowest = Category.PAIR if Category.PAIR in reached else reached[-1]
        return replace(self.own_spec, lowest_required=lowest)

    def posted_as(self, name: str) -> Posted | None:
        return next((one for one in self.posted if one.name == name), None)

    def with_posted(self, new: Posted) -> "Game":
        return replace(self, posted=tuple(new if one.name == new.name else one for one in self.posted))

    def changed_table(self, main: PayTable, changes: Mapping[str, object], where: str) -> PayTable:
        """The main table, but for some rows."""
        rows = merge_rows({row.hand: row.pay for row in main.rows}, changes, self.own_spec, where)
        return build_table(rows, self.own_spec, where)

    def following(self, main: PayTable) -> "Game":
        """This game with each wager that follows the main table following this one."""
        game = self
        for one in self.posted:
            if one.changes:
                table = self.changed_table(main, dict(one.changes), f"the {one.name}'s pays")
                game = game.with_posted(replace(one, table=table))
        return game

    def side_spec(self, cards: SideCards) -> TableSpec:
        return TableSpec(self.side_scale(cards) or 0, jokers=self.jokers, wild_rank=self.wild, prizes=True)

    @cached_property
    def catalog(self) -> Catalog:
        """Reads other pay tables for this game."""
        folder = os.path.join(GAMES_FOLDER, self.built_in)
        return Catalog(
            self.name,
            self.main_spec,
            {side.name: self.side_spec(side.cards) for side in self.sides},
            folder=folder if self.built_in and os.path.isdir(folder) else None,
            standard=self.sheet,
            titles={side.name: side.title for side in self.sides},
            based_on=self.based_on or None,
            side_cards={side.name: side.cards for side in self.sides},
            own_tables=tuple(one.name for one in self.posted if one.table and not one.changes),
            ante_only=tuple(hand for one in self.posted for hand, pay in one.changes if pay == 1),
        )


def ordinal(place: int) -> str:
    return {1: "1st", 2: "2nd", 3: "3rd"}.get(place, f"{place}th")
