import random

import pytest

from pokercalc import prephia
from pokercalc.cards import RANKS
from pokercalc.prephia.kernels.showdown.lines import DECISIONS

from helpers import output, refusal, result
from oracles.prephia_endgame import Walk
from prephia.test_showdown import deal_table

TABLE = "prephia endgame --up 2h3d6s8c --opponent Ah4d7c9s --pot 10"


@pytest.mark.parametrize(
    ("table", "ev"),
    [
        ("--up 2h3d6s8c --opponent Ah4d7c9s --pot 10 --bet 2", 5.838442565),
        ("--up Ks7dKc2c --opponent As2d4h6c --pot 6 --bet 2", 2.146405920),
        ("--up 9s9dJhQh --opponent 5c6c7cTc --pot 14 --bet 4 --dead 9h2c", 2.868726149),
    ],
)
def test_known_values(table, ev):
    assert result(f"prephia endgame {table} --weights *=1")["ev"]["value"] == pytest.approx(ev, abs=1e-8)


@pytest.mark.parametrize("seed", range(8))
def test_walking_the_tree_finds_no_better_reply_and_the_same_worths(seed):
    generator = random.Random(seed)
    hole, up, (theirs,), rest, dead = deal_table(generator, 1, 12)
    pot, bet = generator.choice([(2, 2), (10, 2), (50, 1), (3, 20)])
    weights = {rank: generator.choice([1, 3, 1000, 10**6]) for rank in RANKS} if seed % 2 else None
    table = {"pot": pot, "bet": bet, "hole": hole, "dead": dead, "weights": weights}
    found = prephia.endgame(up, theirs, **table)
    me, in_turn = (0, found.players) if found.opener == "me" else (1, found.players[::-1])

    def mix(player, card, line):
        return found.game.mix(player, card // 4, line)

    walk = Walk([one.up for one in in_turn], [hole, *rest], [one.weights for one in in_turn], pot, bet, mix)
    assert walk.best_reply(me) == pytest.approx(found.ev.value, abs=1e-7)
    assert walk.best_reply(1 - me) == pytest.approx(pot - found.ev.value, abs=1e-6 * pot)
    for line in DECISIONS[me]:
        advice, expected = prephia.endgame(up, theirs, moves=line, **table).advice, walk.worths(me, hole, line)
        assert advice.expected == (expected is not None)
        assert not expected or advice.actions == pytest.approx(expected, abs=1e-6 * pot)


def test_every_table_is_solved_to_a_millionth_of_the_pot():
    generator = random.Random(5)
    for _ in range(15):
        cards = generator.sample(range(52), 8 + generator.randrange(20))
        stakes = {"pot": generator.choice([1, 10, 10**6]), "bet": generator.choice([1, 100])}
        assert prephia.endgame(cards[:4], cards[4:8], dead=cards[8:], **stakes).exploitability < 1e-6


def test_without_a_bet_it_is_the_showdown():
    share = prephia.showdown("Qc", "2h3d6s8c", "Ah4d7c9s").equilibrium.value
    assert prephia.endgame("2h3d6s8c", "Ah4d7c9s", pot=1, bet=0).ev.value == pytest.approx(share)


def test_mixed_actions_are_worth_the_same_and_someone_bluffs():
    advices = [
        prephia.endgame("2h3d6s8c", "Ah4d7c9s", pot=10, hole=f"{rank}c", moves="check", weights="*=1").advice
        for rank in "AKQJT965432"
    ]
    for advice in advices:
        assert {move for move, chance in advice.mix.items() if chance} <= set(advice.ties)
        assert advice.mix[advice.best] == max(advice.mix.values())
    assert any(0 < advice.mix["bet"] < 1 for advice in advices)


def test_a_hand_that_cannot_lose_never_folds_even_after_a_surprise():
    found = prephia.endgame("As 2s 3s 4s", "Kc Qd 9h 8c", pot=10, weights="*=1")
    mine = [play for play in found.plays if play.who == "me"]
    assert any("fold" in play.mix for play in mine)
    assert not any(play.mix.get("fold") for play in mine)


def test_the_report_follows_the_hole_card_and_the_moves():
    waiting, facing = result(f"{TABLE} --hole Qc"), result(f"{TABLE} --hole Qc --moves Bet")
    assert {row["after"] for row in waiting["rows"]} == {"check", "bet"}
    assert "best" not in waiting
    assert facing["actions"] == {row["action"]: row["ev"] for row in waiting["rows"] if row["after"] == "bet"}
    assert facing["actions"]["fold"] == 0
    assert all(row["after"].startswith("bet") for row in facing["you"] + facing["opponent"])
    assert set(result(f"{TABLE} --hole Qc --moves check,check")["actions"]) == {"high", "low"}
    assert all(output(f"{TABLE} --hole Qc --format {form}") for form in ("csv", "markdown", "html"))


def test_the_opener_settles_a_tie():
    tie = "prephia endgame --up 2h3d6s8c --opponent 2c3c6c8d --pot 10"
    assert "tie" in refusal(tie)
    assert [result(f"{tie} --opener {who}")["opener"] for who in ("me", "opponent")] == ["me", "opponent"]


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        ("--opener me", "only settles a tie"),
        ("--moves call", "check or bet"),
        ("--moves bet,raise,raise,raise,raise", "fold or call"),
        ("--moves bet,call,high", "closed"),
        ("--moves bet,fold", "nothing to decide"),
        ("--bet -1", "0 or more"),
        ("--bet 1001", "100 times the pot"),
        ("--hole 2h", "in both"),
        ("--hole QcQd", "one card"),
        ("--weights A --hole Ac --dead AdAs", "no way"),
        ("--weights A --weights K", "each opponent"),
    ],
)
def test_bad_input_is_refused(more, cause):
    assert cause in refusal(f"{TABLE} {more}")
