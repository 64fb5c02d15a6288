"""The whole tree, which sorts like suits, against solutions of single hands, which do not."""

import random
from fractions import Fraction
from math import comb

import pytest
from stud_games import others, random_game

from pokercalc import parse_cards, stud
from pokercalc.stud import analysis as counting
from pokercalc.stud.counts.sweeps import sweep
from pokercalc.stud.kernels._tree import TreeTooLargeError
from pokercalc.stud.trees.spots import decisions, starts


def seeds(quick, slow):
    return [*range(quick), *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(quick, slow))]


def even_deck(draw, drawn):
    """Five or six close ranks in all suits, any wild cards, and sometimes one card less."""
    low = draw.choice([-1, 0, 4, 7])
    deck = {4 * (rank % 13) + suit for rank in range(low, low + draw.randint(5, 6)) for suit in range(4)}
    deck = sorted(deck | set(drawn.wild_cards))
    return draw.sample(deck, len(deck) - draw.randint(0, 1))


@pytest.mark.parametrize("seed", seeds(14, 80))
def test_the_whole_tree_counts_what_its_hands_do_one_by_one(seed, monkeypatch):
    draw = random.Random(seed)
    drawn = random_game(draw)
    rules = drawn.rules
    seen = {"dead": others(even_deck(draw, drawn), rules), "exposed": [rules.game.size][: seed % 2]}
    whole = stud.analyze(rules, **seen)

    def too_large(*_):
        raise TreeTooLargeError

    monkeypatch.setattr(counting, "play_strategy", too_large)
    assert stud.analyze(rules, **seen).outcomes == whole.outcomes, drawn.text
    hands = starts(rules, **seen)
    assert sum(hand.ways * hand.ev for hand in hands) / sum(hand.ways for hand in hands) == whole.ev


@pytest.mark.parametrize("seed", seeds(25, 200))
def test_each_class_has_its_own_name_and_plays_like_its_example(seed):
    draw = random.Random(100 + seed)
    drawn = random_game(draw)
    rules, game = drawn.rules, drawn.rules.game
    deck = even_deck(draw, drawn)
    dead, street = others(deck, rules), draw.randrange(len(game.streets))
    places = [game.size][: seed % 3 == 0]
    rows = decisions(rules, street, places, dead)
    if not rows:
        assert game.raises
        return
    one_wager = [row for row in rows if row.bets == rows[0].bets]
    assert len({row.hand for row in one_wager}) == len(one_wager), drawn.text
    known = len(rows[0].cards)
    as_sets, as_two_sets = comb(len(deck), known), comb(len(deck), known) * comb(known, game.hole)
    assert sum(row.combinations for row in one_wager) in (as_sets, as_two_sets)
    for row in draw.sample(rows, min(len(rows), 20)):
        hand, exposed = row.cards[: game.seen[street]], dict(zip(places, row.cards[game.seen[street] :], strict=True))
        assert stud.advise(hand, row.bets, dead=dead, exposed=exposed, rules=rules).actions == row.advice.actions


def test_a_plain_class_holds_the_mean_of_those_that_a_bonus_splits_it_into():
    alone = {(row.hand, row.wager): row for row in decisions(stud.Rules(), 2)}
    # Outside the cap the bonus adds the same to every action.
    for row in decisions(stud.Rules(bonus=5, bonus_in_cap=False), 2, plain=True):
        same = alone.pop((row.hand, row.wager))
        assert (row.reach, row.ways) == (same.reach, same.ways)
        assert row.worths[3] - row.worths[0] == pytest.approx(same.worths[3] - same.worths[0], abs=1)
    assert not alone


@pytest.mark.parametrize(
    ("cards", "hand"),
    [
        ("As Ks Qs Js Ts Jk", "Royal flush"),
        ("As Ks Qs Js 9d Jk", "Wild royal"),
        ("2c 2d 2h 2s As Ks", "Four wilds"),
        ("2c 2d 2h Jk As Ks", "Wild royal"),
        ("9c 9d 9h Jk 2s 4s", "Five of a kind"),
        ("As 9s 7s 4s Jk Ad", "Flush"),
        ("As 3d 4s 5c Jk Kd", "Straight"),
    ],
)
def test_six_cards_with_wild_ones_make_their_best_hand(cards, hand):
    rules = stud.Rules("""
        format = 1
        hole = 3
        jokers = 1
        wild = "2"
        street = [{ bets = [1], turn = 3 }]
        [pays]
        "royal flush" = 90
        "four deuces" = 80
        "wild royal" = 70
        "five of a kind" = 60
        "straight flush" = 50
        "four of a kind" = 40
        "full house" = 30
        flush = 20
        straight = 10
        "three of a kind" = 3
        "two pair" = 2
        "jacks or better" = 1
    """)
    assert rules.table.rows[rules.judged[0].row(parse_cards(cards, 1))].hand == hand


@pytest.mark.parametrize("game", ["mississippi", "wild-holdem-foldem"])
def test_a_sweep_gives_the_ev_of_each_table(game):
    rules, draw = stud.Rules(game, ante=75, max_payout=20_000), random.Random(1)
    tables = [[Fraction(draw.randint(-2, 90), 2) for _ in rules.table.rows] for _ in range(4)]
    tables = [[max(pay, Fraction(0)) if pay > -1 else pay for pay in table] for table in tables]
    assert sweep(rules, "main", tables) == [stud.analyze(rules.with_row_pays(table)).ev for table in tables]


def test_a_sweep_of_a_side_bet_keeps_the_cap():
    options = {"ante": 100, "bonus": 100, "max_payout": 5000}
    rules = stud.Rules(bonus_pays="90/70/30/6/4/2", **options)
    assert sweep(stud.Rules(**options), "bonus", [[row.pay for row in rules.bonus_table.rows]]) == [
        stud.analyze(rules).ev
    ]


def test_changes_are_the_rows_that_are_met_and_played_differently():
    versions = [stud.Rules(ante=5), stud.Rules(ante=500), stud.Rules(pays="500/100/40/10/6/5/3/2/1")]
    expected = []
    for street in range(3):
        for rows in zip(*(decisions(rules, street) for rules in versions), strict=True):
            actions, chance = tuple(row.best for row in rows), max(row.probability for row in rows)
            if chance and len(set(actions)) > 1:
                expected.append((actions, chance))
    assert expected
    assert [(change.actions, change.probability) for change in stud.compare(versions).changes] == expected


def test_a_version_with_no_side_bet_is_matched_to_the_classes_of_one_with():
    idle = stud.Rules(bonus=5, bonus_in_cap=False)
    capped = stud.Rules(ante=500, bonus=5, bonus_in_cap=False)
    assert stud.compare([stud.Rules(), capped]).changes == stud.compare([idle, capped]).changes != []
    assert stud.compare([stud.Rules(), stud.Rules("let-it-ride")]).changes is None
