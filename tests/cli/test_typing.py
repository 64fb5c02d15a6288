"""Cards, numbers and actions as people type them."""

from fractions import Fraction

import click
import pytest

from pokercalc import CardError, InputError, parse_cards, strength
from pokercalc.cards import card_names, parse_groups
from pokercalc.cli.main import pokercalc
from pokercalc.core.actions import read_action
from pokercalc.core.exact import exact_number, read_whole, yes_or_no

from helpers import refusal, result


@pytest.mark.parametrize("text", ["[As Kd]", "['As', 'Kd']", '("As","Kd")', "[As] [Kd]", "{A♠, K♦}"])
def test_cards_in_brackets(text):
    assert parse_cards(text) == parse_cards("AsKd")


def test_a_look_alike_letter_is_named():
    assert "its 'с' is a cyrillic small letter es" in refusal("eval AсKdQh")


@pytest.mark.parametrize(("short", "cards"), [("AKs", "AhKh"), ("76o", "7c6d"), ("77", "7c7d"), ("10Js", "TdJd")])
def test_hands_as_we_print_them(short, cards):
    assert result(f"mississippi advise {short}")["actions"] == result(f"mississippi advise {cards}")["actions"]


@pytest.mark.parametrize(("line", "cause"), [("AK", "AKs or AKo"), ("AKs --dead 2h", "suits matter"), ("77s", "card")])
def test_a_short_hand_that_leaves_too_much_open(line, cause):
    assert cause in refusal(f"mississippi advise {line}")


def test_jokers_are_taken_only_where_the_deck_has_them():
    assert parse_groups({"the hand": "As Jk", "the dead cards": "joker"}, jokers=2) == [(51, 52), (53,)]
    assert card_names([52, 53]) == "Jk Jk"
    for call in (
        lambda: parse_cards("Jk"),
        lambda: parse_cards("Jk Jk", 1),
        lambda: parse_cards([53], 1),
        lambda: parse_groups({"the hand": "Jk", "the dead cards": "Jk"}, jokers=1),
        lambda: strength("As Ks Jk"),
        lambda: strength([51, 47, 52]),
    ):
        with pytest.raises(CardError):
            call()


@pytest.mark.parametrize(
    ("typed", "action"), [(1, "1x"), ("1", "1x"), ("3X", "3x"), ("bet 3×", "3x"), (" Fold", "fold"), (0, "fold")]
)
def test_actions(typed, action):
    assert read_action(typed, ("fold", "1x", "3x")) == action


@pytest.mark.parametrize("typed", [2, "", True, 1.5, None, "check"])
def test_actions_that_are_not_on_offer(typed):
    with pytest.raises(InputError, match="must be fold, 1x or 3x"):
        read_action(typed, ("fold", "1x", "3x"))


def test_numbers():
    assert [read_whole(text) for text in ("1e6", "1,000,000", "1_000_000")] == [10**6] * 3
    assert exact_number(1.125, "it") == exact_number("1.1250", "it") == exact_number("1.125", "it", small=True)
    assert exact_number("0.125", "it") == Fraction(1, 8)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("risk --hands 10.000", "write 10000 or 10"),
        ("risk --hands 10.9", "whole number"),
        ("report --ante 1.250", "write 1250 or 1.25"),
        ("report --ante 1,5", "must be a number"),
        ("design --target 3% --vary royal=1,500", "ambiguous"),
        ("play --drill --bankroll 500", "no effect"),
        ("play --bankroll 500 --drill", "no effect"),
        ("report --side bonus", "written like bonus=5"),
        ("report --side bonus=5 --bonus 5", "leave one out"),
        ("advise AKs --side-pays bonus=flush=4", "without a stake"),
    ],
)
def test_options_that_are_ambiguous_or_idle(line, cause):
    assert cause in refusal(f"mississippi {line}")


@pytest.mark.parametrize("value", ["no", "", None, 2, [True]])
def test_only_a_truth_value_is_yes_or_no(value):
    with pytest.raises(InputError, match="True or False"):
        yes_or_no(value, "betting")


def every_option(command, context):
    yield from ((command.name, option) for option in command.params)
    for name in command.list_commands(context) if isinstance(command, click.Group) else ():
        yield from every_option(command.get_command(context, name), context)


def test_no_option_reads_numbers_in_a_way_of_its_own():
    options = list(every_option(pokercalc, click.Context(pokercalc)))
    own = click.types.IntParamType | click.types.FloatParamType
    assert len(options) > 200
    assert [(command, option.name) for command, option in options if isinstance(option.type, own)] == []
