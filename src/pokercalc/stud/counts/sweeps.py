"""Quick totals that need no return table: the EV of many pay tables or with little money, and a side bet's hands."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import factorial, perm

from pokercalc.games.betting import betting_of
from pokercalc.games.judging import rows_of
from pokercalc.games.rules import Rules
from pokercalc.house.wagers import MAIN, Wager
from pokercalc.paytable import Pay, Prize
from pokercalc.stud.kernels._tree import Tree, TreeTooLargeError
from pokercalc.stud.trees.payoffs import Payoffs
from pokercalc.stud.trees.setting import Setting, solve
from pokercalc.stud.trees.shapes import shape_alone, tree_of


def sweep(rules: Rules, wager: str, tables: Iterable[Sequence[Pay]]) -> list[Fraction]:
    """The whole round's EV under best play, for each list of pays in place of all the rows of one wager's table."""
    stake = rules.ante if wager == MAIN else rules.stakes[wager]
    meters = {} if wager == MAIN else {name: one.amount or Fraction(0) for name, one in rules.meters_of(wager).items()}
    is_followed, evs = wager == MAIN and any(one.changes for one in rules.game.posted), []
    for pays in tables:
        odds = [pay.worth(meters) / stake - 1 if isinstance(pay, Prize) else pay for pay in pays]
        payoffs = Payoffs(rules.with_row_pays(pays)) if is_followed else Payoffs(rules, {wager: odds})
        shape = payoffs.shape
        solution = solve(payoffs, tree_of(shape, shape.deck, False), payoffs.betting)
        evs.append(Fraction(solution.total(), payoffs.unit * perm(len(rules.game.deck), shape.dealt)))
    return evs


def best_ev(setting: Setting, most_wagered: int) -> Fraction:
    """The whole round's EV under best play, for a player who can put `most_wagered` antes on the main game."""
    payoffs, deck = setting.payoffs, setting.deck
    betting = betting_of(setting.rules.game, setting.exposed, most_wagered=most_wagered)
    try:
        total = solve(payoffs, setting.tree(), betting).total()
    except TreeTooLargeError:
        total = sum(ways * solution.total() for _, ways, solution in setting.solve_each_hole(betting))
    return Fraction(total, payoffs.unit * perm(deck.bit_count(), payoffs.shape.dealt))


def row_counts(rules: Rules, side: Wager) -> list[int]:
    """How many hands of a side bet's cards each row of its table pays."""
    game, places = rules.game, side.cards
    rows = rows_of(game, side, rules.net_odds(side))
    shape = shape_alone(game, rows)
    tree = Tree(shape, shape.deck)
    counts = [0] * len(rows.order)
    for node in tree.layer(len(places)):
        counts[rows.order[tree.leaf(node)[0]]] = tree.ways(node) // factorial(len(places))
    return counts
