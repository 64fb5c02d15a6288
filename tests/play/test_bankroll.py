"""The coach plays within the money that the player has for the round."""

import random
import re
from fractions import Fraction

import pytest
from stud_games import others, random_game, seeds, small_deck

from pokercalc import IllegalMoveError, InputError, mulligan, stud
from pokercalc.play.session import Session
from pokercalc.stud.counts.sweeps import best_ev
from pokercalc.stud.kernels._tree import TreeTooLargeError
from pokercalc.stud.trees.setting import Setting, setting_of

from helpers import host_of, output
from oracles import stud as oracle


def short_of_money(draw):
    """A random game and its oracle, with money for anything from the least that a round can take to the most."""
    drawn = random_game(draw)
    naive = drawn.oracle()
    top = 1 + ("blind" in naive.file) + sum(max(street["bets"]) for street in naive.streets)
    covered = []
    for naive.most_wagered in range(top + 1):
        covered += [naive.most_wagered] if naive.can_finish(()) else []
    naive.most_wagered = draw.choice(covered)
    assert host_of(drawn.rules.replace(ante=5, sides={})).least_bankroll == 5 * covered[0]
    return drawn, naive


@pytest.mark.parametrize("seed", seeds(40, 400))
def test_advice_at_every_street(seed):
    draw = random.Random(6000 + seed)
    drawn, naive = short_of_money(draw)
    rules = drawn.rules
    deck = small_deck(draw, naive.dealt + (2 if naive.dealt - naive.hole < 4 else 1), drawn.wild_cards)
    played = stud.Round(deal := tuple(draw.sample(deck, naive.dealt)), rules)
    while not played.over:
        advice = stud.advise(
            played.cards, played.bets, dead=others(deck, rules), rules=rules, most_wagered=naive.most_wagered
        )
        assert advice.actions == naive.advice(deck, deal, played.bets), drawn.text
        played.play(draw.choice([move for move in advice.actions if move != "fold"] or ["fold"]))


@pytest.mark.parametrize("seed", seeds(8, 100))
def test_the_expectation_of_a_round(seed):
    draw = random.Random(7000 + seed)
    drawn, naive = short_of_money(draw)
    deck = small_deck(draw, 7, drawn.wild_cards)
    setting = setting_of(drawn.rules, dead=others(deck, drawn.rules))
    assert best_ev(setting, naive.most_wagered) == oracle.total(naive.whole(deck)), drawn.text


def test_a_game_too_large_to_solve_at_once_has_the_same_expectation(monkeypatch):
    def too_large(setting):
        raise TreeTooLargeError

    setting = setting_of(stud.Rules(bonus=5))
    whole = best_ev(setting, 6)
    monkeypatch.setattr(Setting, "tree", too_large)
    assert best_ev(setting, 6) == whole


@pytest.mark.parametrize("seed", seeds(10, 60))
def test_a_session_offers_and_judges_just_the_moves_that_its_money_covers(seed):
    draw = random.Random(8000 + seed)
    drawn = random_game(draw, sizes=[5], sides=False)
    host, naive = host_of(drawn.rules.replace(ante=10)), drawn.oracle()
    session = Session(host, host.opening_stake + draw.randrange(60), seed)
    while session.ledger.rounds < 5 and host.opening_stake <= session.ledger.bankroll:
        naive.most_wagered = session.ledger.bankroll // 10
        session.deal()
        while session.in_round:
            assert session.moves == tuple(session.advice().actions) == tuple(naive.choices(host.round.bets))
            session.play(draw.choice(session.moves))
        assert session.ledger.bankroll >= 0


def test_aces_are_bet_so_that_the_money_lasts():
    text = output("mississippi play --ante 250 --seed 86", "\nh\n1 1 1\n")
    assert "Your bankroll covers $1,000 on the main game" in text
    assert "This round: +$1,000" in text
    only_1x = 'format = 1\nextends = "mississippi"\nstreet = [{ bets = [1] }, { bets = [1] }, { bets = [1] }]'
    rules = stud.Rules(only_1x, ante=250)
    aces, expected = 250 * stud.advise("AhAd", rules=rules).ev, 250 * stud.analyze(rules).ev
    assert f"Hint: 1x. The round's average result: fold -$250.00, 1x +${float(aces):,.2f}, 2x -$750.00," in text
    assert re.search(rf"Expected with perfect play +-\${float(-expected):.2f}\nMistakes +\$0.00\n", text)


