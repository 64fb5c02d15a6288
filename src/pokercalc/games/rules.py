"""The rules in force: a game from a file with its pay tables, stakes, meters and cap."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self, Unpack

from pokercalc.errors import InputError
from pokercalc.games.betting import betting_of
from pokercalc.games.files.reading import GameSource, load_game
from pokercalc.games.game import BLIND, Game, Posted, SideTerms
from pokercalc.games.judging import Rows, rows_of
from pokercalc.house.rules import Antes, HouseOptions, HouseRules
from pokercalc.house.settlement import Ending
from pokercalc.house.wagers import ANTE, FOLD, MAIN, MAIN_TITLE, Meter, Wager
from pokercalc.paytable import LOSE, Catalog, Pays, PaySheet, PayTable, Source
from pokercalc.paytable.building import repriced
from pokercalc.paytable.names import ANYTHING_ELSE

if TYPE_CHECKING:
    from pokercalc.games.reports.wording import GameWording

DEFAULT_GAME = "mississippi"
_LOST_ON_A_FOLD = ((FOLD, LOSE),)


@dataclass(frozen=True, init=False)
class Rules(HouseRules):
    """A game, by its built-in name, its file or the file's text, with the pays, stakes, meters and cap in force."""

    family = "stud"
    game: Game

    def __init__(
        self,
        game: GameSource = DEFAULT_GAME,
        *,
        table: Source | None = None,
        ante_pays: Pays | None = None,
        blind_pays: Pays | None = None,
        **options: Unpack[HouseOptions],
    ) -> None:
        """`table` and `pays` are those of the bets, and of the ante wherever it has no pay of its own."""
        vars(self).update(game=load_game(game))
        super().__init__(self.game.sheet if table is None else table, **options)
        game = self.game.following(self.table)
        for name, pays in (ANTE, ante_pays), (BLIND, blind_pays):
            if pays is not None:
                game = game.with_posted(_repriced(game, name, self.table, pays))
        vars(self).update(game=game)

    @property
    def catalog(self) -> Catalog:
        return self.game.catalog

    @property
    def seen(self) -> tuple[int, ...]:
        return self.game.seen

    @cached_property
    def dealt(self) -> int:
        """A hand's cards, and one more if a side bet that is made takes it."""
        return max(wager.cards.stop for wager in self.wagers)

    @property
    def antes(self) -> Antes:
        betting = betting_of(self.game)
        return Antes(betting.committed[0], betting.last_wagered[0], betting.last_wagered[-1])

    @cached_property
    def main_wagers(self) -> tuple[Wager, ...]:
        own = [(one.name, one.name.capitalize(), one.table) for one in self.game.posted if one.table]
        wagers = (MAIN, MAIN_TITLE, self.table), *own
        return tuple([Wager(*wager, self.ante, range(self.game.size), _LOST_ON_A_FOLD) for wager in wagers])

    def side_bet(self, name: str) -> Wager:
        game, terms = self.game, self.game.side(name)
        instead = _LOST_ON_A_FOLD if terms.lost_on_fold and FOLD in game.actions else ()
        cards = game.side_places(terms.cards)
        return Wager(name, terms.title, self.sheet.sides[name], cards=cards, instead=instead, in_cap=terms.in_cap)

    def ending_name(self, ending: Ending) -> str:
        """The narrowest of the rows that pay the main game, with any that does not take it in."""
        if ending.results:
            return f"Fold on {self.game.street_name(ending.street)}"
        rows = [wager.table.rows[row] for wager, row in zip(self.main_wagers, ending.rows, strict=False)]
        narrowest, *wider = sorted(rows, key=lambda row: len(row.strengths))
        ends = [*narrowest.span[:1], *narrowest.span[-1:]] if wider else []
        apart = [row.hand for row in wider if not ends or not all(end in row.strengths for end in ends)]
        return " + ".join(dict.fromkeys([narrowest.hand, *apart]))

    @cached_property
    def judged(self) -> list[Rows]:
        """For each wager that is made, what finds its row for a deal."""
        return [rows_of(self.game, wager, self.net_odds(wager)) for wager in self.wagers]

    @property
    def jokers(self) -> int:
        return self.game.jokers

    @property
    def words(self) -> Mapping[str, str]:
        return dict(self.game.words)

    @property
    def stated_meters(self) -> Mapping[str, Sequence[Meter]]:
        return {terms.name: terms.meters for terms in self.game.sides}

    @property
    def source(self) -> str:
        return self.game.source

    def followed_rows(self, wager: Wager) -> dict[int, int]:
        posted = self.game.posted_as(wager.name)
        if not (posted and posted.changes):
            return {}
        # Pays that no real table has show where each row's goes.
        tracers = {Fraction(10**9 - at, 7919): at for at in range(len(self.table.rows))}
        traced = self.game.changed_table(self.table.with_row_pays(tracers), dict(posted.changes), wager.name)
        pays = {row.hand: row.odds for row in traced.rows}
        return {at: tracers[pays[row.hand]] for at, row in enumerate(wager.table.rows) if pays.get(row.hand) in tracers}

    def wording(self) -> "GameWording":
        from pokercalc.games.reports.wording import GameWording

        return GameWording(self)

    def as_game(self) -> Game:
        """The game that has these tables, this cap and these meters as its own. Stakes are not part of a game."""
        sheet = PaySheet(self.game.sheet.name, self.table, dict(self.sheet.sides), self.max_payout)
        return replace(self.game, sheet=sheet, sides=tuple(map(self._terms_in_force, self.offered)))

    def _terms_in_force(self, side: Wager) -> SideTerms:
        meters = []
        for name, meter in self.meters_of(side.name).items():
            owner = self.sheet.sides.get(meter.shared_with or "")
            if owner and name in owner.meters:
                meters.append(Meter(name, contribution=meter.contribution, shared_with=meter.shared_with))
            else:
                meters.append(replace(meter, name=name, shared_with=None))
        stated = tuple(meter for meter in meters if meter != Meter(meter.name))
        return replace(self.game.side(side.name), in_cap=side.in_cap, meters=stated)

    def _arguments(self) -> dict[str, Any]:
        return super()._arguments() | {"game": self.game}

    def replace(self, **changes: Any) -> Self:
        if "game" in changes:
            raise InputError("replace keeps the game: make new Rules for another")
        return super().replace(**changes)


def write_game(rules: Rules) -> str:
    """The rules as a game file that stands alone, and reads back as `rules.as_game()`."""
    from pokercalc.games.files.writing import game_text

    return game_text(Rules.checked(rules).as_game())


def _repriced(game: Game, name: str, main: PayTable, pays: Pays) -> Posted:
    """A wager that follows the main table goes on doing so in the rows that stay alike."""
    posted = game.posted_as(name)
    if not (posted and posted.table):
        lack = f"pays its {name} by the main table" if posted else f"has no {name}"
        raise InputError(f"the {name} pays have no effect: {game.name} {lack}")
    table = repriced(posted.table, pays, game.own_spec, f"{name} pays")
    changes = tuple((row.hand, row.pay) for row in table.rows if row not in main.rows and row.hand != ANYTHING_ELSE)
    follows = posted.changes and table.rows[0] in main.rows and table.rows[-1].pay == main.rows[-1].pay
    return Posted(name, table, changes if follows else ())
