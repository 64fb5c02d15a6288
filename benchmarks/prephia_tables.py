"""Seat Prephia's solver at tables of other players: what it wins, and whether its declarations pay what it says.

python benchmarks/prephia_tables.py [--deals N] [--seed N] [--players N ...] [--bets ANTES ...] [--tables NAME ...]
    [--alone]  one such player at a table of solvers
    [--sitting N]  deals until the players are strangers again; with 1, nothing is remembered

Each deck is played with the solver in each seat, which cancels most of the luck of the cards. Errors are one standard
error, counting all the plays of a deck as one sample.
"""

import argparse
from collections import defaultdict
from dataclasses import replace
from functools import partial
from itertools import product
from random import Random
from typing import NamedTuple

import numpy as np

from pokercalc.prephia import Low, Memory, Phase, Round, Rules, Strategy, advice_for, evaluate
from pokercalc.prephia.play.simulation import SITTING

ANTE = 120
"""A pot of these splits with no odd chip."""
BANDS = 10
BLUFFS = 0.4


def first_of(view, *moves):
    return next(move for move in moves if move in view.moves)


def solver(view, random):
    return Strategy.SOLVER.choose(view, random)


def passive(view, _random):
    return first_of(view, "check", "call")


def timid(view, random):
    return {"bet": "check", "raise": "call"}.get(move := solver(view, random), move)


def always_bet(view, _random):
    return first_of(view, "bet", "call")


def always_raise(view, _random):
    return first_of(view, "bet", "raise", "call")


def bluffer(view, random):
    return (always_raise if random.random() < BLUFFS else solver)(view, random)


def late_bluffer(view, random):
    return (always_bet if len(view.up) == 4 else passive)(view, random)


def sound_then_bluffer(view, random):
    return (always_bet if len(view.up) == 4 else solver)(view, random)


def ignoring_bets(view, random):
    return solver(replace(view, betting=(), earlier_betting=()), random)


class Opponent(NamedTuple):
    """It draws as the solver does."""

    bet: object
    declare: object = solver


TABLES = {
    "passive": Opponent(passive),
    "passive-unheeding": Opponent(passive, ignoring_bets),
    "timid": Opponent(timid),
    "always-bet": Opponent(always_bet),
    "always-raise": Opponent(always_raise),
    "bluffer": Opponent(bluffer),
    "late-bluffer": Opponent(late_bluffer),
    "sound-then-bluffer": Opponent(sound_then_bluffer),
    "solver": Opponent(solver),
}


class Play(NamedTuple):
    """The solver's part in one round."""

    deck: tuple
    antes: float
    predicted: float | None
    """The share of the pot that its declaration was priced at, if it made one."""
    paid: float
    straight_flush: bool
    """Whether it held one, or better, in the last round of betting."""
    folded: bool
    best_high: bool
    """Whether its high was as good as that of everyone who stayed to the end."""


def draw(view, random, draws):
    """A deck's draws are the same whatever the bets, until someone folds, so they are solved once."""
    key = view.seat, view.phase, tuple(replace(seat, paid=0) for seat in view.seats)
    if key not in draws:
        draws[key] = solver(view, random)
    return draws[key]


def play_round(rules, seed, opponent, seats, random, draws, memory):
    """Yield a `Play` for each of the solver's seats."""
    game, predicted = Round(rules, seed=seed), {}
    while not game.over:
        view = memory.view(game)
        player = Opponent(solver) if view.seat in seats else opponent
        if view.card is not None:
            move = draw(view, random, draws)
        elif view.phase is Phase.BETTING:
            move = player.bet(view, random)
        else:
            move = player.declare(view, random)
            if view.seat in seats:
                predicted[view.seat] = float(advice_for(view).actions[move])
        game.play(move)
    memory.learn(game)
    finished = {at: seat.up for at, seat in enumerate(game.seats) if len(seat.up) == 4}
    highs = {at: evaluate(game.holes[at], up, rules=rules).high for at, up in finished.items()}
    for seat in seats:
        high = highs.get(seat)
        yield Play(
            deck=(rules.players, seed),
            antes=game.nets[seat] / ANTE,
            predicted=predicted.get(seat),
            paid=game.winnings.get(seat, 0) / game.pot,
            straight_flush=high is not None and high.category in ("straight flush", "royal flush", "five of a kind"),
            folded=game.seats[seat].folded,
            best_high=high is not None and all(high.strength >= highs[at].strength for at in game.in_hand),
        )


