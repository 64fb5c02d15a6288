import random
from fractions import Fraction
from itertools import pairwise, product

import pytest

from pokercalc import InputError, mississippi, mulligan, stud
from pokercalc.house.studies.design.candidates import Candidates, closest

from helpers import output, refusal, result


@pytest.mark.parametrize("seed", range(60))
def test_the_search_loses_no_candidate(seed):
    draw = random.Random(seed)
    rows = draw.randint(1, 5)
    pays = [sorted(map(Fraction, draw.sample(range(12), draw.randint(1, 6)))) for _ in range(rows)]
    now = [Fraction(draw.randint(0, 3) - row) for row in range(rows)]
    plays = [[draw.randint(0, 9) for _ in range(rows)] for _ in range(3)]
    cap, target, top = draw.choice([4, 99]), Fraction(draw.randint(0, 200)), draw.randint(1, 8)

    def ev(table):
        return max(sum(weight * min(pay, cap) for weight, pay in zip(play, table, strict=True)) for play in plays)

    ordered = [row for row, (better, worse) in enumerate(pairwise(now)) if better >= worse]
    sensible = [table for table in product(*pays) if all(table[row] >= table[row + 1] for row in ordered)]
    candidates = Candidates(pays, now)
    assert candidates.count == len(sensible)
    if sensible:
        assert sorted(map(candidates.table, candidates.each_in(candidates.whole))) == sensible
        found = closest(
            candidates, lambda all: [ev(candidates.table(one)) for one in all], target, top, [1] * rows, None
        )
        wanted = sorted(sensible, key=lambda table: (abs(ev(table) - target), table))[:top]
        assert [candidates.table(one) for one in found] == wanted


def by_trying_each(game, rules, wager, ranges, target, top):
    found = []
    for pays in product(*ranges.values()):
        named = dict(zip(ranges, pays, strict=True))
        tried = game.analyze(
            rules.replace(**({"pays": named} if wager in (None, "main") else {"side_pays": {wager: named}}))
        )
        edge = (tried if wager is None else tried.wagers[wager]).house_edge
        found.append((abs(edge - Fraction(target)), pays, tried.ev))
    return [ev for _, _, ev in sorted(found)[:top]]


LOST_ON_A_FOLD = 'format = 1\nextends = "mississippi"\n[side.bonus]\ncards = "community"\non_fold = "lost"\n'
MAIN_ROWS = {"royal": [300, 800], "quads": [25, 30, 45], "straight": [3, 4, 5, 6]}
BONUS_ROWS = {"straight": [5, 6, 7], "flush": [3, 4]}


@pytest.mark.parametrize(
    ("game", "rules", "wager", "ranges"),
    [
        (mississippi, {}, None, MAIN_ROWS),
        (mississippi, {"ante": 400}, None, MAIN_ROWS),
        (mississippi, {"ante": 200, "bonus": 100}, "main", MAIN_ROWS),
        (mississippi, {"bonus": 5}, "bonus", BONUS_ROWS),
        (stud, {"game": LOST_ON_A_FOLD, "sides": {"bonus": 20}}, "bonus", BONUS_ROWS),
        (stud, {"game": "let-it-ride"}, None, {"flush": [6, 8, 9], "straight": [4, 5]}),
        (stud, {"game": "wild-holdem-foldem"}, None, {"straight flush": [8, 10, 15], "straight": [2, 3]}),
        (mulligan, {"cards": 3}, None, {"straight flush": [5, 8], "trips": [3, 4, 5]}),
    ],
)
def test_design_matches_trying_every_table(game, rules, wager, ranges):
    rules = game.Rules(**rules)
    found = game.design(ranges, "4%", rules, wager=wager, top=4)
    assert [one.ev for one in found.tables] == by_trying_each(game, rules, wager, ranges, "0.04", 4)


def test_a_side_bet_is_designed_to_its_own_edge():
    rows = result("mississippi design --wager bonus --target 5.4% --vary straight=5..7 --vary flush=3..4")["rows"]
    assert (rows[0]["pays"], rows[0]["house_edge"]) == ("100/50/25/6/3/1", Fraction(297, 5525))
    assert "bonus vary" in output("mississippi design --wager bonus --target 5% --vary flush=3..4")


def test_the_push_can_vary():
    rows = result("mississippi design --target 4.9149 --vary '6s to 10s=lose,push,1'")["rows"]
    assert rows[0]["house_edge"] == Fraction(53223, 1082900)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--target 0.04 --vary flush=5..8", "ambiguous"),
        ("--target 4 --vary flsh=5..8", "flsh"),
        ("--target 4 --vary flush=8..5", "low to high"),
        ("--target 4 --vary flush=1..2", "sensible"),
        ("--target 4 --vary royal=1,500", "1500"),
        ("--target 4 --vary royal=1000..9000 --vary sf=100..900 --vary quads=20..40", "limit"),
        ("--target 4 --vary royal=1000..900000000", "limit"),
        ("--target 4 --vary quads=30 --vary '4 of a kind=40'", "two ranges"),
        ("--target 4 --bonus 5 --vary flush=3..4", "--wager bonus"),
        ("--target 4 --wager extra --vary flush=3..4", "extra"),
    ],
)
def test_bad_designs_are_refused(options, cause):
    assert cause in refusal(f"mississippi design {options}")


@pytest.mark.parametrize(("target", "options"), [(4.5, {}), ("4%", {"top": 0}), ("4%", {"tops": 3})])
def test_the_library_refuses_bad_arguments(target, options):
    with pytest.raises(InputError):
        mississippi.design({"flush": [5]}, target, **options)


@pytest.mark.parametrize(
    ("line", "wager"),
    [
        ("mississippi design --vary straight=4,9:2,5 --pays royal=800", None),
        ("mississippi design --vary flush=5..8 --ante 1000 --bonus 2.5 --bonus-outside-cap --wager main", "main"),
        ("mississippi design --vary flush=3..5 --ante 25 --max-payout 500 --wager bonus", "bonus"),
        ("mississippi design --vary flush=40..60/5 --meter 90000 --wager progressive", "progressive"),
        ("stud design --game wild-holdem-foldem --vary flush=3..4", None),
    ],
)
def test_the_game_file_of_a_design_has_its_edge(line, wager, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    line += " --target 2%"
    shown = output(f"{line} -o best.toml")
    assert shown.startswith(output(line))
    report = result(shown.splitlines()[-1].removeprefix("  pokercalc "))
    assert (report["wagers"][wager] if wager else report)["house_edge"] == result(line)["rows"][0]["house_edge"]


def test_only_a_stud_design_is_saved_as_a_game_file(tmp_path):
    path = tmp_path / "best.toml"
    design = mississippi.design({"straight": "4..6"}, "3.7%")
    design.save(path)
    other = mulligan.design({"quads": "8..9"}, "2%")
    for save in other.save, design.tables[0].save, lambda path: design.save(path, "text"):
        with pytest.raises(InputError, match="stud game's file"):
            save(path)
    line = f"mississippi design --target 4% --vary flush=5..6 --format json -o {path}"
    assert "leave out --format" in refusal(line)
    assert stud.analyze(stud.Rules(path)).house_edge == Fraction(671, 17850)
