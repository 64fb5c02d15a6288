"""The library's calls, written once for every family. Each study loads only when it is called."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, Generic, Unpack

from pokercalc.cards import Cards, parse_cards, parse_groups
from pokercalc.core.defaults import refuse_unknown
from pokercalc.core.exact import Number, whole_number
from pokercalc.core.workers import Progress
from pokercalc.house.advice import HandAdvice, Situation, check_order
from pokercalc.house.offers import SUBJECTS
from pokercalc.house.protocol import Conditions, Family, Played, Seen, Solved
from pokercalc.house.rules import HouseRules, Rules

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from pokercalc.house.batches import BatchAdvice
    from pokercalc.house.studies.audit.review import Audit
    from pokercalc.house.studies.audit.sources import LogSource
    from pokercalc.house.studies.comparison import Comparison
    from pokercalc.house.studies.design.search import Design, DesignOptions
    from pokercalc.house.studies.risk import Risk, RiskOptions
    from pokercalc.house.studies.sidebet import SideAnalysis, SideOptions
    from pokercalc.house.studies.simulation import Simulation
    from pokercalc.paytable.ranges import Ranges

    class Session(Played, RiskOptions): ...


DEFAULT_ROUNDS = 10**7
LISTED = 20
"""How many changes or mistakes a report lists."""


class Calls(Generic[Rules, Solved]):
    """In each call, no `rules` means the family's standard game."""

    def __init__(self, family: Family[Rules, Solved]) -> None:
        self.family, self._checked = family, family.round_type.rules_type.checked

    def _require(self, rules: Rules, **asked: object) -> None:
        for feature, is_asked in asked.items():
            if is_asked:
                self.family.require(feature, rules)

    def _rules(self, rules: Rules | None, call: str, known: type, conditions: Mapping[str, object]) -> Rules:
        rules = self._checked(rules)
        refuse_unknown(conditions, known, f"{call} takes")
        self._require(rules, **{name: value is not None for name, value in conditions.items() if name in SUBJECTS})
        return rules

    def analyze(self, rules: Rules | None = None, **conditions: Unpack[Conditions]) -> Solved:
        """Count every deal, under best play or another way of playing, and with any cards that the player sees."""
        solved = self.family.analyze(self._rules(rules, "analyze", Conditions, conditions), **conditions)
        self.family.count_ahead(solved, **conditions)
        return solved

    def advise(
        self,
        cards: Cards,
        bets: Iterable[int | str] | None = None,
        *,
        dead: Cards = (),
        exposed: Mapping[int, Cards] | None = None,
        rules: Rules | None = None,
        most_wagered: int | None = None,
    ) -> HandAdvice:
        """Weigh the actions for the cards seen so far, the player's own first.

        Without `bets`, the earlier ones are those of best play, or the smallest where that would not have come this
        far. `exposed` maps a community card's place in the deal, from 1, to the card, known from the start.
        `most_wagered` is all that the player can put on the main game, in antes, the ante and any blind included. Only
        the actions that it covers are weighed, now and on later streets.
        """
        rules = self._checked(rules)
        hand, gone = parse_groups({"the hand": cards, "the dead cards": dead}, rules.jokers)
        check_order(cards, rules)
        self._require(rules, dead=gone, bets=bets is not None, exposed=exposed)
        most = None if most_wagered is None else whole_number(most_wagered, "the most wager", 1, 10**9)
        return self.family.advise(Situation(rules, hand, gone, bets, exposed, most))

    def advise_many(
        self,
        cards: "ArrayLike | Iterable[Cards]",
        bets: "ArrayLike | None" = None,
        *,
        dead: Cards = (),
        rules: Rules | None = None,
    ) -> "BatchAdvice":
        """The best action for each row of an array of card codes, or for each of a list of hands, all of one street.

        `bets` are the earlier ones in antes: one sequence for all rows, or a row for each. Without them they are those
        of best play. `dead` cards are out of the deck for every row. A bad row raises a CardError with its index.
        """
        from pokercalc.house.batches import read_hands

        rules = self._checked(rules)
        gone = parse_cards(dead, rules.jokers)
        self._require(rules, dead=gone, bets=bets is not None)
        return self.family.advise_many(rules, read_hands(cards, rules), bets, gone)

    def analyze_side(self, name: str, game: Any = None, **options: "Unpack[SideOptions]") -> "SideAnalysis":
        """Count every hand of one side bet. `game` is `Rules`, or what picks the game: a name, a file or a hand's size.

        Given `Rules`, the bet has their table, meters and any stake. Otherwise the stake is $1.
        """
        from pokercalc.house.studies.sidebet import side_alone

        rules = self._checked(game) if isinstance(game, HouseRules) else self.family.start(game)  # type: ignore[arg-type]
        return side_alone(self.family, rules, name, **options)

    def risk(self, rules: Rules | None = None, **session: "Unpack[Session]") -> "Risk":
        """The distribution of a session's result, and with a bankroll the risk of ruin."""
        from pokercalc.house.studies.risk import session_risk

        options: dict[str, Any] = dict(session)
        played = {name: options.pop(name) for name in Played.__annotations__ if name in options}
        rules = self._rules(rules, "risk", Played, played)
        return session_risk(lambda: self.family.analyze(rules, **played), played.get("progress"), **options)

    def compare(self, versions: Iterable[Rules], *, top: int = LISTED, **seen: Unpack[Seen]) -> "Comparison":
        """Solve each version with its own best play. A report lists the `top` most frequent decisions that differ."""
        from pokercalc.house.studies.comparison import compare_versions, few_versions

        checked = [self._rules(rules, "compare", Seen, seen) for rules in few_versions(versions)]
        return compare_versions(self.family, checked, top, seen)

    def design(
        self, ranges: "Ranges", target: Number, rules: Rules | None = None, **options: "Unpack[DesignOptions]"
    ) -> "Design":
        """The sensible tables within `ranges` that are closest to a house edge such as "4.5%", each at best play."""
        from pokercalc.house.studies.design.search import design_tables

        rules = self._checked(rules)
        self.family.require("design", rules)
        return design_tables(self.family, ranges, target, rules, **options)

    def simulate(
        self,
        rules: Rules | None = None,
        *,
        rounds: int = DEFAULT_ROUNDS,
        seed: int | None = None,
        **played: Unpack[Played],
    ) -> "Simulation":
        """Deal rounds at random, beside the exact value. A seed gives the same result on any number of threads."""
        from pokercalc.house.studies.simulation import simulate

        return simulate(self.family, self._rules(rules, "simulate", Played, played), rounds, seed, played)

    def audit(
        self,
        log: "LogSource",
        rules: Rules | None = None,
        *,
        player: str | None = None,
        top: int = LISTED,
        progress: Progress | None = None,
    ) -> "Audit":
        """Judge every decision of a log of played rounds. Its stakes take the place of those of the rules."""
        from pokercalc.house.studies.audit.review import audit_log

        return audit_log(self.family, log, self._checked(rules), player, top, progress)
