"""Tables made from rows by name."""

from collections import Counter
from fractions import Fraction
from itertools import combinations

import pytest
from paytable.sample_tables import USUAL, catalog_of

from pokercalc import InputError, PayTableError, mississippi, mulligan, parse_cards, strength
from pokercalc.hands import Category, band_strengths, hand_counts, two_card_strength
from pokercalc.paytable import LOSE, Prize, TableSpec, build_table, find_row, merge_rows, parse_odds, parse_pay
from pokercalc.paytable.ranges import pays_by_row

from helpers import output, refusal, result

SIDE = TableSpec(5, prizes=True)
MAIN_ROWS = {row.hand: row.pay for row in USUAL.rows}


def pay_of(table, cards, suit=None):
    codes = parse_cards(cards)
    return table.row_for(two_card_strength(*codes) if table.size == 2 else strength(codes), suit).pay


@pytest.mark.parametrize(
    ("text", "pay"),
    [
        ("1,000 to 1", 1000),
        ("3 to 2", Fraction(3, 2)),
        ("6 for 1", 5),
        ("6,5", Fraction(13, 2)),
        ("Even Money", 1),
        ("lose", -1),
        ("$1,500", Prize(Fraction(1500))),
        ("100% of meter", Prize(share=Fraction(1), meter="meter")),
        ("2.5% of the Major meter", Prize(share=Fraction(1, 40), meter="major")),
    ],
)
def test_pays(text, pay):
    assert parse_pay(text) == pay


@pytest.mark.parametrize("text", ["1.000", "1,0000", "6 to 0", "-2", "101% of meter", "$", "six"])
def test_pays_that_are_refused(text):
    with pytest.raises(PayTableError):
        parse_pay(text)


def test_a_prize_is_never_negative():
    with pytest.raises(PayTableError, match="is negative"):
        parse_pay("$-5")


def test_odds_are_never_a_prize():
    with pytest.raises(PayTableError, match="not odds"):
        parse_odds("$5")


def test_two_card_strengths_count_every_hand():
    counted = Counter(two_card_strength(*cards) for cards in combinations(range(52), 2))
    assert tuple(counted[value] for value in range(170)) == hand_counts(2)


@pytest.mark.parametrize("size", [3, 5])
def test_a_high_card_band_holds_just_the_hands_with_that_top_card(size):
    unpaired = band_strengths(Category.HIGH_CARD, 0, 12, size)
    for ranks in combinations(range(13), size):
        value = strength([4 * rank + (rank == ranks[0]) for rank in ranks])
        assert (value in unpaired) == (value in band_strengths(Category.HIGH_CARD, ranks[-1], ranks[-1], size))


def test_two_card_rows():
    rows = {"any other pair": 5, "AA": 25, "AJs+": 20, "AJo+": 10, "KQ": 3, "T7s-T9s": 2}
    table = build_table(rows, TableSpec(2), "pocket")
    hands = ["AsAd", "2c2d", "AhJh", "AhKd", "KcQc", "KcQd", "Ts8s", "Ts8d", "AhTh"]
    assert [pay_of(table, cards) for cards in hands] == [25, 5, 20, 10, 3, 3, 2, LOSE, LOSE]


def test_gaps_in_a_side_bet_lose():
    table = build_table({"7-high": 100, "9-high": 15, "straight flush": 50, "three aces": 9}, SIDE, "low")
    hands = ["7c5d4c3c2c", "8c5d4c3c2c", "9c8d7c6c4c", "AsKsQsJsTs", "AsAdAh2c3c", "KsKdKh2c3c", "9c8d7c6c5c"]
    assert [pay_of(table, cards) for cards in hands] == [100, LOSE, 15, 50, 9, LOSE, LOSE]
    assert all(table.row_indexes()[value] == table.row_index(value) for value in range(1, 7463))


def test_rows_by_suit_come_before_the_rest():
    table = build_table({"royal": "$100", "spade royal": "$900"}, SIDE, "jackpot", {"royal flush in spades": 50})
    assert [pay_of(table, "AsKsQsJsTs", suit).dollars for suit in (3, 0, None)] == [900, 100, 100]
    assert (table.rows[0].envy, table.rows[0].net(Fraction(5), {})) == (50, 179)
    assert (table.row_indexes(3)[-1], table.row_indexes(2)[-1]) == (0, 1)


