import random
from fractions import Fraction
from pathlib import Path

import pytest
from stud_games import random_game

from pokercalc import InputError, stud

from helpers import GAME_FILES, output, refusal, result

EXTENDS = 'format = 1\nextends = "mississippi"\n'


def pays(table):
    return {row.hand: row.pay for row in table.rows}


@pytest.mark.parametrize("seed", range(60))
def test_any_rules_read_back_from_the_file_that_they_write(seed):
    draw = random.Random(seed)
    rules = random_game(draw).rules
    rules = rules.replace(pays={"flush": "13 to 3"}, max_payout=draw.choice([None, "1234.5", Fraction(1000, 3)]))
    assert stud.read_game(stud.write_game(rules)) == rules.as_game()


@pytest.mark.parametrize(
    "game", [*stud.built_in_games(), *sorted(GAME_FILES.glob("*.toml"))], ids=lambda one: Path(one).stem
)
def test_a_whole_game_reads_back(game):
    assert stud.read_game(stud.write_game(stud.Rules(game))) == stud.load_game(game)


def test_edits_and_awkward_names_are_written():
    name = 'A \\ "quoted" café 👩\u200d💻 [game] # one'
    rules = stud.Rules(f"{EXTENDS}name = '{name}'", meter=1234.5, bonus_pays="40/40/30/6/4/1", bonus_in_cap=False)
    again = stud.Rules(stud.write_game(rules))
    assert (again.game.name, again.meters, again.offered) == (name, {"meter": Fraction("1234.5")}, rules.offered)


def test_a_printed_game_is_a_file_to_start_from(tmp_path):
    output(f"stud games big-raise -o {tmp_path / 'mine.toml'}")
    assert result(f"stud report --game {tmp_path / 'mine.toml'}")["ev"] == Fraction(-20914, 812175)
    assert all(name in output("stud games") for name in stud.built_in_games())


def test_a_row_replaces_its_row_however_it_is_spelt():
    table = pays(stud.Rules(f'{EXTENDS}[pays]\nquads = 30\n"tens or better" = 1.5').table)
    assert (table["Four of a kind"], table["Pair of tens to aces"], table["Pair of sixes to nines"]) == (30, 1.5, 0)


def test_none_takes_back_what_the_extended_game_says():
    game = stud.read_game(f'{EXTENDS}max_payout = "none"\nside.bonus = "none"')
    assert (game.sheet.max_payout, [side.name for side in game.sides]) == (None, ["progressive"])
    game = stud.read_game('format = 1\nextends = "raise-it-up"\nblind = "none"\nraises = "none"')
    assert (len(game.posted), game.raises) == (1, None)
    assert "Five of a kind" not in pays(stud.Rules('format = 1\nextends = "wild-holdem-foldem"\nwild = "none"').table)


def test_an_inherited_bet_is_left_behind_when_its_cards_change_in_number():
    game = stud.read_game(f"{EXTENDS}hole = 3\nstreet = [{{ bets = [1], turn = 2 }}]")
    assert [side.name for side in game.sides] == ["progressive"]


def test_a_file_extends_a_file_beside_it_and_is_read_afresh(tmp_path):
    (tmp_path / "child.toml").write_text('format = 1\nextends = "base.toml"\npays.flush = 7', "utf-8")
    for straight in 5, 6:
        (tmp_path / "base.toml").write_text(f"{EXTENDS}pays.straight = {straight}", "utf-8")
        assert stud.Rules(tmp_path / "child.toml").table.pays == f"500/100/40/10/7/{straight}/3/2/1"
    assert stud.Rules(tmp_path / "child.toml", table="straight-5").table.pays == "500/100/40/10/6/5/3/2/1"


def test_a_circle_of_files_is_refused(tmp_path):
    for name, other in "ab", "ba":
        (tmp_path / f"{name}.toml").write_text(f'format = 1\nextends = "{other}.toml"', "utf-8")
    assert "circular: a.toml extends b.toml extends a.toml" in refusal(f"stud report --game {tmp_path / 'a.toml'}")


