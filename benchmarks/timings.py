"""Time each command and public function on fresh random input:  python benchmarks/timings.py [--slow] [WORD ...]

Each case runs in a process of its own, which also gives its peak memory. A command's time includes start-up; a
function's is that of a call once its module is loaded. WORDs choose the cases that contain them all. POSIX only.
"""

import argparse
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from string import Template

from pokercalc import mississippi, stud
from pokercalc.cards import card_names

NAMES = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]
ENOUGH_SECONDS, MOST_RUNS = 1.0, 7

# Each runs for every built-in stud game, with a new pay for four of a kind and a new ante under a cap.
STUD_COMMANDS = [
    "advise $hole",
    "report",
    "report --exposed $last",
    "report --seats 6",
    "report --shared 2 --samples 1e5",
    "report -o $folder/sheet.xlsx",
    "report -o $folder/sheet.pdf",
    "ev --street $last --format csv",
    "chart",
    "compare --pays flush=$flush",
    "design --target 4% --vary royal=$royals --vary sf=$ten",
    "risk --bankroll 20000 --hands 1000",
    "risk --bankroll 50000 --hands 10000",
    "simulate --rounds 1e8",
    "play --bankroll 10000",
]

DESIGN = "mississippi design --target 4% --vary quads=41..50 --vary royal=$royals"
SEVEN = "--cards 7 --pays 50/20/5/2/1 --dealer-stands-on pair"

COMMANDS = [
    "eval $hand7",
    "bench",
    "mississippi report --pays $pays",
    "mississippi report --table $table",
    "mississippi report --pays $pays --ante $ante --bonus 50 --side progressive=1 --meter 200000",
    "mississippi report --pays $pays --format html",
    "mississippi report --pays $pays --strategy points",
    "mississippi report --pays $pays --shared 4",
    "mississippi report --pays $pays --shared 6 --dead $card",
    "mississippi ev --street 5 --pays $pays --bonus 5 --format csv",
    "mississippi chart --pays $pays --ante $ante --bonus 50",
    "mississippi compare --bonus 5 --ante $antes26",
    DESIGN + " --vary sf=100..199",
    DESIGN + " --vary sf=100..199 --vary straight=4..5 --vary flush=5..9",
    "mississippi risk --pays $pays --bankroll 50000 --hands 100000",
    "mississippi risk --pays $pays --ante 495 --bankroll 100000 --hands 10000",
    "mississippi risk --pays $pays --bonus 5.01 --bankroll 500 --hands 500",
    "mississippi simulate --pays $pays --rounds 1e9",
    "mississippi audit $log_100000",
    "stud side six-card --game let-it-ride",
    "mulligan advise $hand5",
    "mulligan bonus",
    "mulligan report --cards 3",
    "mulligan report --pays $wins",
    "mulligan report --pays $wins --seats 4",
    "mulligan report --pays $wins -o $folder/sheet.pdf",
    "mulligan ev --pays $wins --format csv",
    "mulligan compare --pays $wins",
    "mulligan design --target 3% --vary quads=5..24 --vary royal=$royals",
    "mulligan risk --pays $wins --bankroll 500 --hands 10000",
    "mulligan simulate --rounds 1e8",
    "mulligan play",
    f"mulligan advise $hand7 {SEVEN}",
    "prephia hand --hole $card --up $hand4",
    "prephia advise --hole $card --up $hand2 --offer $offer",
    "prephia advise --hole $card --offer $offer",
    "prephia showdown --hole $card --up $other4 --opponent $hand4",
    "prephia showdown --hole $card --up $other4 $opponents",
    "prephia endgame --up $other4 --opponent $hand4 --pot 10",
    "prephia report --goal high:flush",
    "prephia report",
    "prephia simulate --rounds 1000",
    "prephia play",
]
SLOW_COMMANDS = [
    "mississippi report --pays $pays --shared 10",
    "mississippi audit $log_1000000",
    f"mulligan report {SEVEN} --stand-on 88432",
]

