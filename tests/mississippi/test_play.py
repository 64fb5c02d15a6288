import random
import re

import pytest

from pokercalc import IllegalMoveError
from pokercalc.cards import card_names
from pokercalc.mississippi import Round, Rules
from pokercalc.mississippi.round import CLOSE, close_decisions

from helpers import output, refusal


def play(keys, options="--seed 1"):
    return output(f"mississippi play {options}", "\n".join(keys) + "\n")


def figure(text, label):
    return float(re.sub(r"[$,]", "", re.findall(rf"^{label} +(\S+)$", text, re.MULTILINE)[-1]))


@pytest.fixture
def rigged(monkeypatch):
    return lambda cards: monkeypatch.setattr(Round, "deal", lambda shuffler, rules: Round(cards, rules))


def test_illegal_moves_change_nothing():
    played = Round("AsKs QsJsTs")
    played.play("1x")
    for move in "4x", "0x", "", "check":
        with pytest.raises(IllegalMoveError):
            played.play(move)
    with pytest.raises(IllegalMoveError):
        _ = played.net
    assert (played.bets, card_names(played.cards)) == ((1,), "As Ks Qs")
    played.play("fold")
    assert (len(played.cards), played.net) == (5, -2)
    with pytest.raises(IllegalMoveError):
        played.play("1x")


def test_the_cap_and_bets_on_several_streets(rigged):
    rigged("AsKs QsJsTs")
    text = play(["", "1 3 3"], "--ante 100 --bonus 100")
    assert "capped at $50,000" in text
    assert figure(text, "Bankroll") == 51_000
    assert text.count("Right:") == 3


def test_the_bonus_survives_a_fold_and_stakes_repeat(rigged):
    rigged("7c2d AsKsQs")
    text = play(["b+", "s", "+", "", "f", "", "f"])
    assert text.count("This round: +$485") == 2


def test_the_summary_parts_luck_from_mistakes(rigged):
    rigged("2c2d 9hKs4s")
    text = play(["", "x", "h", "f"], "--ante 100")
    assert "'x' is not one of the keys" in text
    assert "Hint: 3x" in text
    assert figure(text, "Mistakes") == pytest.approx(-100 * (2668 / 1225 + 1), abs=0.005)
    parts = sum(figure(text, label) for label in ("Expected with perfect play", "Mistakes", "Luck"))
    assert parts == pytest.approx(-100, abs=0.011)


def test_the_bankroll_cannot_be_overdrawn(rigged):
    rigged("2c2d 9hKs4s")
    text = play(["ante 20", "", "ante 5", "", "3", "1 1 1", "2"], "--bankroll 15")
    assert text.count("Not possible: that takes") == 3
    assert figure(text, "Bankroll") == 0
    assert "no longer covers" in text


def test_random_keys_never_break_a_session():
    draw = random.Random(4)
    keys = [
        "",
        "",
        "",
        "1",
        "3",
        "f",
        "33",
        "2 2 2",
        "+",
        "-",
        "b+",
        "b-",
        "s",
        "r",
        "h",
        "p",
        "ante 7",
        "b 999",
        "²",
        "s 3",
    ]
    text = play(draw.choices(keys, k=1500), "--seed 4 --bankroll 20000")
    assert figure(text, "Rounds") > 30
    wins = re.findall(r"This round: (\S+)", text)
    assert figure(text, "Bankroll") == 20000 + sum(float(re.sub("[$,]", "", win)) for win in wins)


def test_slow_roll_turns_one_card_at_a_time(rigged):
    rigged("2c2d 9hKs4s")
    text = play(["", "", ""], "--slow-roll")
    assert re.findall(r"You: (.. ..)", text) == ["[] []", "2c []", "2c 2d"]
    assert "void" in text


def test_a_seed_repeats_the_cards():
    assert play(["", "f"]) == play(["", "f"]) != play(["", "f"], "--seed 2")


def test_the_drill_deals_close_decisions():
    questions = close_decisions(random.Random(1), Rules())
    for _ in range(30):
        advice = next(questions)
        assert any(0 < advice.cost(action) <= CLOSE for action in advice.actions)
    assert "of 3." in play(["1", "?", "f", "h", "3"], "--drill --seed 1")


@pytest.mark.parametrize("options", ["--ante 505", "--ante 7", "--bonus 105", "--bankroll 4"])
def test_table_limits_bind_play(options):
    assert "$" in refusal(f"mississippi play {options}")
