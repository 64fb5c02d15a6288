import random
import re

import pytest

from pokercalc import IllegalMoveError, InputError, stud
from pokercalc.cards import card_names
from pokercalc.house.round import CLOSE
from pokercalc.mississippi import Round, Rules

from helpers import GAME_FILES, drilled, output, refusal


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
    for move in "4x", True, "", "check":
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
    questions = drilled(Rules(), 1)
    for _ in range(30):
        advice = next(questions)
        assert any(0 < advice.cost(action) <= CLOSE for action in advice.actions)
    assert "of 3." in play(["1", "?", "f", "h", "3"], "--drill --seed 1")


def test_the_drill_gives_the_total_cost_of_mistakes_and_their_average():
    assert "0 of 3. Mistakes cost $10.53 in all, $3.51 each on average." in play(["f"] * 3, "--drill --seed 1")


@pytest.mark.parametrize("options", ["--ante 505", "--ante 7", "--bonus 105", "--bankroll 4"])
def test_table_limits_bind_play(options):
    assert "$" in refusal(f"mississippi play {options}")


@pytest.mark.parametrize("move", [1, "1", "1x", " 1X ", "Let it  ride"])
def test_a_move_as_people_type_it(move):
    played = Round("AsKsQs JsTs", stud.Rules("let-it-ride"))
    played.play(move)
    assert played.bets == (1,)


def test_let_it_ride_is_played_in_its_own_words(rigged):
    rigged("TsTd4c 9h2s Th")
    text = output("stud play --game let-it-ride --side six-card=5", "\nh\npull back\n1\n")
    assert "\nFirst bet   You:" in text
    assert "Hint: let it ride" in text
    assert "let it ride was best, and pull back costs" in text
    assert text.count("Extra: []") == 2
    assert "The six-card pays 7 to 1 on $5" in text
    assert figure(text, "Bankroll") == 1000 + 10 + 35


def test_a_blind_is_staked_and_one_raise_ends_the_betting(rigged):
    rigged("AsAdAc 9h2s4d")
    text = output("stud play --game raise-it-up", "\n3 1\n3\n")
    assert "Wagered: $5 + $5" in text
    assert "Not possible" in text
    assert figure(text, "Bankroll") == 1000 + 5 + 5 + 3 * 15


def test_a_joker_is_dealt_and_paid(rigged):
    rigged("Jk Ks QsJsTs")
    text = output(f"stud play --game {GAME_FILES / 'joker.toml'}", "\n334\n")
    assert "You: Jk Ks" in text
    assert "pays 100 to 1 on $55: Wild royal" in text


def test_a_progressive_is_offered_once_it_has_a_meter(rigged):
    rigged("AsKs QsJsTs")
    assert "needs its meter" in play(["progressive+"])
    assert figure(play(["progressive+", "", "Fold"], "--meter 250000"), "Bankroll") == 1000 - 5 - 1 + 250_000


def test_a_bet_that_cannot_be_avoided_is_set_aside_with_the_bet_before_it(rigged, tmp_path):
    streets = "street = [{ bets = [1, 3], turn = 2 }, { bets = [2], fold = false }]"
    (tmp_path / "game.toml").write_text(f'format = 1\nextends = "mississippi"\n{streets}', "utf-8")
    rigged("2c2d 9hKs4s")
    text = output(f"stud play --game {tmp_path / 'game.toml'} --bankroll 25", "\n3\n1\n")
    assert "that takes $25, and you have $20" in text
    assert figure(text, "Bankroll") == 5


def test_a_game_with_no_choice_has_no_drill(monkeypatch):
    monkeypatch.setattr("pokercalc.house.round._LONGEST_SEARCH", 50)
    rules = stud.Rules('format = 1\nextends = "big-raise"\nstreet = [{ bets = [1], fold = false, turn = 2 }]')
    with pytest.raises(InputError, match="no decision"):
        next(drilled(rules, 1))


def test_a_side_bet_may_be_named_like_a_short_key(tmp_path):
    game = 'format = 1\nextends = "big-raise"\nside.b = { cards = "hole", pays.pair = 1 }'
    (tmp_path / "game.toml").write_text(game, "utf-8")
    assert "B $10" in output(f"stud play --game {tmp_path / 'game.toml'}", "b 10\nq\n")