def test_a_bet_that_empties_the_bankroll_is_the_mistake():
    session = Session(host_of(stud.Rules(ante=250)), 1000, seed=86)
    session.deal()
    worths = session.advice().actions
    raised, folded = session.play("3x")
    assert (raised.verdict.best, raised.verdict.cost) == ("1x", 250 * worths["1x"] + 1000)
    assert (folded.move, folded.forced, folded.verdict) == ("fold", True, None)
    assert session.ledger.history[-1][:2] == (0, 2000)


def test_bets_placed_ahead_are_judged_and_refused_by_the_same_money():
    session = Session(host_of(stud.Rules(ante=250)), 1250, seed=86)
    session.deal()
    with pytest.raises(IllegalMoveError, match=r"that takes \$1,250, and you have \$1,000"):
        session.play("1x", "1x", "3x")
    assert [turn.verdict.cost for turn in session.play("1x", "2x", "1x")] == [0, 0, 0]


@pytest.mark.parametrize(("bankroll", "bets"), [(44, [1, 2]), (45, [1, 2, 3]), (55, [1, 2, 3, 4])])
def test_side_stakes_come_out_of_the_money(bankroll, bets):
    game = 'format = 1\nextends = "big-raise"\nside.own = { cards = "hole", pays.pair = 1 }\n'
    session = Session(host_of(stud.Rules(game, ante=10, sides={"own": 5})), bankroll, seed=1)
    session.deal()
    smaller = stud.Rules(f"{game}street = [{{ bets = {bets}, turn = 2 }}]", ante=10, sides={"own": 5})
    assert session.advice().actions == stud.advise(session.host.round.cards, rules=smaller).actions
    session.play("fold")
    assert session.ledger.expected == 10 * stud.analyze(smaller).ev


def test_the_last_raise_frees_the_money_for_a_later_bet():
    streets = "street = [{ bets = [0, 1] }, { bets = [3], fold = false }]"
    session = Session(host_of(stud.Rules(f'format = 1\nextends = "big-raise"\nraises = 1\n{streets}')), 10, 1)
    session.deal()
    assert session.moves == tuple(session.advice().actions) == ("fold", "1x")


def test_advice_within_the_money_assumes_earlier_bets_within_it_and_refuses_others():
    assert stud.advise("AhAd2d", most_wagered=4).bets == (1,)
    with pytest.raises(InputError, match="takes at least 4 antes, and the most wager is 3"):
        stud.advise("AhAd2d", [3], most_wagered=3)
    with pytest.raises(InputError, match="the most wager must be"):
        stud.advise("AhAd", most_wagered=0)


@pytest.mark.parametrize("bankroll", [5, 9])
def test_a_player_who_cannot_pay_for_a_mulligan_is_expected_to_stand(bankroll):
    rules = mulligan.Rules(cards=3)
    session = Session(host_of(rules), bankroll, seed=3)
    (turn,) = session.deal()
    assert mulligan.advise(turn.before.cards[: rules.cards], rules=rules).best == "mulligan"
    assert (turn.move, turn.forced) == ("stand", True)
    standing = sum(row.stand * row.combinations for row in mulligan.ev_table(rules).rows) / Fraction(22_100)
    assert (session.ledger.expected, session.ledger.mistake_cost) == (5 * standing, 0)
    assert session.ledger.history[-1].best_play == session.ledger.bankroll


@pytest.mark.parametrize(("bankroll", "stand_on"), [(14, "75432"), (15, None)])
def test_the_bonus_comes_out_of_the_money_for_a_mulligan(bankroll, stand_on):
    rules = mulligan.Rules(bonus=5)
    session = Session(host_of(rules), bankroll, seed=1)
    session.deal()
    if session.in_round:
        session.play("stand")
    assert session.ledger.expected == 5 * mulligan.analyze(rules, stand_on=stand_on).ev


@pytest.mark.parametrize(("ante", "is_warned"), [(250, False), (255, True)])
def test_stakes_that_leave_no_way_to_a_showdown_are_pointed_out_before_the_deal(ante, is_warned):
    assert ("A showdown takes $1,020" in output(f"mississippi play --ante {ante}", "q\n")) == is_warned
    assert "showdown takes" not in output(f"stud play --game let-it-ride --ante {ante}", "q\n")