def test_four_deuces_are_wild_cards_only_where_deuces_are_wild():
    assert build_table({"four deuces": 200}, TableSpec(5, wild_rank=0), "").rows[0].special == "four wilds"
    assert pay_of(build_table({"four deuces": 200}, SIDE, ""), "2c2d2h2s9c") == 200


@pytest.mark.parametrize(
    ("rows", "spec", "cause"),
    [
        (MAIN_ROWS, TableSpec(5, Category.PAIR, jokers=1), "no row for five of a kind"),
        ({"wild royal": 5}, SIDE, "takes wild cards"),
        ({"royal": "$5"}, TableSpec(5), "pays only odds"),
        ({"spade royal": 5}, TableSpec(5), "a row by suit"),
        ({"quads": 5, "four of a kind": 6}, SIDE, "given twice"),
        ({"6-high": 5}, SIDE, "not a hand of 5 cards"),
        ({"flush": 5}, TableSpec(2), "not a hand of 2 cards"),
        ({"AQ+": 2, "AJs-AQs": 5}, TableSpec(2), "overlaps AQ\\+, which pays less"),
        ({"flsh": 5}, SIDE, "did you mean 'flush'"),
        ({"flush": True}, SIDE, "must be a number"),
        ({}, SIDE, "no row for any hand"),
    ],
)
def test_rows_that_are_refused(rows, spec, cause):
    with pytest.raises(PayTableError, match=f"game.toml.*{cause}"):
        build_table(rows, spec, "game.toml")


def test_a_new_band_takes_its_ranks_from_the_old():
    spec = catalog_of("mississippi").main
    table = build_table(merge_rows(MAIN_ROWS, {"tens or better": 2, "quads": 50}, spec, ""), spec, "")
    assert [(row.hand, row.pay) for row in table.rows[8:10]] == [
        ("Pair of tens to aces", 2),
        ("Pair of sixes to nines", 0),
    ]
    assert table.rows[find_row(table, "4 of a kind")].pay == 50


def test_pays_by_name():
    changed = mississippi.Rules(pays="1000/100/40/10/6/5/3/2/1").table
    assert mississippi.Rules(pays={"straight": 5, "Royal flush": "1,000 to 1"}).table == changed
    assert mississippi.Rules(pays="royal=1,000,straight=5").table == changed
    assert result("mississippi report --pays straight=5")["ev"] == Fraction(-671, 17850)
    assert "(1000/100/40/10/6/5/3/2/1)" in output("mississippi advise AKs --pays straight=5 --pays royal=1000")
    assert "given twice" in refusal("mississippi report --pays trips=4 --pays '3 of a kind=5'")
    assert "given twice" in refusal(f"mississippi report --pays {USUAL.pays} --pays flush=7")


def test_a_mini_royal_has_a_row_only_if_it_is_given_one():
    assert mulligan.Rules(cards=3, pays="7/4/3:2/1").table.rows[0].hand == "Straight flush"
    with_idle_row = mulligan.Rules(cards=3, pays="mini-royal=6").sheet
    assert mulligan.Rules(with_idle_row, cards=3, pays="7/4/3:2/1").table.pays == "7/4/3:2/1"
    by_name = mulligan.Rules(cards=3, pays="mini-royal=9").table
    assert by_name == mulligan.Rules(cards=3, pays="9/6/4/3:2/1").table
    assert [pay_of(by_name, cards) for cards in ("AsKsQs", "KsQsJs")] == [9, 6]


@pytest.mark.parametrize("game", ["mississippi", "mulligan", "mulligan-3"])
def test_the_reader_agrees_on_every_built_in_file(game):
    catalog = catalog_of(game)
    for name in set(catalog.names()) - ({"standard"} if catalog.standard else set()):
        read, built_in = catalog.load(f"{catalog.folder}/{name}.txt"), catalog.load(name)
        assert (read.main, read.sides, read.max_payout) == (built_in.main, built_in.sides, built_in.max_payout)


def test_ranges():
    assert pays_by_row(USUAL, {"royal": "250,500", "flush": "5..6/0.5"})[::4][:2] == [[250, 500], [5, 5.5, 6]]
    for text, cause in ("1,500", "ambiguous"), ("500,1,000", "ambiguous"), ("1..1000000000", "limit"):
        with pytest.raises(InputError, match=cause):
            pays_by_row(USUAL, {"royal": text})
