import csv
import random
from fractions import Fraction

import numpy as np
import pytest
from openpyxl import Workbook

from pokercalc import InputError, mississippi, mulligan, strength, stud
from pokercalc.cards import card_names

from helpers import advice_at, output, refusal, result

LOG = """\
round,cards,bets,ante,bonus
1,As Kd 7h 7c 2d,1 1 3,10,
2,2c 2d 9h Ks 4s,fold,100,
3,7c 2d As Ks Qs,f,5,5
4,9h 8d 7c 6s 5s,1x 1x 1x,5,0
"""


def played_log(game, rules, rounds, seed, slips=0.3):
    """Deal rounds through `Round`. Gives the log, the result, and each mistake's line and exact cost."""
    draw, lines, total, costs = random.Random(seed), ["cards,bets,ante"], 0, []
    for line in range(2, rounds + 2):
        at_stake = rules.replace(ante=draw.choice([5, 25]))
        deal = (
            draw.sample(rules.game.deck, rules.game.size) if game is stud else draw.sample(range(52), 4 * rules.cards)
        )
        dealt, moves = game.Round(deal, at_stake), []
        while not dealt.over:
            advice = advice_at(dealt)
            moves.append(draw.choice(dealt.moves) if draw.random() < slips else advice.best)
            costs += [(line, advice.cost(moves[-1]) * at_stake.ante)] if advice.cost(moves[-1]) else []
            dealt.play(moves[-1])
        total += dealt.net * at_stake.ante
        lines.append(f"{card_names(deal)},{' '.join(moves)},{at_stake.ante}")
    return "\n".join(lines), total, costs


@pytest.mark.parametrize(
    ("game", "rules"),
    [
        *((stud, {"game": name}) for name in stud.built_in_games()),
        (stud, {"game": "mississippi", "sides": {"bonus": 5, "progressive": 1}, "meter": 90_000, "max_payout": 300}),
        (mulligan, {"bonus": 5}),
        (mulligan, {"cards": 3}),
    ],
)
def test_an_audit_agrees_with_playing_each_round(game, rules):
    rules = game.Rules(**rules)
    log, total, costs = played_log(game, rules, 60, 1)
    audit = game.audit(log, rules)
    assert audit.result == total
    assert [mistake.line for mistake in audit.mistakes] == [line for line, _ in costs]
    assert [mistake.cost for mistake in audit.mistakes] == pytest.approx([float(cost) for _, cost in costs])
    assert float(audit.expected) - audit.mistake_cost + audit.luck == pytest.approx(float(total))


def test_the_report_of_a_small_log(tmp_path):
    (path := tmp_path / "log.csv").write_text(LOG, "utf-8")
    document = result(f"mississippi audit '{path}'")
    assert document["result"] == 0 - 100 + (500 - 5) + 80
    assert [(one["line"], one["action"], one["best"]) for one in document["mistakes"]] == [
        (3, "fold", "3x"),
        (5, "1x", "3x"),
    ]
    assert document["mistakes"][0]["cost"] == pytest.approx(100 * (2668 / 1225 + 1))
    assert "nothing found" in output(f"mississippi audit '{path}'")
    assert "Loss on all wagers by this player (antes" in output(f"mississippi audit '{path}'")


def test_logs_as_people_save_them(tmp_path):
    rows = list(csv.reader(LOG.splitlines()))
    book = Workbook()
    for row in [["Table 12, swing shift"], [], *rows]:
        book.active.append([int(cell) if cell.isdigit() else cell for cell in row])
    book.save(tmp_path / "log.xlsx")
    semicolons = "\r\n".join(";".join(row) for row in rows).upper().replace(";10;", ";$10.00;") + "\r\n;;;;\r\n"
    (tmp_path / "log.csv").write_bytes(semicolons.encode("utf-16"))
    folded_unseen = LOG.replace("2c 2d 9h Ks 4s", "2c 2d")
    clean = mississippi.audit(LOG)
    for source in tmp_path / "log.xlsx", tmp_path / "log.csv", folded_unseen:
        audit = mississippi.audit(source)
        assert (audit.result, audit.mistake_cost, audit.expected) == (clean.result, clean.mistake_cost, clean.expected)


def test_the_players_own_words():
    audit = stud.audit("cards,bets\nAs Ad 7h 7c 2d,let it ride; pull back\n", stud.Rules("let-it-ride"))
    assert (audit.result, audit.mistakes[0].action) == (20, "check")


def test_one_of_several_players():
    log = "player,cards,bets\nA,2c 2d,fold\nB,7c 2d,fold\n"
    assert [len(mississippi.audit(log, player=name).mistakes) for name in "AB"] == [1, 0]
    for player, cause in (None, "second player"), ("C", "no player 'C'"):
        with pytest.raises(InputError, match=cause):
            mississippi.audit(log, player=player)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("7h 7c", "7h 7h", "line 2: .*7h"),
        ("7c 2d,1 1 3", "7c,1 1 3", "line 2: it has 4 cards"),
        ("7c 2d,1 1 3", "7c 2d 3d,1 1 3", "line 2: .*at most 5"),
        ("2d As Ks Qs", "2d", "line 4: it has 2 cards"),
        ("1 1 3", "1 1", "line 2: .*stop before"),
        ("1 1 3", "1 fold 3", "line 2: the round is over"),
        ("1 1 3", "1 4 3", "line 2: .*'4'"),
        ("1 1 3", "1,1,3", "line 2: it has 7 cells"),
        (",100,", ",1.000,", "line 3: .*ambiguous"),
        (",100,", ",,", "line 3: the ante"),
        ("bonus", "bonsu", "line 1: unknown column 'bonsu'"),
        ("cards", "crds", "no header"),
        (LOG[LOG.index("1,As") :], "", "no rounds"),
    ],
)
def test_a_bad_row_is_named_by_its_line(old, new, cause):
    with pytest.raises(InputError, match=cause):
        mississippi.audit(LOG.replace(old, new))


