"""Time each command and public function on fresh random input:  python benchmarks/timings.py [--slow] [WORD ...]

Each case runs in a process of its own, which also gives its peak memory. A command's time includes start-up; a
function's is that of a call once its module is loaded. WORDs choose the cases that contain them all. POSIX only.
"""

import argparse
import os
import random
import subprocess
import sys
import time
from collections.abc import Iterator
from string import Template

from tabulate import tabulate

NAMES = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]
ENOUGH_SECONDS, MOST_RUNS = 1.5, 7

DESIGN = "mississippi design --target 4% --vary quads=21..30"

COMMANDS = [
    "eval $hand7",
    "bench",
    "tables --check",
    "mississippi advise $hand2 --dead $other4",
    "mississippi report --pays $pays",
    "mississippi report --pays $pays --ante $ante --bonus 50",
    "mississippi report --pays $pays --format html",
    "mississippi report --pays $pays --exposed 3,5",
    "mississippi report --pays $pays --strategy points",
    "mississippi report --pays $pays --shared 4",
    "mississippi report --pays $pays --shared 6",
    "mississippi report --pays $pays --shared 10 --samples 1e6",
    "mississippi bonus",
    "mississippi ev --street 3 --pays $pays",
    "mississippi ev --street 5 --pays $pays --format csv",
    "mississippi ev --street 5 --pays $pays",
    "mississippi ev --street 5 --pays $pays --bonus 5 --format csv",
    "mississippi chart --pays $pays --ante $ante",
    "mississippi chart --pays $pays --ante $ante --bonus 50",
    "mississippi compare --pays $pays",
    "mississippi compare --pays $pays --ante 5,10,15,20,25,50,75,99,200,500",
    DESIGN,
    DESIGN + " --vary royal=$royals --vary sf=100..109",
    DESIGN + " --vary royal=$royals --vary sf=100..199",
    "mississippi risk --pays $pays --bankroll 500 --hands 100",
    "mississippi risk --pays $pays --bankroll 5000 --hands 10000",
    "mississippi risk --pays $pays --bankroll 50000 --hands 100000",
    "mississippi risk --pays $pays --ante 495 --bankroll 100000 --hands 10000",
    "mississippi simulate --pays $pays --rounds 1e8",
    "mississippi simulate --pays $pays --rounds 1e9",
    "mississippi play",
    "mulligan advise $hand5",
    "mulligan bonus",
    "mulligan report --cards 3",
    "mulligan report --pays $wins",
    "mulligan report --pays $wins --stand-on AK954",
    "mulligan report --pays $wins --format html",
    "mulligan ev --pays $wins --format csv",
    "mulligan ev --pays $wins",
    "mulligan compare --pays $wins",
    "mulligan risk --pays $wins --bankroll 500 --hands 10000",
    "mulligan simulate --rounds 1e8",
    "mulligan simulate --rounds 1e9",
    "mulligan play",
    "prephia hand --hole $card --up $hand4",
    "prephia advise --hole $card --up $hand2 --offer $offer",
    "prephia advise --hole $card --offer $offer",
    "prephia showdown --hole $card --up $other4 --opponent $hand4",
    "prephia showdown --hole $card --up $other4 $opponents",
    "prephia report --keep-all",
    "prephia report --goal low:8",
    "prephia report --goal high:flush",
    "prephia report",
    "prephia simulate --rounds 100",
    "prephia simulate --rounds 1000",
    "prephia play",
]
SLOW_COMMANDS = ["mississippi report --pays $pays --shared 8", "mississippi report --pays $pays --shared 10"]

CALLS = [
    "evaluate('$hand7')",
    "evaluate_many(hands(10**6))",
    "evaluate_many(hands(10**7))",
    "mississippi.advise('$hand2', dead='$other4')",
    "mississippi.analyze(mississippi.Rules(pays='$pays', ante=$ante)).ev",
    "mississippi.analyze(mississippi.Rules(pays='$pays', ante=$ante, bonus=50)).ev",
    "mississippi.analyze(strategy=mississippi.points).ev",
    "mississippi.analyze_bonus().ev",
    "mississippi.ev_table(5, mississippi.Rules(pays='$pays'))",
    "mississippi.chart(mississippi.Rules(pays='$pays')).cost",
    "mississippi.compare([mississippi.Rules(), mississippi.Rules(pays='$pays')])",
    "mississippi.design({'royal': '$royals', 'quads': '31..40'}, '4%')",
    "mississippi.estimate_shared(shared=10, samples=10**5)",
    "mississippi.risk(mississippi.Rules(pays='$pays'), hands=10**4, bankroll=5000)",
    "mississippi.simulate(rounds=10**7)",
    "mulligan.advise('$hand5')",
    "mulligan.analyze(mulligan.Rules(pays='$wins')).ev",
    "mulligan.analyze_bonus().ev",
    "mulligan.ev_table(mulligan.Rules(pays='$wins'))",
    "mulligan.compare([mulligan.Rules(), mulligan.Rules(pays='$wins')])",
    "mulligan.risk(mulligan.Rules(pays='$wins'), hands=10**4, bankroll=500)",
    "mulligan.simulate(rounds=10**7)",
    "prephia.evaluate('$card', '$hand4')",
    "prephia.advise('$card', '$hand2', offer='$offer')",
    "prephia.advise('$card', offer='$offer')",
    "prephia.showdown('$card', '$other4', ['$hand4'])",
    "prephia.analyze(goal='low:8')",
    "prephia.simulate(rounds=50)",
]

# Runs in the child: the first call warms up, and each later one has an input of its own.
TIME_CALLS = """
import functools, sys, time
from pokercalc import evaluate, mississippi, mulligan, prephia

def evaluate_many(cards):
    from pokercalc import evaluate_many
    return evaluate_many(cards)

@functools.cache
def hands(count):
    from pokercalc.evaluator.bench import random_hands
    return random_hands(count, 7)

times = []
for call in sys.argv[2:]:
    code, start = compile(call, "call", "eval"), time.perf_counter()
    eval(code)
    times.append(time.perf_counter() - start)
    if len(times) > 1 and sum(times) > float(sys.argv[1]):
        break
print(min(times[1:]))
"""


def with_new_input(case: str) -> str:
    cards, royal = random.sample(NAMES, 52), random.randint(250, 1000)
    fours = ["".join(cards[at : at + 4]) for at in range(8, 28, 4)]
    return Template(case).substitute(
        {f"hand{size}": "".join(cards[:size]) for size in (2, 4, 5, 7)},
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


def rows(cases: list[str], words: list[str], is_command: bool) -> Iterator[list[str]]:
    for case in cases:
        if all(word in case for word in words):
            seconds, memory = time_command(case) if is_command else time_call(case)
            shown = Template(case).substitute({name: name.upper() for name in Template(case).get_identifiers()})
            yield [f"`{shown}`", in_units(seconds), f"{memory:.0f}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--slow", action="store_true", help="add the cases that take minutes")
    parser.add_argument("words", nargs="*")
    options = parser.parse_args()
    for heading, cases in ("pokercalc ...", COMMANDS + SLOW_COMMANDS * options.slow), ("Library", CALLS):
        table = list(rows(cases, options.words, cases is not CALLS))
        if table:
            print(
                tabulate(table, [heading, "Time", "Peak MB"], "pipe", colalign=("left", "right", "right")), end="\n\n"
            )


if __name__ == "__main__":
    main()
