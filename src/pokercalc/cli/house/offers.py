"""The options that only some house games have. A game names those that it offers."""

import re
from collections.abc import Sequence
from typing import Any

import click

from pokercalc.cli.house.rules import flag, named_values, takes_rules
from pokercalc.cli.running import Decorator, count, options, scheduler_option, seed_option
from pokercalc.errors import InputError
from pokercalc.house.calls import Calls
from pokercalc.house.rules import HouseRules
from pokercalc.registry import Entry

_OWN_RULES = {
    "ante_pays": ("A/B/...|HAND=PAY", "If the ante has its own table"),
    "blind_pays": ("A/B/...|HAND=PAY", "If the game has a blind"),
    "dealer_stands_on": ("HAND", "Default: 'ace high', or 'king high' with three cards"),
}
_CHOOSERS: dict[str, dict[str, Any]] = {
    "game": {"metavar": "NAME|FILE", "help": "A built-in game (see games) or your own file", "required": True},
    "cards": {"metavar": "3|5|7", "help": "Cards in a hand. Default: 5", "type": count},
}


class Offers:
    """The options of one built-in game, or of a family."""

    def __init__(self, entry: Entry) -> None:
        self._entry, self.family, self.calls = entry, entry.family, Calls(entry.family)
        self.offered = entry.family.offers(entry.variant)
        self._chooser = entry.family.chooser if entry.variant is None else ""

    def options(self, *names: str) -> Decorator:
        """Those that are offered. A name's first word is what must be offered."""
        wanted = ["points" if name == "strategy" and "points" in self.offered else name for name in names]
        return options(*(_OPTIONS[name] for name in wanted if name.split()[0] in self.offered))

    def chooser(self, compared: bool = False) -> Decorator:
        """The option that picks a game of the family, unless the command's name has."""
        if not self._chooser:
            return options()
        terms = dict(_CHOOSERS[self._chooser])
        is_required, terms["help"] = terms.pop("required", False), _ended(terms["help"], compared)

        def read(_context: click.Context, _option: click.Parameter, given: Any) -> Any:
            if is_required and not given:
                raise InputError(
                    f"give --{self._chooser}, with a game file or one of {', '.join(self.family.built_in())}"
                )
            # A lone game is common to all the versions.
            return next(iter(given), None) if compared and len(given) < 2 else given

        return click.option(f"--{self._chooser}", multiple=compared, callback=read, **terms)

    def variant(self, arguments: dict[str, Any]) -> Any:
        """Take the game out of a command's arguments."""
        return arguments.pop(self._chooser, self._entry.variant)

    def rules(self, **arguments: Any) -> HouseRules:
        rules: HouseRules = self.family.rules(self.variant(arguments), **arguments)
        return rules

    def rule_options(self, compared: bool = False) -> dict[str, Decorator]:
        """By argument of the game's `Rules`. If `compared`, each can be repeated, and then comes as a tuple."""
        own = {self._chooser: self.chooser(compared)} if self._chooser else {}
        if "meter" in self.offered:
            own["meter"] = _COMPARED_METERS if compared else _OPTIONS["meter"]
        for name, (metavar, meaning) in _OWN_RULES.items():
            if name in self.offered:
                own[name] = click.option(flag(name), metavar=metavar, multiple=compared, help=_ended(meaning, compared))
        return own

    def takes_rules(self, *unstaked: str) -> Decorator:
        """As `rules.takes_rules`, where "meter" can be among the options that have a use without a stake."""

        def make(**arguments: Any) -> HouseRules:
            rules = self.rules(**arguments)
            if "meter" in arguments and "meter" not in unstaked:
                check_meter_is_used([rules])
            return rules

        return takes_rules(make, *unstaked, **self.rule_options())


def _ended(meaning: str, compared: bool) -> str:
    return meaning + ("; repeat to compare." if compared else ".")


def check_meter_is_used(versions: Sequence[HouseRules]) -> None:
    if not any(side.table.meters for rules in versions for side in rules.sides):
        for name in (side.name for rules in versions for side in rules.offered if side.table.meters):
            raise InputError(f"--meter has no effect without a stake: add --side {name}=DOLLARS")
        raise InputError("--meter has no effect: no side bet here pays a share of a meter")