def seatings(players, table, alone):
    """The solver's seats, in each play of a deck."""
    if table == "solver":
        return [range(players)]
    return [[seat for seat in range(players) if (seat == odd) != alone] for odd in range(players)]


def sample(tables, sizes, bets, deals, seed, alone=False, sitting=SITTING):
    """The solver's plays, by the kind of table, the number of players and the bet in antes."""
    plays = defaultdict(list)
    for players, deal in product(sizes, range(deals)):
        if deal % sitting == 0:
            memories = defaultdict(partial(Memory, Rules(players=players)))
        random, draws = Random(f"{seed} {players} {deal}"), {}
        deck, low = random.getrandbits(64), random.choice(list(Low))
        for bet, table in product(bets, tables):
            rules = Rules(players=players, low=low, ante=ANTE, bet=bet * ANTE)
            for at, seats in enumerate(seatings(players, table, alone)):
                memory = memories[table, bet, at]
                plays[table, players, bet] += play_round(rules, deck, TABLES[table], seats, random, draws, memory)
    return plays


def mean_and_error(plays, measure):
    mean, by_deck = np.mean([measure(play) for play in plays]), defaultdict(float)
    for play in plays:
        by_deck[play.deck] += measure(play) - mean
    return mean, np.linalg.norm(list(by_deck.values())) / len(plays)


def calibration(plays):
    """By band: the number of declarations, their mean price, the share paid less that price, and its error."""
    bands = defaultdict(list)
    for play in plays:
        if play.predicted is not None:
            bands[min(int(BANDS * play.predicted), BANDS - 1)].append(play)
    return {
        band: (
            len(chosen),
            np.mean([play.predicted for play in chosen]),
            *mean_and_error(chosen, lambda play: play.paid - play.predicted),
        )
        for band, chosen in sorted(bands.items())
    }


def show(plays):
    for table in dict.fromkeys(key[0] for key in plays):
        cells = {key[1:]: cell for key, cell in plays.items() if key[0] == table}
        print(f"\n{table}: players, bet, antes a round")
        for (players, bet), cell in cells.items():
            print("{:3}{:4}{:+8.2f} ± {:.2f}".format(players, bet, *mean_and_error(cell, lambda play: play.antes)))
        pooled = [play for cell in cells.values() for play in cell]
        held = [play for play in pooled if play.straight_flush]
        folded = [play.best_high for play in held if play.folded]
        print(
            f"Straight flushes or better: {len(held)} held, {len(folded)} folded, {sum(folded)} of those the best high"
        )
        print("Band, declarations, predicted, paid")
        for band, (count, predicted, excess, error) in calibration(pooled).items():
            print(f"{band / BANDS:5.0%}{count:8,}{predicted:8.1%}{predicted + excess:8.1%} ± {error:.1%}")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--deals", type=int, default=200, help="at each size of table")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--players", type=int, nargs="+", default=range(2, 6))
    parser.add_argument("--bets", type=int, nargs="+", default=[2, 6])
    parser.add_argument("--tables", nargs="+", choices=TABLES, default=TABLES)
    parser.add_argument("--alone", action="store_true")
    parser.add_argument("--sitting", type=int, default=SITTING)
    given = parser.parse_args()
    show(sample(given.tables, given.players, given.bets, given.deals, given.seed, given.alone, given.sitting))


if __name__ == "__main__":
    main()