def test_text_cannot_extend_a_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("base.toml").write_text(EXTENDS, "utf-8")
    with pytest.raises(InputError, match="unknown game"):
        stud.read_game('format = 1\nextends = "base.toml"')


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_as_windows_saves_it(encoding, tmp_path):
    (tmp_path / "game.toml").write_bytes(f'{EXTENDS}name = "Café’s Stud"\n'.replace("\n", "\r\n").encode(encoding))
    assert stud.load_game(tmp_path / "game.toml").name == "Café’s Stud"


def streets(*keys):
    return "".join(f"[[street]]\n{one}\n" for one in keys)


FAULTS = [
    ("joker = 1", "joker: unknown key; did you mean jokers?"),
    ("jokers = 1", "pays: the table has no row for five of a kind"),
    (
        'wild = "2"\npays."five of a kind" = 9\nante.pays.royal = 1',
        "ante.pays: the table has no row for five of a kind",
    ),
    ('pays."five of a kind" = 9', "wild cards"),
    ("jokers = 3", "jokers: it must be a whole number from 0 to 2, not 3"),
    ("jokers = true", "not true"),
    ('wild = "2s and 3s"', "wild: it must be one rank"),
    ("hole = 4", "hole: 4 hole cards and the 3 that the streets turn make 7"),
    ("hole = 2.0", "hole: it must be a whole number"),
    ("raises = 0", "raises"),
    ("max_payout = -5", "max_payout: it must be more than 0"),
    ("max_payout = nan", "max_payout"),
    ("max_payout = 1e400", "max_payout"),
    (f"max_payout = {'9' * 5000}", "too long"),
    ("name = 5", "name: it must be one line of text"),
    (streets("bets = [1]", "bets = [1]"), "street: 2 hole cards and the 2"),
    (streets(*["bets = [1]"] * 6), "1 to 5 streets, not 6"),
    (streets("bet = [1]"), "street 1.bet: unknown key; did you mean bets?"),
    (streets("bets = [1]", "fold = false"), "street 2.bets: it is missing"),
    (streets("bets = []"), "1 to 10 bets, not 0"),
    (streets(f"bets = {list(range(11))}"), "1 to 10 bets, not 11"),
    (streets("bets = [1.5]"), "not 1.5"),
    (streets("bets = [101]"), "0 to 100, not 101"),
    (streets("bets = [2, 2]"), "2 is given twice"),
    (streets("bets = 3"), "a list such as"),
    (streets('bets = [1]\nfold = "no"'), "true or false"),
    (streets("bets = [1]\nturn = 0"), "street 1.turn"),
    (streets("bets = [1]\nmax_payout = 5"), "belongs at the top"),
    ("[street]\nbets = [1]", "[[street]]"),
    ("[pays]\nflsh = 5", "did you mean 'flush'"),
    ("[pays]\nflush = 5\njokers = 1", "belongs at the top"),
    ("[pays]\nflush = [5]", "pays.flush: it must be a pay"),
    ('[pays]\nflush = "six"', "flush"),
    ('[pays]\nflush = "10% of meter"', "only odds"),
    ("[pays]\ntwo pair = 2", "straight quotes"),
    ("[pays]\nflush = 5\nflush = 6", "line 5"),
    ("pays = 5", "pays: it must be a table"),
    ("[blind]", "blind.pays: it is missing"),
    ("[side.new]\npays.pair = 1", "side.new.cards: it is missing"),
    ('[side.new]\ncards = "hole"', "side.new.pays: it is missing"),
    ('[side.new]\ncards = "board"', '"community"'),
    ('[side.main]\ncards = "hole"', "none of main"),
    ('[side."Pair Plus"]\ncards = "hole"', "small letters"),
    ('[side.bonus]\non_fold = "loses"', '"stays", "lost"'),
    ('[side.bonus]\ncards = "hole"', "hands of 2 cards"),
    ("[side.bonus]\nincap = false", "did you mean in_cap?"),
    ("[side.bonus.meter]\nseed = 5", "side.bonus.meter: no row"),
    ("[side.progressive.meters.major]\nseed = 5", "its rows name meter"),
    ("[side.progressive.meter]\ncontribution = 20", "20%"),
    ("[side.progressive.envy]\npair = 5", "envy"),
    ('side.pocket = "none"', "no such side bet"),
    ("".join(f'side.s{at} = {{ cards = "hole", pays.AA = 1 }}\n' for at in range(7)), "up to 8 side bets, not 9"),
    ('hole = 4\nstreet = [{ bets = [1] }]\n[side.new]\ncards = "hole"\npays.pair = 1', '"hole" is 4 here'),
    ('[words]\ncheck = "pass"', "words.check: unknown key"),
    ('[words]\n1x = "fold"', "another action"),
    (f"deep = {'[' * 5000}", "nested"),
    ("#" * 70_000, "limit"),
]