def _by_meter(name: str, unit: str, example: str, meaning: str, several: bool = False) -> Decorator:
    def read(_context: click.Context, _option: click.Parameter, texts: Sequence[str]) -> object:
        if texts and not any("=" in text for text in texts):
            if len(texts) > 1 and not several:
                raise InputError(f"{name} is given twice: name each of several meters, as in major={example}")
            return texts[0] if len(texts) == 1 else tuple(texts)
        return named_values(texts, name, f"{example}, or for each of several meters major={example}") or None

    return click.option(name, metavar=f"[NAME=]{unit}", multiple=True, callback=read, help=meaning)


def _place(word: str, example: str) -> int:
    """Read "3" or "3rd"."""
    if not re.fullmatch(r"-?[0-9]{1,9}(st|nd|rd|th)?", word.strip().lower()):
        raise InputError(f"--exposed takes places in the deal, written like {example}, not {word!r}")
    return count(word.strip().lower().rstrip("stndrh"))


def _places(_context: click.Context, _option: click.Parameter, texts: Sequence[str]) -> list[int]:
    return [_place(word, "3,5") for text in texts for word in text.replace(",", " ").split()]


def exposed_cards(texts: Sequence[str]) -> dict[int, str] | None:
    """Read "5=Ah", or "4=Kd,5=Ah"."""
    parts = [part.replace(":", "=") for text in texts for part in text.split(",")]
    named = named_values(parts, "--exposed", "5=Ah")
    cards = {_place(word, "5=Ah"): card for word, card in named.items()}
    if len(cards) < len(named):
        raise InputError("--exposed takes one card for each place, written like 5=Ah")
    return cards or None


def bets_in(rules: HouseRules, text: str) -> list[int] | None:
    """Read "1,3", "1x 3x", "check" or the players' words. None unless each is a number of antes or a check."""
    words = " ".join(text.lower().split())
    for action, spoken in sorted(rules.words.items(), key=lambda pair: -len(pair[1])):
        words = re.sub(rf"(?<![^ ,]){re.escape(spoken.lower())}(?![^ ,])", action, words)
    found = [re.fullmatch(r"(-?[0-9]{1,9})x?|check|c", word) for word in words.replace(",", " ").split()]
    return [int(bet[1] or 0) for bet in found if bet] if all(found) else None


_COMPARED_METERS = _by_meter(
    "--meter", "DOLLARS", "100000", "What a meter shows; repeat to compare, or name each of several.", several=True
)
_OPTIONS: dict[str, Decorator] = {
    "meter": _by_meter("--meter", "DOLLARS", "100000", "What a progressive's meter shows; name each of several."),
    "meter terms": options(
        _by_meter("--seed", "DOLLARS", "10000", "What a meter starts from, for the long-run return."),
        _by_meter("--contribution", "SHARE", "20%", "The share of each stake that feeds a meter, such as 20%."),
        click.option("--seats", type=count, metavar="N", help="Count envy at a table of N players."),
    ),
    "strategy": click.option("--strategy", metavar="optimal|chart", help="Default: optimal."),
    "points": click.option(
        "--strategy", metavar="optimal|points|chart", help="Default: optimal. Points is for Mississippi Stud."
    ),
    "stand_on": click.option(
        "--stand-on", metavar="HAND", help="Stand on this or better, such as AK954 or 'ace high'. Default: the best."
    ),
    "bets": click.option(
        "--bets", metavar="1,3", help="The earlier bets, in antes; 0 is a check. Default: those of best play."
    ),
    "dead": click.option("--dead", metavar="CARDS", multiple=True, help="Cards known to be out of the deck."),
    "exposed": click.option(
        "--exposed",
        metavar="3,4,5",
        multiple=True,
        callback=_places,
        help="Community cards known from the start, by place in the deal, hole cards first.",
    ),
    "exposed cards": click.option(
        "--exposed", metavar="PLACE=CARD", multiple=True, help="A community card known in advance: 5=Ah."
    ),
    "shared": options(
        click.option("--shared", type=count, metavar="N", default=0, help="The player sees N others' cards, up to 10."),
        click.option("--samples", type=count, metavar="N", help="With --shared: estimate it from N samples."),
        seed_option,
    ),
    "scheduler": scheduler_option,
    "street": click.option(
        "--street", type=count, metavar="N", required=True, help="By its next card: 3 is the bet on two cards."
    ),
    "by_ranks": click.option("--by-ranks", is_flag=True, help="One row for each strength, averaged over the suits."),
}