CALLS = [
    "evaluate('$hand7')",
    "evaluate_many(hands(10**7, 7))",
    "mississippi.advise('$hand2', dead='$other4')",
    "mississippi.advise_many(hands(10**7, 4)).best",
    "mississippi.analyze(mississippi.Rules(pays='$pays', ante=$ante)).ev",
    "mississippi.analyze(mississippi.Rules(pays='$pays', ante=$ante, bonus=50)).ev",
    "mississippi.analyze(strategy=mississippi.points).ev",
    "mississippi.analyze_bonus().ev",
    "mississippi.ev_table(5, mississippi.Rules(pays='$pays'))",
    "mississippi.chart(mississippi.Rules(pays='$pays')).cost",
    "mississippi.compare([mississippi.Rules(), mississippi.Rules(pays='$pays')])",
    "mississippi.design({'royal': '$royals', 'quads': '41..50'}, '4%')",
    "mississippi.estimate_shared(shared=10, samples=10**5)",
    "mississippi.risk(mississippi.Rules(pays='$pays'), hands=10**4, bankroll=5000)",
    "mississippi.simulate(rounds=10**7)",
    *(f"stud.analyze(stud.Rules('{game}', ante=$ante, max_payout=30000)).ev" for game in stud.built_in_games()),
    "mulligan.advise('$hand5')",
    "mulligan.advise_many(hands(10**6, 5)).best",
    "mulligan.analyze(mulligan.Rules(pays='$wins')).ev",
    "mulligan.simulate(rounds=10**7)",
    "prephia.evaluate('$card', '$hand4')",
    "prephia.advise('$card', '$hand2', offer='$offer')",
    "prephia.showdown('$card', '$other4', ['$hand4'])",
    "prephia.analyze(goal='low:8')",
]

# Runs in the child: the first call warms up, and each later one has an input of its own.
TIME_CALLS = """
import functools, sys, time
from pokercalc import evaluate, mississippi, mulligan, prephia, stud

def evaluate_many(cards):
    from pokercalc import evaluate_many
    return evaluate_many(cards)

@functools.cache
def hands(count, size):
    from pokercalc.evaluator.bench import random_hands
    return random_hands(count, max(size, 5))[:, :size].copy()

times = []
for call in sys.argv[2:]:
    code, start = compile(call, "call", "eval"), time.perf_counter()
    eval(code)
    times.append(time.perf_counter() - start)
    if len(times) > 1 and sum(times) > float(sys.argv[1]):
        break
print(min(times[1:]))
"""


FOLDER = tempfile.TemporaryDirectory()


