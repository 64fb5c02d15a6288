"""Many hands at once, and many pay tables at once."""

import random

import numpy as np
import pytest

from pokercalc import CardError, InputError, mulligan, parse_cards
from pokercalc.cards import card_names
from pokercalc.mulligan.family import FAMILY

from helpers import result
from mulligan_tables import cards_of, table_text


def dealt(rows, size, deck=range(52)):
    return np.random.default_rng(rows).permuted(np.tile(deck, (rows, 1)), axis=1)[:, :size]


def check_against_advise(hands, rows, **terms):
    batch = mulligan.advise_many(hands, **terms)
    for row in rows:
        advice = mulligan.advise(hands[row], **terms)
        assert batch.best[row] == advice.best
        assert {action: evs[row] for action, evs in batch.evs.items()} == pytest.approx(advice.actions, abs=1e-11)
    return batch


def test_suits_decide_close_hands():
    rng = random.Random(1)
    hands = np.array([[rng.choice(cards_of(rank)) for rank in rng.sample("AK763", 5)] for _ in range(60)], np.uint8)
    assert set(check_against_advise(hands, range(60)).best) == {"stand", "mulligan"}


@pytest.mark.parametrize("dead", [(), parse_cards("Ks Kh 2c")])
def test_a_large_batch_has_each_hands_own_advice(dead):
    rules = mulligan.Rules(table_text(3), cards=3, bonus=2, max_payout=60)
    hands = dealt(5000, 3, [card for card in range(52) if card not in dead])
    batch = check_against_advise(hands, range(0, 5000, 100), rules=rules, dead=dead)
    assert (batch.ev_matrix.argmax(axis=1) == batch.choices).all()


@pytest.mark.slow
def test_a_large_batch_of_five_cards_has_each_hands_own_advice():
    batch = check_against_advise(dealt(100_000, 5), range(0, 100_000, 500))
    assert (batch.ev_matrix.argmax(axis=1) == batch.choices).all()


def test_hands_may_be_text_or_none_at_all():
    assert list(mulligan.advise_many(["As Kd 7h 6c 3c", "AsKs7s6s3d"]).best) == ["stand", "mulligan"]
    for nothing in [], np.empty((0, 5), np.int64):
        assert (len(mulligan.advise_many(nothing).best), mulligan.advise_many(nothing).ev_matrix.shape) == (0, (0, 2))


@pytest.mark.parametrize(
    ("cards", "dead", "cause"),
    [
        (np.array([[0, 1, 2, 3, 4], [0, 1, 2, 3, 3]]), (), "row 1"),
        (np.array([[0, 1, 2, 3, 4], [0, 1, 2, 3, 300]]), (), "row 1"),
        (["AsKd7h6c3c", "AsKd7h6c3c", "AsKd7h"], (), "row 2: it has 3 cards"),
        (["AsKd7h6c3c", "AsKd7h6c2c"], "2c", "row 1: 2c cannot be both"),
        (np.zeros((4, 7), int), (), "a hand has 5 cards"),
        (np.ones((1, 5)), (), "whole numbers"),
        ("AsKd7h6c3c", (), "takes one hand"),
    ],
)
def test_a_bad_row_is_named(cards, dead, cause):
    with pytest.raises(CardError, match=cause):
        mulligan.advise_many(cards, dead=dead)


def test_seven_cards_have_a_limit():
    with pytest.raises(InputError, match="limit is 2,000"):
        mulligan.advise_many(dealt(2001, 7), rules=mulligan.Rules("standard", cards=7, dealer_stands_on="pair"))


@pytest.mark.parametrize("wager", ["main", "bonus"])
def test_a_sweep_gives_each_table_the_ev_of_its_own_best_play(wager):
    rules, rng = mulligan.Rules(table_text(3), cards=3, bonus=2, max_payout=300), random.Random(wager)
    option, table = ("pays", rules.table) if wager == "main" else ("bonus_pays", rules.bonus_table)
    pays = [sorted(rng.choices([1, 1, 2, 3, 9, 10**6], k=table.pays.count("/") + 1), reverse=True) for _ in range(4)]
    versions = [rules.replace(**{option: one}) for one in pays]
    tables = [tuple(row.pay for row in (one.table if wager == "main" else one.bonus_table).rows) for one in versions]
    assert FAMILY.sweep(rules, wager, tables) == [mulligan.analyze(one).ev for one in versions]


def test_design_finds_the_closest_table():
    edges = {pay: mulligan.analyze(mulligan.Rules(cards=3, pays=f"{pay}/4/3:2/1")).house_edge for pay in range(4, 13)}
    best = mulligan.design({"straight flush": "4..12"}, "2.5%", mulligan.Rules(cards=3), top=1).tables[0]
    assert best.house_edge == min(edges.values(), key=lambda edge: abs(edge - 0.025))


def test_an_audit_settles_and_judges_as_rounds_do(tmp_path):
    rules, rng, lines, net, cost = mulligan.Rules(cards=3), random.Random(5), ["cards,bets"], 0, 0
    for _ in range(150):
        deck, action = rng.sample(range(52), 12), rng.choice(mulligan.ACTIONS)
        played = mulligan.Round(deck, rules)
        played.play(action)
        net, cost = net + 5 * played.net, cost + 5 * mulligan.advise(deck[:3], rules=played.rules).cost(action)
        used = len(played.cards)
        lines.append(f"{card_names(deck[:used])},{action}")
    (tmp_path / "log.csv").write_text("\n".join(lines), encoding="utf-8")
    audit = mulligan.audit(tmp_path / "log.csv", rules)
    assert (audit.result, audit.mistake_cost, audit.flagged) == (net, pytest.approx(cost), False)
    assert result(f"mulligan audit {tmp_path / 'log.csv'} --cards 3")["rounds"] == 150