@pytest.mark.parametrize(("lines", "cause"), FAULTS, ids=range(len(FAULTS)))
def test_a_fault_is_one_message_with_the_file_the_key_and_the_cause(lines, cause, tmp_path):
    (tmp_path / "mine.toml").write_text(EXTENDS + lines, "utf-8")
    message = refusal(f"stud report --game {tmp_path / 'mine.toml'}")
    assert "mine.toml" in message
    assert cause in message


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "format: it is missing"),
        ("format = 2\nnew_key = 1", "later one"),
        ('format = "1"', "format: it must be 1"),
        ("format = 1", "hole: it is missing"),
        ('format = 1\nextends = "missisippi"', "did you mean mississippi?"),
        (b"\0\1\2", "not text"),
    ],
)
def test_a_file_that_is_no_game(text, cause):
    with pytest.raises(InputError, match=cause.replace("?", r"\?")):
        stud.read_game(text)


def test_a_changed_value_never_ends_in_a_traceback():
    draw = random.Random(1)
    values = ["0", "-1", "1.5", "true", '""', '"none"', "[]", "{}", "[[1]]", "1979-05-27", '"$5"', "inf", '"\\u0000"']
    lines = stud.write_game(stud.Rules(GAME_FILES / "three-meters.toml")).splitlines()
    refused = 0
    for _ in range(300):
        changed, at = list(lines), draw.randrange(len(lines))
        changed[at] = f"{lines[at].partition(' = ')[0].strip('[]')} = {draw.choice(values)}"
        try:
            stud.Rules("\n".join(changed))
        except InputError as error:
            refused += "\n" not in str(error)
    assert 150 < refused < 300


DEUCES = """format = 1
hole = 3
wild = "2"
street = [{ bets = [1] }, { bets = [2] }]
[pays]
"royal flush" = 800
"five of a kind" = 15
"straight flush" = 9
"four of a kind" = 4
"full house" = 3
flush = 2
straight = 2
"three of a kind" = 1
"""


def test_a_table_may_end_above_a_pair(tmp_path):
    spelt_out = stud.analyze(stud.Rules(f'{DEUCES}"two pair" = "lose"\npair = "lose"')).ev
    assert stud.analyze(stud.Rules(DEUCES)).ev == spelt_out
    assert stud.Rules(DEUCES, pays="flush=3").table.pays == "800/15/9/4/3/3/2/1"
    rows = DEUCES.partition("[pays]\n")[2].replace('"', "").replace(" =", "").splitlines()
    (tmp_path / "whole.txt").write_text("\n".join(f"{row} to 1" for row in rows), "utf-8")
    (tmp_path / "cut.txt").write_text("\n".join(f"{row} to 1" for row in rows[:-1]), "utf-8")
    assert stud.Rules(DEUCES, table=tmp_path / "whole.txt").table == stud.Rules(DEUCES).table
    with pytest.raises(InputError, match="no row for three of a kind"):
        stud.Rules(DEUCES, table=tmp_path / "cut.txt")


