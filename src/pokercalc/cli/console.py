"""The terminal as a card table: showing cards and asking for keys."""

import os
import sys
from collections.abc import Iterable, Mapping

import click

from pokercalc.cards import JOKERS, RANKS, SUITS, card_name


class Leave(Exception):
    """The player typed q, pressed Ctrl-C or ended the input."""


def say(text: str = "") -> None:
    click.echo(text, color=False if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb" else None)


def show_cards(cards: Iterable[int | None]) -> str:
    """Show cards in colour, with suit symbols if the terminal has them. None is a card face down."""
    suits = "♣♦♥♠" if sys.stdout.isatty() and sys.stdout.encoding.lower().startswith("utf") else SUITS

    def show(card: int | None) -> str:
        if card is None:
            return "[]"
        if card in JOKERS:
            return click.style(card_name(card), fg="magenta", bold=True)
        rank, suit = divmod(card, 4)
        return click.style(RANKS[rank] + suits[suit], fg="red" if SUITS[suit] in "dh" else None, bold=True)

    return " ".join(map(show, cards))


def read_reply(prompt: str) -> str:
    """Return one line, trimmed and in lower case, or raise Leave."""
    try:
        reply = input(f"{prompt} > ").strip().lower()
    except (EOFError, KeyboardInterrupt):
        say()
        raise Leave from None
    except UnicodeDecodeError:
        reply = "?"
    if not sys.stdin.isatty():
        say(reply)
    if reply in ("q", "quit"):
        raise Leave
    return reply


def menu(choices: Mapping[str, str]) -> str:
    return "  ".join(f"[{key or 'Enter'}] {meaning}" for key, meaning in {**choices, "q": "quit"}.items())


def choose(choices: Mapping[str, str]) -> str:
    """Ask until the player gives one of the keys, or its meaning in full. The key "" is Enter."""
    keys = {meaning.lower(): key for key, meaning in choices.items()} | {key: key for key in choices}
    while (reply := read_reply(menu(choices))) not in keys:
        say(f"{reply!r} is not one of the keys." if reply else "Type one of the keys, then Enter.")
    return keys[reply]
