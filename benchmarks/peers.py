"""Time pokercalc and the evaluators on PyPI on the same hands, in one run, and print a Markdown table.

pip install -e ".[peers]" && python benchmarks/peers.py
"""

import platform
import sys
import timeit
from collections.abc import Callable
from dataclasses import dataclass
from importlib.metadata import version
from itertools import pairwise
from typing import Any

import eval7
import holdem_hand_evaluator
import phevaluator
import pkrbot
import treys
from tabulate import tabulate

import pokercalc
from pokercalc.cards import DECK, card_name
from pokercalc.evaluator.bench import cpu_name, random_hands

HANDS = 20_000
REPEATS = 15
SIZES = (5, 7)
NAMES = [card_name(code) for code in DECK]


@dataclass(frozen=True)
class Call:
    """One way to call an evaluator. It is timed as source text, since a wrapper would cost more than some calls."""

    function: Callable[..., int]
    prepare: Callable[[list[int]], Any]
    """Makes the argument from card codes, before the timing."""
    source: str = "function(hand)"
    card: Callable[[str], Any] | None = None


def text(hand: list[int]) -> str:
    return "".join(names(hand))


def names(hand: list[int]) -> list[str]:
    return [NAMES[code] for code in hand]


def objects(card: Callable[[str], Any]) -> Callable[[list[int]], list[Any]]:
    deck = [card(name) for name in NAMES]
    return lambda hand: [deck[code] for code in hand]


def with_card_objects(function: Callable[..., int], card: Callable[[str], Any], more: str = "") -> tuple[Call, Call]:
    return (
        Call(function, names, f"function(list(map(card, hand)){more})", card),
        Call(function, objects(card), f"function(hand{more})"),
    )


def evaluators(size: int) -> dict[str, tuple[Call, Call | None]]:
    """Each package's call from text, and from its own form of cards."""
    return {
        "pokercalc": (Call(pokercalc.strength, text), Call(pokercalc.strength, list)),
        "pkrbot": with_card_objects(pkrbot.evaluate, pkrbot.Card),
        "holdem-hand-evaluator": (Call(holdem_hand_evaluator.evaluate_hand, text), None),
        "phevaluator": (
            Call(phevaluator.evaluate_cards, names, "function(*hand)"),
            Call(getattr(phevaluator, f"evaluate_{size}cards"), tuple, "function(*hand)"),
        ),
        "eval7": with_card_objects(eval7.evaluate, eval7.Card),
        "treys": with_card_objects(treys.Evaluator().evaluate, treys.Card.new, ", []"),
    }


def ranks_alike(values: list[int], strengths: list[int]) -> bool:
    """Whether two scales put hands in the same order, ties included. Some scales run downward."""
    steps = list(pairwise(sorted(set(zip(strengths, values, strict=True)))))
    rising, falling = all(a[1] < b[1] for a, b in steps), all(a[1] > b[1] for a, b in steps)
    return (rising or falling) and all(a[0] != b[0] for a, b in steps)


def nanoseconds(package: str, call: Call | None, hands: list[list[int]]) -> str:
    if call is None:
        return ""
    scope = {"function": call.function, "card": call.card, "hands": list(map(call.prepare, hands))}
    if not ranks_alike(eval(f"[{call.source} for hand in hands]", scope), list(map(pokercalc.strength, hands))):
        sys.exit(f"{package} and pokercalc rank these hands differently")
    seconds = min(timeit.repeat(f"for hand in hands: {call.source}", globals=scope, number=1, repeat=REPEATS))
    return f"{1e9 * seconds / len(hands):,.0f}"


def main() -> None:
    dealt = {size: random_hands(HANDS, size).tolist() for size in SIZES}
    calls = {size: evaluators(size) for size in SIZES}
    rows = [
        [
            package if package == "pokercalc" else f"{package} {version(package)}",
            *(nanoseconds(package, calls[size][package][form], dealt[size]) for form in (0, 1) for size in SIZES),
        ]
        for package in calls[5]
    ]
    headings = ["ns a call", *(f"{form}, {size} cards" for form in ("Text", "Codes") for size in SIZES)]
    print(f"{cpu_name()}, Python {platform.python_version()}\n")
    print(tabulate(rows, headings, "pipe", colalign=["left", *["right"] * 4], disable_numparse=True))


if __name__ == "__main__":
    main()
