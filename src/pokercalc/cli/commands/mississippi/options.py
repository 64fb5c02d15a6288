"""Mississippi Stud's own options, and how their values are written."""

import re
from functools import partial

import click

from pokercalc.cli import house
from pokercalc.errors import InputError
from pokercalc.mississippi import Rules

takes_rules = partial(house.takes_rules, Rules)
strategy_option = click.option("--strategy", metavar="optimal|points|chart", help="Default: optimal.")


def numbers(text: str, name: str, example: str) -> list[int]:
    """Read "1,3", "1x 3x" or "3rd,5th"."""
    words = [re.fullmatch(r"(-?[0-9]{1,9})(x|rd|th)?", word) for word in text.lower().replace(",", " ").split()]
    if not all(words):
        raise InputError(f"{name} takes whole numbers such as {example}, not {text!r}")
    return [int(word[1]) for word in words if word]


def pairs(texts: tuple[str, ...], name: str, example: str) -> dict[str, str]:
    """Read each "key=value"."""
    found = {}
    for text in texts:
        pair = re.fullmatch(r"([^=:]+)[=:](.+)", text)
        if not pair:
            raise InputError(f"{name} is written like {example}, not {text!r}")
        if pair[1].strip() in found:
            raise InputError(f"{name} gives {pair[1].strip()} twice")
        found[pair[1].strip()] = pair[2].strip()
    return found
