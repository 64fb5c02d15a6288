"""Fit Prephia's pot model to self-play, or measure how well the shares that it predicts are paid.

python scripts/fit_prephia.py fit       rewrites fit.toml, from nothing, in a few minutes
python scripts/fit_prephia.py check [--rounds N] [--seed N] [--players N ...]
"""

import argparse
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from random import Random

import numpy as np
from scipy.optimize import nnls

from pokercalc.prephia import Low, Phase, Round, Rules, Side, Strategy, advice_for, evaluate, showdown, split_pot
from pokercalc.prephia.kernels._hands import class_of
from pokercalc.prephia.kernels.pot import model
from pokercalc.prephia.kernels.pot._field import FEATURES
from pokercalc.prephia.play.reading import sight_of

SIZES = range(2, 6)
STAGES = 5
ROUNDS_BY_PASS = (300, 450, 900, 1800)
"""Each pass plays by the fit of the one before."""
ROUNDS_FOR_READING = 450
"""Of each pass. The few numbers of the reading need no more."""
MEMORY = 0.3
"""How much the earlier passes still count."""
SMOOTHING = 2.0
"""Pulls the coefficients of neighbouring stages together, which steadies the rare hands."""
DOUBTS = np.geomspace(0.005, 0.2, 60)
"""The least leaves room for people, who do not play just as the computer does."""
POWERS = np.linspace(0.8, 1.8, 51)
UNFITTED = model.Fit([0.02] * 4, [0.03, 0.01], [1.0, 1.0], [[0.0] * 6 + [1.0] * 8 + [0.0] * 6] * STAGES)
"""A hand's score is its share on its better side, as if nobody looked at the table to declare."""
EVEN_ANTE = 120
"""A pot of these splits with no odd chip."""
BANDS = 10


def self_play(rules, random):
    """Return a finished round among computer players, and each view with the move made."""
    game, turns = Round(rules, seed=random.getrandbits(64), betting=False), []
    while not game.over:
        view = game.view()
        turns.append((view, Strategy.SOLVER.choose(view, random)))
        game.play(turns[-1][1])
    return game, turns