@cache
def log_file(rounds: int) -> Path:
    """Rounds of Mississippi Stud by a player who makes a tenth of the decisions at random."""
    path = Path(FOLDER.name, f"{rounds}.csv")
    # A line at a time, since a child's peak memory is never less than this process's.
    with path.open("w", encoding="utf-8") as log:
        print("cards,bets,ante", file=log)
        for _ in range(min(rounds, 100_000)):
            deal, bets = random.sample(range(52), 5), []
            while len(bets) < 3 and 0 not in bets:
                best = ("fold", "1x", "2x", "3x").index(mississippi.advise(deal[: 2 + len(bets)], bets).best)
                bets.append(random.randrange(4) if random.random() < 0.1 else best)
            line = f"{card_names(deal)},{' '.join(map(str, bets))},{random.choice([5, 10, 25, 100])}\n"
            log.write(line * max(rounds // 100_000, 1))
    return path


@cache
def table_file() -> Path:
    path = Path(FOLDER.name, "table.txt")
    mississippi.Rules().sheet.save(path)
    return path


def for_game(case: str, name: str) -> str:
    game = stud.load_game(name)
    now = {row.hand: row.pay for row in game.sheet.main.rows}
    quads, straight_flush = now["Four of a kind"], now["Straight flush"]
    own = {
        "hole": "".join(random.sample(NAMES, game.hole)),
        "last": game.seen[-1] + 1,
        "flush": now["Flush"] - 1,
        "ten": f"{straight_flush}..{straight_flush + 9}",
    }
    pays = "" if case.startswith("compare") else f" --pays quads={quads + random.randint(0, 5)}"
    return Template(f"stud {case} --game {name} --ante $stake --max-payout 50000{pays}").safe_substitute(own)


def with_new_input(case: str) -> str:
    cards, royal = random.sample(NAMES, 52), random.randint(250, 1000)
    fours = ["".join(cards[at : at + 4]) for at in range(8, 28, 4)]
    return Template(case).substitute(
        {f"hand{size}": "".join(cards[:size]) for size in (2, 4, 5, 7)},
        **{name: log_file(int(name[4:])) for name in Template(case).get_identifiers() if name.startswith("log_")},
        folder=FOLDER.name,
        table=table_file(),
        stake=random.choice([10, 20, 25, 50, 100]),
        antes26=",".join(map(str, random.sample(range(5, 100), 26))),
        other4=fours[0],
        opponents=" ".join(f"--opponent {up}" for up in fours[1:]),
        card=cards[-1],
        offer=cards[-2],
        ante=random.randrange(30, 500, 5),
        royals=f"{royal}..{royal + 99}",
        pays=f"{royal}/{random.randint(50, 200)}/{random.randint(25, 45)}/10/6/{random.randint(4, 6)}/3/2/1",
        wins=f"{random.randint(80, 500)}/50/{random.randint(8, 25)}/3/1",
    )


def run(arguments: list[str]) -> tuple[float, float, bytes]:
    """Seconds, peak memory in MB, and the end of the output."""
    start, last = time.perf_counter(), b""
    with subprocess.Popen([sys.executable, *arguments], stdin=subprocess.DEVNULL, stdout=subprocess.PIPE) as child:
        assert child.stdout
        while block := child.stdout.read(1 << 16):
            last = block
        _, status, usage = os.wait4(child.pid, 0)
    if status:
        sys.exit(f"failed: {' '.join(arguments)}")
    return time.perf_counter() - start, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10), last


def time_command(case: str) -> tuple[float, float]:
    runs: list[tuple[float, float]] = []
    while len(runs) < MOST_RUNS and sum(seconds for seconds, _ in runs) < ENOUGH_SECONDS:
        runs.append(run(["-m", "pokercalc", *with_new_input(case).split()])[:2])
    return min(seconds for seconds, _ in runs), max(memory for _, memory in runs)


def time_call(case: str) -> tuple[float, float]:
    calls = [with_new_input(case) for _ in range(3 * MOST_RUNS)]
    _, memory, printed = run(["-c", TIME_CALLS, str(ENOUGH_SECONDS), *calls])
    return float(printed), memory


def in_units(seconds: float) -> str:
    unit, scale = ("µs", 1e6) if seconds < 1e-3 else ("ms", 1e3) if seconds < 1 else ("s", 1)
    return f"{float(f'{seconds * scale:.2g}'):g} {unit}"


def shown(case: str) -> str:
    names = {name: name.upper() for name in Template(case).get_identifiers()}
    return f"`{Template(case).substitute(names).replace('FOLDER/', '')}`"


def print_table(headings: list[str], rows: Iterable[list[str]]) -> None:
    """As Markdown, a row at a time."""
    for at, row in enumerate(rows):
        if not at:
            print(f"\n| {' | '.join(headings)} |\n|---|{'--:|' * (len(headings) - 1)}")
        print(f"| {' | '.join(row)} |", flush=True)


def across_games(case: str) -> list[str]:
    timings = [time_command(for_game(case, name)) for name in stud.built_in_games()]
    return [shown(case), *(in_units(seconds) for seconds, _ in timings), f"{max(memory for _, memory in timings):.0f}"]


def alone(case: str, timing: tuple[float, float]) -> list[str]:
    return [shown(case), in_units(timing[0]), f"{timing[1]:.0f}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--slow", action="store_true", help="add the cases that take the longest")
    parser.add_argument("words", nargs="*")
    options = parser.parse_args()

    def chosen(cases: list[str], prefix: str = "") -> list[str]:
        return [case for case in cases if all(word in prefix + case for word in options.words)]

    commands = chosen(COMMANDS + SLOW_COMMANDS if options.slow else COMMANDS)
    games = [f"`{name}`" for name in stud.built_in_games()]
    print_table(["pokercalc stud ...", *games, "Peak MB"], map(across_games, chosen(STUD_COMMANDS, "stud ")))
    print_table(["pokercalc ...", "Time", "Peak MB"], (alone(case, time_command(case)) for case in commands))
    print_table(["Call", "Time", "Peak MB"], (alone(case, time_call(case)) for case in chosen(CALLS)))


if __name__ == "__main__":
    main()