def test_files_that_are_no_log(tmp_path):
    (tmp_path / "broken.xlsx").write_bytes(b"PK\3\4 and nothing more")
    assert "workbook" in refusal(f"mississippi audit '{tmp_path / 'broken.xlsx'}'")
    assert "no file" in refusal("mississippi audit missing.csv")


def mississippi_log(rounds, seed, peeks):
    """A player who slips at random in a fifth of the decisions, and sees the last card in a share of the rounds."""
    draw, lines = random.Random(seed), ["cards,bets"]
    for _ in range(rounds):
        deal, bets = draw.sample(range(52), 5), []
        exposed = {5: deal[4]} if draw.random() < peeks else None
        while len(bets) < 3 and 0 not in bets:
            best = mississippi.advise(deal[: 2 + len(bets)], bets, exposed=exposed).best
            bets.append(draw.randrange(4) if draw.random() < 0.2 else mississippi.Rules().game.actions.index(best))
        lines.append(f"{card_names(deal)},{' '.join(map(str, bets))}")
    return "\n".join(lines)


def test_a_flashed_card_is_flagged_and_honest_play_is_not():
    assert all(mississippi.audit(mississippi_log(1000, seed, peeks=1)).flagged for seed in range(3))
    assert not any(mississippi.audit(mississippi_log(1000, seed, peeks=0)).flagged for seed in range(3))


def test_a_rounds_score_depends_on_that_round_alone():
    header, *rounds = mississippi_log(300, 1, peeks=1).splitlines()
    # Folds that show no further cards, some of them alike, leave the audit to fill those in.
    rounds += ["2c 2d,fold", "As Ks,fold", "2c 2d,fold"]
    chance = mississippi.audit("\n".join([header, *rounds])).chance_if_honest
    assert chance < 0.5
    for changed in [*rounds, "7c 2d,fold", "8c 3d,f"], ["7c 2d,fold", *reversed(rounds)]:
        assert mississippi.audit("\n".join([header, *changed])).chance_if_honest == pytest.approx(chance, rel=1e-9)


def test_one_mistake_made_again_and_again_is_not_flagged():
    for hand in "2c 2d", "As Ks", "Qh Jd", "9c 9s", "Ah 4d", "Kc Kd":
        assert not mississippi.audit("cards,bets\n" + f"{hand},fold\n" * 2000).flagged


def test_a_flagged_player_is_given_no_house_edge(tmp_path):
    (path := tmp_path / "log.csv").write_text(mississippi_log(1000, 0, peeks=1), "utf-8")
    document = result(f"mississippi audit '{path}'")
    assert (document["flagged"], document["house_edge"], document["best_house_edge"]) == (True, None, None)
    assert "House edge" not in output(f"mississippi audit '{path}'")


def test_a_seen_dealer_s_hand_is_flagged_in_mulligan():

    draw, lines = random.Random(1), ["cards,bets"]
    for _ in range(600):
        deal = draw.sample(range(52), 20)
        lines.append(f"{card_names(deal)},{'stand' if strength(deal[:5]) > strength(deal[5:10]) else 'mulligan'}")
    assert mulligan.audit("\n".join(lines)).flagged


def test_the_stated_bound_holds_for_honest_players():
    """The bound is a chance at every level, so it can be checked at levels that a few logs reach."""
    bounds = np.array([mississippi.audit(mississippi_log(100, seed, peeks=0)).chance_if_honest for seed in range(60)])
    assert 0 < (bounds < 0.8).mean() <= 0.8
    assert (bounds < 0.2).mean() <= 0.2


def test_perfect_play_has_the_edge_of_best_play():
    audit = stud.audit(played_log(stud, stud.Rules(max_payout=None), 50, 2, slips=0)[0], stud.Rules(max_payout=None))
    assert (audit.mistakes, audit.best_house_edge) == ([], Fraction(53223, 1082900))
    assert audit.house_edge.value == pytest.approx(0.049149, abs=1e-6)


@pytest.mark.slow
def test_false_alarms_and_detection_at_the_rates_that_the_docs_give():
    def flagged(logs, rounds, peeks):
        return sum(mississippi.audit(mississippi_log(rounds, seed, peeks)).flagged for seed in range(logs))

    assert flagged(1000, 500, peeks=0) == 0
    assert flagged(100, 500, peeks=1) == 81


def test_earlier_bets_are_shown_only_where_a_mistake_has_some(tmp_path):
    log = tmp_path / "log.csv"
    log.write_text("cards,bets\n2s 3d 9h 5c 7c Ad 2h 7s 8s Jd,stand\n", "utf-8")
    assert "Earlier bets" not in output(f"mulligan audit {log}")
    assert result(f"mulligan audit {log}")["mistakes"][0]["earlier"] == ""
    log.write_text("cards,bets\nAs Ad 7h,3 fold\n", "utf-8")
    assert "Earlier bets" in output(f"mississippi audit {log}")