def features_at(view, game):
    """The features of the player's final hand as they looked from this view, in the columns of its stages."""
    sight = sight_of(view)
    opponents = sight.trails[1:]
    hand = class_of(game.holes[view.seat] // 4, game.seats[view.seat].up)
    stages = np.bincount([len(trail.up) for trail in opponents], minlength=STAGES) / len(opponents)
    return np.kron(stages, model.field_of(opponents, view.rules.low, sight.hidden).features(hand))


def gain_of(habits, view, move):
    measure = habits.gain_of_keeping if view.phase is Phase.OFFER else habits.gain_of_showing
    gain = measure(view.hole, view.up, view.card) / model.POT_STEPS
    return gain if move in ("keep", "show-new") else -gain


def habits_at(view, game):
    """Each of the habits that should explain the move at this view, by the place of its doubt among the six."""
    habits = {len(view.up): model.settle(view.rules.players, view.rules.low).habits}
    if len(view.up) == 3:
        table = sight_of(game.view(0))
        for in_turn in False, True:
            habits[4 + in_turn] = model.last_habits(table.trails, view.seat, view.rules.low, table.unseen, in_turn)
    return habits


def likeliest_doubt(gains):
    scaled = np.outer(1 / DOUBTS, gains)
    return round(float(DOUBTS[np.log(1 + scaled / np.sqrt(1 + scaled**2)).sum(axis=1).argmax()]), 4)


def likeliest_doubts(rounds):
    gains = defaultdict(list)
    for game, turns in rounds:
        for view, move in turns:
            for place, habits in habits_at(view, game).items() if view.card is not None else ():
                gains[place].append(gain_of(habits, view, move))
    return [likeliest_doubt(gains[place]) for place in range(6)]


def likeliest_power(rounds, in_turn):
    """The power that gives the hole cards really held the best chance. Out of turn, the moves are not known either."""
    fitness = np.zeros(len(POWERS))
    for game, _ in rounds:
        table, low = sight_of(game.view(0)), game.rules.low
        trails = [trail if in_turn else trail._replace(draws=None) for trail in table.trails]
        for at, trail in enumerate(trails):
            likelihoods = model.through_last(trail, low, model.last_habits(trails, at, low, table.unseen, in_turn))
            weights = np.power.outer(likelihoods, POWERS)
            fitness += np.log(weights[game.holes[at] // 4] / (table.unseen @ weights))
    return round(float(POWERS[fitness.argmax()]), 2)


def observe(rounds):
    """Return a row of features for each offer, and the share that its player was paid."""
    offers = [(view, game) for game, turns in rounds for view, _ in turns if view.phase is Phase.OFFER]
    return np.array([features_at(*offer) for offer in offers]), [paid_share(game, view.seat) for view, game in offers]


def least_squares(rows, paid):
    """No coefficient is negative, so no better hand scores less."""
    differences = SMOOTHING * np.kron(np.diff(np.eye(STAGES), axis=0), np.eye(FEATURES))
    coefficients, _ = nnls(np.vstack([rows, differences]), np.r_[paid, np.zeros(len(differences))], maxiter=10_000)
    return coefficients.reshape(STAGES, FEATURES).round(4).tolist()


def fit(players):
    random, fitted = Random(players), UNFITTED
    rows, paid = np.zeros((0, STAGES * FEATURES)), np.zeros(0)
    tables = [Rules(players=players, low=low, ante=EVEN_ANTE) for low in Low]
    model.use_fit(players, fitted)
    for count in ROUNDS_BY_PASS:
        rounds = [self_play(tables[number % len(tables)], random) for number in range(count)]
        doubts = likeliest_doubts(rounds[:ROUNDS_FOR_READING])
        model.use_fit(players, fitted := fitted._replace(doubts=doubts[:4], last_doubts=doubts[4:]))
        powers = [likeliest_power(rounds[:ROUNDS_FOR_READING], in_turn) for in_turn in (False, True)]
        new_rows, new_paid = observe(rounds)
        rows, paid = np.vstack([MEMORY**0.5 * rows, new_rows]), np.r_[MEMORY**0.5 * paid, new_paid]
        coefficients = least_squares(rows, paid)
        moved = np.abs(new_rows @ (np.ravel(coefficients) - np.ravel(fitted.coefficients))).mean()
        print(f"{players} players, {count} rounds: scores moved by {moved:.2%} of the pot", flush=True)
        model.use_fit(players, fitted := fitted._replace(powers=powers, coefficients=coefficients))
    return fitted


def write_fits():
    lines = ["# Written by scripts/fit_prephia.py, for each number of players. See model.py."]
    with ProcessPoolExecutor(len(SIZES)) as pool:
        fits = list(pool.map(fit, SIZES))
    for players, fitted in zip(SIZES, fits, strict=True):
        lines += ["", f"[{players}]", f"doubts = {fitted.doubts}", f"last_doubts = {fitted.last_doubts}"]
        lines += [
            f"powers = {fitted.powers}",
            "coefficients = [",
            *(f"  {stage}," for stage in fitted.coefficients),
            "]",
        ]
    model.FIT_FILE.write_text("\n".join(lines) + "\n", "utf-8")


def paid_share(game, seat, side=None):
    """What the seat won, or would have won on this side."""
    if side is None:
        return game.winnings.get(seat, 0) / game.pot
    hands = {}
    for at, declared in {**game.declared, seat: Side(side)}.items():
        hands[at] = declared, evaluate(game.holes[at], game.seats[at].up, rules=game.rules).best(declared).strength
    return split_pot(game.pot, hands).get(seat, 0) / game.pot


def predictions(game, turns, random):
    """Yield the kind of prediction, the share predicted and the share paid.

    Each seat gives its declaration and one of its offers, and one seat asks `showdown` with nothing but the cards.
    """
    card, asker = random.randrange(4), random.randrange(game.rules.players)
    for view, move in turns:
        declaring = view.phase is Phase.DECLARE
        if declaring or (view.phase is Phase.OFFER and len(view.up) == card):
            yield view.phase.value, advice_for(view).actions[move], paid_share(game, view.seat)
        if declaring and view.seat == asker:
            shown = [opponent.up for opponent in view.opponents]
            advice = showdown(view.hole, view.up, shown, dead=view.dead, rules=view.rules)
            yield "showdown", advice.ev, paid_share(game, view.seat, advice.best)


def sample(players, rounds, seed):
    """Each prediction with the share paid, by its kind and band."""
    random, samples = Random(f"{seed} {players}"), defaultdict(list)
    for _ in range(rounds):
        rules = Rules(players=players, low=random.choice(list(Low)), ante=EVEN_ANTE)
        for kind, predicted, paid in predictions(*self_play(rules, random), random):
            samples[kind, min(int(BANDS * predicted), BANDS - 1)].append((float(predicted), paid))
    return samples


def calibration(*samples):
    """By kind and band: the number of predictions, their mean, the share paid, and its standard error."""
    bands = {}
    for key in sorted({key for one in samples for key in one}):
        predicted, paid = np.array([pair for one in samples for pair in one[key]]).T
        bands[key] = len(paid), predicted.mean(), paid.mean(), (paid - predicted).std() / len(paid) ** 0.5
    return bands


def check(rounds, seed, sizes):
    with ProcessPoolExecutor(len(sizes)) as pool:
        samples = list(pool.map(partial(sample, rounds=rounds // len(sizes), seed=seed), sizes))
    tables = {f"{players} players": [one] for players, one in zip(sizes, samples, strict=True)}
    for title, chosen in {**tables, "All tables": samples}.items():
        print(f"\n{title}: kind, band, predictions, predicted, paid")
        for (kind, band), (count, predicted, paid, error) in calibration(*chosen).items():
            print(f"{kind:9}{band / BANDS:5.0%}{count:8,}{predicted:8.1%}{paid:8.1%} ± {error:.1%}")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("task", choices=["fit", "check"])
    parser.add_argument("--rounds", type=int, default=20_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--players", type=int, nargs="+", choices=SIZES, default=SIZES)
    given = parser.parse_args()
    if given.task == "fit":
        return write_fits()
    check(given.rounds, given.seed, given.players)


if __name__ == "__main__":
    main()
