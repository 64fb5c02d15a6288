"""The stud games as a family of house games, and the library's calls on them."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Unpack

from pokercalc.core.workers import run_of
from pokercalc.errors import InputError
from pokercalc.games.files.reading import built_in_games, load_game
from pokercalc.games.round import Round
from pokercalc.games.rules import Rules, write_game
from pokercalc.house.advice import HandAdvice, Situation
from pokercalc.house.calls import Calls
from pokercalc.house.protocol import Change, Conditions, Family
from pokercalc.house.wagers import Wager
from pokercalc.paytable import Pay
from pokercalc.report.result import Reportable
from pokercalc.stud.analysis import Analysis, analysis_of
from pokercalc.stud.counts import sweeps
from pokercalc.stud.trees.setting import Setting, setting_of
from pokercalc.stud.trees.strategy import Strategy
from pokercalc.stud.worths.decisions import weigh

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from pokercalc.core.dealing import Dealer
    from pokercalc.house.batches import BatchAdvice
    from pokercalc.house.hindsight import Hindsight

_OF_EVERY_GAME = {"strategy", "bets", "dead", "exposed", "shared", "ev", "street", "chart", "design", "simulate"}
_OF_EVERY_GAME |= {"game", "meter", "scheduler"}
_OF_SOME = frozenset({*_OF_EVERY_GAME, "ante_pays", "blind_pays", "points", "games"})
_NAMED_STRATEGIES = {"mississippi": ["points"]}


def _strategy(given: Strategy | str | None, setting: Setting) -> Strategy | None:
    """None stands for best play."""
    if given in (None, "optimal"):
        return None
    if given == "chart":
        from pokercalc.stud.charts.charting import chart

        return chart(setting.rules, exposed=setting.exposed, dead=setting.dead)
    if given == "points":
        from pokercalc.stud.charts.point_count import points, points_can_play

        if not points_can_play(game := setting.rules.game):
            raise InputError(f"the points strategy is for Mississippi Stud: {game.name} takes optimal or chart")
        return points
    if not callable(given):
        raise InputError(f"unknown strategy {given!r}: choose optimal or chart, or for Mississippi Stud points")
    return given


class Stud(Family[Rules, Analysis]):
    """Any stud game against a pay table: six built in, or your own game file."""

    round_type = Round
    chooser = "game"

    def built_in(self) -> Mapping[str, str]:
        return {name: name for name in built_in_games()}

    def offers(self, variant: str | None = None) -> frozenset[str]:
        if variant is None:
            return _OF_SOME
        game = load_game(variant)
        own_pays = [f"{one.name}_pays" for one in game.posted if one.table]
        bonus = game.sheet.sides.keys() & {"bonus"}
        return frozenset([*_OF_EVERY_GAME, *own_pays, *bonus, *_NAMED_STRATEGIES.get(variant, ())])

    def analyze(self, rules: Rules, **conditions: Unpack[Conditions]) -> Analysis:
        setting = setting_of(rules, conditions.get("exposed", ()), conditions.get("dead", ()))
        strategy, shared = _strategy(conditions.get("strategy"), setting), conditions.get("shared", 0)
        return analysis_of(setting, strategy, shared, **run_of(conditions))

    def advise(self, situation: Situation[Rules]) -> HandAdvice:
        return weigh(situation)

    def best_ev(self, rules: Rules, most_wagered: int) -> Fraction:
        return sweeps.best_ev(Setting(rules), most_wagered)

    def row_counts(self, rules: Rules, side: Wager) -> list[int]:
        return sweeps.row_counts(rules, side)

    def sweep(self, rules: Rules, wager: str, tables: Sequence[tuple[Pay, ...]]) -> list[Fraction]:
        return sweeps.sweep(rules, wager, tables)

    def game_file(self, rules: Rules) -> str:
        return write_game(rules)

    def advise_many(self, rules: Rules, hands: "NDArray[Any]", bets: Any, dead: tuple[int, ...]) -> "BatchAdvice":
        from pokercalc.stud.worths.batches import StudBatch

        return StudBatch(Setting(rules, (), dead), hands, bets)

    def hindsight(self, rules: Rules) -> "Hindsight[Rules]":
        from pokercalc.stud.hindsight import StudHindsight

        return StudHindsight(Round, rules)

    def changes(self, versions: Sequence[Analysis]) -> Sequence[Change] | None:
        from pokercalc.stud.worths.changes import changes

        return changes([version.setting for version in versions])

    def dealer(self, exact: Analysis) -> "tuple[Dealer, Sequence[Fraction]]":
        from pokercalc.stud.counts.dealing import StudDealer

        nets = tuple(exact.distribution.counts)
        return StudDealer(exact.setting, exact.strategy, nets), nets

    def ev_table(self, rules: Rules, **options: Any) -> Reportable:
        from pokercalc.stud.worths.ev_tables import ev_table

        return ev_table(options["street"], rules, exposed=options["exposed"], dead=options["dead"])

    def chart(self, rules: Rules, **seen: Any) -> Reportable:
        from pokercalc.stud.charts.charting import chart

        return chart(rules, **seen)

    def estimate(self, rules: Rules, **sampling: Any) -> Reportable:
        from pokercalc.stud.counts.sampling import estimate_shared

        return estimate_shared(rules, **sampling)


FAMILY = Stud()

_calls = Calls(FAMILY)
analyze, analyze_side, advise, advise_many = _calls.analyze, _calls.analyze_side, _calls.advise, _calls.advise_many
risk, compare, design, simulate, audit = _calls.risk, _calls.compare, _calls.design, _calls.simulate, _calls.audit
