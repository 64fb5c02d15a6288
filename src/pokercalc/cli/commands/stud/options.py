"""What the `stud` and `mississippi` commands differ in, and the options that they share."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import click

from pokercalc import stud
from pokercalc.cli import house
from pokercalc.cli.running import count, options
from pokercalc.errors import InputError
from pokercalc.stud import Game, Rules

Decorator = Callable[[Any], Any]


@dataclass(frozen=True)
class CommandSet:
    """One name for the stud commands."""

    name: str
    game: str | None
    """The one game that it deals, or None if --game says."""
    examples: Mapping[str, Sequence[str]]
    """For each command, the arguments that its help shows."""

    def command(self, function: Callable[..., Any]) -> click.Command:
        name = function.__name__
        lines = [f"  pokercalc {self.name} {name} {arguments}".rstrip() for arguments in self.examples[name]]
        examples = "\n".join(["\b", "Examples:" if len(lines) > 1 else "Example:", *lines])
        return click.command(name, help=f"{function.__doc__}\n\n{examples}")(function)

    def rules(self, **arguments: Any) -> Rules:
        return Rules(arguments.pop("game", self.game), **arguments)

    def own_options(self, compared: bool = False) -> dict[str, Decorator]:
        """If `compared`, each can be repeated, and its values then come as a tuple."""
        meter = _compared_meters if compared else meter_option
        if self.game:
            return {"meter": meter}
        return {
            "game": game_option(compared),
            "meter": meter,
            "ante_pays": _pays_option("--ante-pays", "If the ante has its own table", compared),
            "blind_pays": _pays_option("--blind-pays", "If the game has a blind", compared),
        }

    def takes_rules(self, *unstaked: str) -> Decorator:
        """As `house.takes_rules`, where "meter" can be among the options that have a use without a stake."""

        def make(**arguments: Any) -> Rules:
            rules = self.rules(**arguments)
            if "meter" in arguments and "meter" not in unstaked:
                check_meter_is_used([rules])
            return rules

        return house.takes_rules(make, *unstaked, **self.own_options())


def check_meter_is_used(versions: Sequence[Rules]) -> None:
    if not any(side.table.meters for rules in versions for side in rules.sides):
        for name in (side.name for rules in versions for side in rules.offered if side.table.meters):
            raise InputError(f"--meter has no effect without a stake: add --side {name}=DOLLARS")
        raise InputError("--meter has no effect: no side bet here pays a share of a meter")


def game_option(several: bool = False) -> Decorator:
    def needed(_context: click.Context, _option: click.Parameter, games: Any) -> Any:
        if not games:
            raise InputError(f"give --game, with a game file or one of {', '.join(stud.built_in_games())}")
        # A lone game is common to all the versions.
        return games[0] if several and len(games) == 1 else games

    meaning = "A built-in game (see games) or your own file" + ("; repeat to compare." if several else ".")
    return click.option("--game", metavar="NAME|FILE", multiple=several, callback=needed, help=meaning)


def _pays_option(flag: str, meaning: str, several: bool) -> Decorator:
    ending = "; repeat to compare." if several else "."
    return click.option(flag, metavar="A/B/...|HAND=PAY", multiple=several, help=meaning + ending)


def by_meter_option(flag: str, unit: str, example: str, meaning: str, several: bool = False) -> Decorator:
    def read(_context: click.Context, _option: click.Parameter, texts: Sequence[str]) -> object:
        if texts and not any("=" in text for text in texts):
            if len(texts) > 1 and not several:
                raise InputError(f"{flag} is given twice: name each of several meters, as in major={example}")
            return texts[0] if len(texts) == 1 else tuple(texts)
        return house.named_values(texts, flag, f"{example}, or for each of several meters major={example}") or None

    return click.option(flag, metavar=f"[NAME=]{unit}", multiple=True, callback=read, help=meaning)


meter_option = by_meter_option(
    "--meter", "DOLLARS", "100000", "What a progressive's meter shows; name each of several."
)
_compared_meters = by_meter_option(
    "--meter", "DOLLARS", "100000", "What a meter shows; repeat to compare, or name each of several.", several=True
)
strategy_option = click.option(
    "--strategy", metavar="optimal|points|chart", help="Default: optimal. Points is for Mississippi Stud."
)


def place(word: str, example: str) -> int:
    """Read "3" or "3rd"."""
    if not re.fullmatch(r"-?[0-9]{1,9}(st|nd|rd|th)?", word.strip().lower()):
        raise InputError(f"--exposed takes places in the deal, written like {example}, not {word!r}")
    return count(word.strip().lower().rstrip("stndrh"))


def _places(_context: click.Context, _option: click.Parameter, texts: Sequence[str]) -> list[int]:
    return [place(word, "3,5") for text in texts for word in text.replace(",", " ").split()]


seen_options = options(
    click.option(
        "--exposed",
        metavar="3,4,5",
        multiple=True,
        callback=_places,
        help="Community cards known from the start, by place in the deal, hole cards first.",
    ),
    house.dead_option,
)


def exposed_cards(texts: Sequence[str]) -> dict[int, str]:
    """Read "5=Ah", or "4=Kd,5=Ah"."""
    parts = [part.replace(":", "=") for text in texts for part in text.split(",")]
    named = house.named_values(parts, "--exposed", "5=Ah")
    cards = {place(word, "5=Ah"): card for word, card in named.items()}
    if len(cards) < len(named):
        raise InputError("--exposed takes one card for each place, written like 5=Ah")
    return cards


def bets_in(game: Game, text: str) -> list[int] | None:
    """Read "1,3", "1x 3x", "check" or the players' words. None unless each is a number of antes or a check."""
    words = " ".join(text.lower().split())
    for action, spoken in sorted(game.words, key=lambda pair: -len(pair[1])):
        words = re.sub(rf"(?<![^ ,]){re.escape(spoken.lower())}(?![^ ,])", action, words)
    found = [re.fullmatch(r"(-?[0-9]{1,9})x?|check|c", word) for word in words.replace(",", " ").split()]
    return [int(bet[1] or 0) for bet in found if bet] if all(found) else None