def test_or_better_takes_the_hands_up_to_the_next_row():
    game = stud.read_game(
        f'{DEUCES}[ante.pays]\n"tens or better" = 1\n'
        '[blind.pays]\n"royal flush" = 50\n"quads or better" = 5\n"straight+" = 2\n"anything else" = "push"\n'
        '[side.three]\ncards = "hole"\npays = { "trips or better" = 9, "jacks or better" = 2 }'
    )
    assert game.posted[0].table.pays == "/".join(["1"] * 10)
    assert game.posted[1].table.pays == "50/5/5/5/2/2/2"
    assert game.posted[1].table.rows[-1].pay == 0
    assert game.sheet.sides["three"].pays == "9/9/2/2/2"


def test_or_better_leaves_inherited_rows_and_hides_no_forgotten_one():
    game = stud.read_game('format = 1\nextends = "raise-it-up"\nblind.pays."tens or better" = 0.5')
    assert game.posted[1].table.pays == "1000/200/30/4/3/2/1/1:2"
    with pytest.raises(InputError, match="no row for two pair"):
        stud.read_game(f'{DEUCES}"jacks or better" = 1')
    with pytest.raises(InputError, match="no row for straight flush"):
        stud.read_game(f'{EXTENDS}blind.pays = {{ royal = 9, quads = 5, "jacks or better" = 1 }}')


WILD = 'format = 1\nextends = "wild-holdem-foldem"\n'


def test_an_ante_with_a_few_rows_of_its_own_follows_the_main_table():
    rules = stud.Rules("wild-holdem-foldem", pays="straight=2")
    assert pays(rules.game.posted[0].table) == pays(rules.table) | {"Pair of aces": 1}
    assert pays(rules.game.posted[0].table)["Straight"] == 2
    assert stud.Rules(f"{WILD}pays.straight = 2").game.posted[0].table == rules.game.posted[0].table
    assert rules.replace(pays="straight=3").game.posted[0].table == stud.load_game("wild-holdem-foldem").posted[0].table
    assert "paid like the bets, but for pair of aces (1 to 1)" in output("stud advise --game wild-holdem-foldem 2c9hTh")


def test_the_antes_own_rows_outlast_a_change_of_the_main_table():
    for rules in stud.Rules("wild-holdem-foldem", ante_pays="flush=9"), stud.Rules(f"{WILD}ante.pays.flush = 9"):
        changed = rules.replace(pays="flush=3,straight=2")
        ante = pays(changed.game.posted[0].table)
        assert (ante["Flush"], ante["Straight"], ante["Pair of aces"]) == (9, 2, 1)
        assert stud.read_game(stud.write_game(changed)) == changed.as_game()


def test_design_moves_an_ante_that_follows():
    start = stud.Rules("wild-holdem-foldem", pays="five of a kind=99,wild royal=99")
    edge = stud.analyze(start.replace(pays="sf=30")).house_edge
    [found] = stud.design({"sf": "10..60"}, edge, start, top=1).tables
    assert (found.house_edge, pays(found.rules.game.posted[0].table)["Straight flush"]) == (edge, 30)


def test_compare_takes_one_game_with_any_option_that_differs():
    def edges(options):
        return [row["house_edge"] for row in result(f"stud compare {options}")["rows"]]

    def edge(game, **options):
        return stud.analyze(stud.Rules(game, **options)).house_edge

    assert edges("--game let-it-ride --max-payout 1000") == [edge("let-it-ride"), edge("let-it-ride", max_payout=1000)]
    assert edges("--game wild-holdem-foldem --ante-pays flush=5")[1] == edge("wild-holdem-foldem", ante_pays="flush=5")
    assert edges("--game mississippi --side progressive=1 --meter 1000 --meter 2000") == [
        edge("mississippi", sides={"progressive": 1}, meter=meter) for meter in (1000, 2000)
    ]
