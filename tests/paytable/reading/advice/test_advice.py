"""Take every piece of advice that a refusal gives: the result is the right table, or another refusal."""

import random
import re
import shlex
from itertools import product
from pathlib import Path

import pytest
from paytable.sample_tables import BONUS, LINES, MISSISSIPPI, RIDE, USUAL, catalog_of

from pokercalc import PayTableError, stud

from helpers import output, refusal, result

MAIN_HANDS = ["Royal Flush", "Straight Flush", "Four of a Kind", "Full House", "Flush", "Straight", "Three of a Kind"]
MAIN_HANDS += ["Two Pair", "Jacks or Better"]
BONUS_HANDS = ["Mini Royal", "Straight Flush", "Three of a Kind", "Straight", "Flush", "Pair"]

# Each says just what its plain line says, in words that the reader does not take.
SAME_ROW = [
    "{hand} {pay} - our favourite",
    "{hand} {pay} (lowest win)",
    "{hand}: {pay}, paid at once",
    "If you make a {hand}, the house gives you {pay}",
    "NEW! {hand} {pay}",
    "{hand} earns {pay}",
    "{hand} ... {pay} ... ask how",
    "Congratulations on a {hand}! You collect {pay}.",
]
SAME_CAP = [
    "${cap:,} maximum aggregate payout. Partners share one limit.",
    "The most that we pay anyone is capped at ${cap:,} each round, as posted",
    "House limit on winnings: €{cap}",
    "Maximum payout ${cap:,} (see the pit boss)",
    "Table max {cap:,}",
    "Whatever the odds, the maximum payout for one round of play shall be ${cap:,}",
    "Nobody is paid more than ${cap:,} in a hand",
    "${cap:,} is the most we pay",
]
SAME_BASIS = ["All figures shown here are for 1, as on a slot machine", "Every amount listed includes your stake"]
NOTES = [
    "No smoking",
    "Dealer burns a card",
    "Ask about our $5 chips",
    "A flush is five cards alike",
    "Bonus bets welcome",
]
OTHER_BETS = [
    ["Six Card Bonus", "Royal Flush 1000 to 1", "Straight Flush 200 to 1", "Quads 50 to 1", "Full House 25 to 1"],
    ["Lucky Lady", "Super Royal $100,000", "Royal Flush 777 to 1", "Straight Flush 77 to 1"],
]
# No pay table can say these, so every reading of them is wrong.
NARROWED_ROW = ["{hand} {pay} in spades", "{hand} {pay} (ante only)", "Suited {hand} {pay}", "{hand} {pay}, max $900"]
NARROWED_ROW += ["{hand} {pay}, fifty grand tops", "{hand} {pay} including stake", "{hand} {pay} (now five)"]
NARROWED_CAP = ["Bonus capped at $500", "Royal flush limited to $25,000", "Maximum win $250,000 per day"]
NARROWED_CAP += ["Maximum payout 5,000 times the ante", "Max payout $20,000 on the main game"]
NARROWED_CAP += ["Maximum payout 500x the ante", "Maximum payout $2 mil", "Maximum payout 5 lakh"]
NARROWED_CAP += ["Daily maximum payout $25,000"]
CAP_IN_WORDS = [
    "Twenty-five grand is the most we pay",
    "25 grand is the most you can win",
    "Wins are capped at a grand",
]


def advised(message):
    """The options that a message gives: those to add, and for each line with two readings the choices."""
    plain = re.search(r"If [^\"']*, add ((?: ?--\S+ [\w=,-]*\d)+)", message)
    choices = [
        re.findall(r'--read-lines "[^"]*"', line) for line in re.findall(r"For line \d+, add (.*?\")(?:\. |$)", message)
    ]
    return [" ".join([plain[1] if plain else "", *picked]) for picked in product(*choices) if plain or picked]


def as_arguments(options):
    words = shlex.split(options)
    pairs = list(zip(words[::2], words[1::2], strict=True))
    return {
        "read_lines": [value for option, value in pairs if option == "--read-lines"],
        "ignore_lines": next((value for option, value in pairs if option == "--ignore-lines"), None),
    }


def random_card(draw):
    """Plain lines, each with a way to spoil it that keeps its meaning."""
    is_bare, gap, lines = draw.random() < 0.3, draw.choice([" ", "\t", ": "]), []

    def add_rows(hands, top):
        for hand, pay in zip(hands, sorted(draw.sample(range(2, top), len(hands)), reverse=True), strict=True):
            odds = f"{pay} for 1" if is_bare else draw.choice([f"{pay} to 1", f"{pay}:1"])
            lines.append((f"{hand}{gap}{pay if is_bare else odds}", draw.choice(SAME_ROW).format(hand=hand, pay=odds)))

    add_rows(MAIN_HANDS, 900)
    lines += [("Pair of 6s to 10s push", "Pair of 6s to 10s pushes - you get your bets back")]
    lines += [("All other hands lose", "All other hands lose, sorry to say")] * draw.randrange(2)
    if draw.random() < 0.5:
        lines.append(("3 Card Bonus", "3 Card Bonus"))
        add_rows(BONUS_HANDS[draw.randrange(2) :], 90)
    if draw.random() < 0.7:
        cap = draw.randrange(20, 99) * 1000
        lines.append((f"Maximum payout ${cap}", draw.choice(SAME_CAP).format(cap=cap)))
    if is_bare:
        lines.insert(draw.choice([0, len(lines)]), ("All pays are for 1", draw.choice(SAME_BASIS)))
    return lines


def spoilt(draw, card):
    lines = [odd if draw.random() < 0.2 else plain for plain, odd in card]
    for _ in range(draw.randrange(3)):
        lines.insert(draw.choice([0, draw.randint(0, len(lines)), len(lines)]), draw.choice(NOTES))
    return lines + (draw.choice(OTHER_BETS) if draw.random() < 0.15 and "Maximum" not in lines[-1] else [])


def outcomes(lines):
    """What each way of taking the advice gives, again and again: a sheet, or None for a refusal with no advice."""
    text, tried = "\n".join(lines), ""
    for _ in range(3):
        reading = MISSISSIPPI.inspect(text, **as_arguments(tried))
        if reading.sheet or not (steps := advised(reading.error)):
            return [reading.sheet]
        if steps[1:]:
            return [MISSISSIPPI.inspect(text, **as_arguments(f"{tried} {step}")).sheet for step in steps]
        tried = f"{re.sub(r'--ignore-lines [^ ]+', '', tried) if '--ignore' in steps[0] else tried} {steps[0]}"
    return [None]


@pytest.mark.parametrize("count", [150, pytest.param(4000, marks=pytest.mark.slow)])
def test_advice_leads_to_the_right_table_or_to_none(count):
    draw, reached = random.Random(count), 0
    for _ in range(count):
        card = random_card(draw)
        right, lines = MISSISSIPPI.load("\n".join(plain for plain, _ in card)), spoilt(draw, card)
        found = outcomes(lines)
        # Of several readings one must be right. The only one may not be wrong.
        assert right in found or not any(found), "\n".join(lines)
        reached += right in found
    assert reached > 0.8 * count


@pytest.mark.parametrize("count", [60, pytest.param(1500, marks=pytest.mark.slow)])
def test_no_line_that_counts_can_be_ignored(count):
    draw = random.Random(count)
    for _ in range(count):
        card = random_card(draw)
        right, lines = MISSISSIPPI.load("\n".join(plain for plain, _ in card)), spoilt(draw, card)
        refused = [line.number for line in MISSISSIPPI.inspect("\n".join(lines)).refused]
        for ignored in refused, [*refused, draw.randint(1, len(lines))]:
            sheet = MISSISSIPPI.inspect("\n".join(lines), ignore_lines=ignored).sheet
            assert sheet in (None, right), (ignored, "\n".join(lines))


@pytest.mark.parametrize("line", NARROWED_ROW)
@pytest.mark.parametrize(("at", "hand"), [(0, "Mini Royal"), (5, "Pair")])
def test_no_reading_drops_words_that_narrow_a_row(line, at, hand):
    rows = ["Mini Royal 50 to 1", *BONUS]
    rows[at] = line.format(hand=hand, pay="2 to 1")
    assert outcomes(["3 Card Bonus", *rows]) == [None]


@pytest.mark.parametrize(
    "lines",
    [
        [*LINES[:9], "Mid pair gets bets back", "All other hands lose"],
        [*LINES[:9], "Paire de 6 à 10: égalité", "All other hands lose"],
        [*LINES[:9], "All other hands lose", "Note that with 6s, 7s, 8s, 9s or 10s paired nobody wins"],
        ["Bonus", "AKQ same suit 50", *BONUS],
        ["Bonus", *BONUS[:4], "Two alike pays even"],
        ["Bonus", *BONUS, "(10s or better)"],
        [*LINES[:9], "Pairs 6 thru 10 neither win nor lose", "All other hands lose"],
        ["Bonus", *BONUS, "A mini royal, when dealt, is paid fifty times the wager"],
        ["Bonus", *BONUS[:4], "Two matching cards double your money"],
        ["Bonus", *BONUS[:3], "Flush 3 or 4 to 1", BONUS[4]],
        [*LINES, "Straights pay the same as flushes"],
        [*LINES, "Royal is good for a dime, tops"],
        ["Hand,American odds", *(row.replace(" to 1", "00") for row in LINES)],
        ["Moneyline", *(row.replace(" to 1", "00") for row in LINES)],
        ["Hand,Win on $5 bet", *(row.replace(" to 1", "") for row in LINES)],
        [*(row.replace(" to 1", "") for row in LINES), "Payouts based on a $5 bet"],
    ],
)
def test_a_row_in_unknown_words_is_never_taken_for_a_note(lines):
    assert outcomes(lines) == [None]


@pytest.mark.parametrize(
    "line",
    [
        "We never pay more than a quarter of a million",
        "Nobody leaves with over fifty thousand",
        "A cool mil is the most we pay",
        "Ten large and not a penny more",
        "We pay no more than five hundred antes",
        "El pago máximo es de veinticinco mil euros",
        "5% commission",
        "The house keeps a tenth of every bet",
        "Flushes pay double on Tuesdays",
        "A flush earns you seven times your bet",
        "A flush gets seven to one here",
    ],
)
def test_a_line_with_an_unexplained_amount_is_never_offered_as_a_note(line):
    assert not advised(MISSISSIPPI.inspect("\n".join([*LINES, line])).error)
    assert MISSISSIPPI.load("\n".join([*LINES, line]), read_lines="11: note").main == USUAL


@pytest.mark.parametrize(
    "line",
    [
        "Raise one to three times your ante on third street",
        "Winning hands are paid on all three bets",
        "Our house edge is a low 4.91% of the ante",
        "A royal flush comes 1 in 649,740 times",
        "12:34-15.67 Odds for each wager",
        "Version 3.2 - Dealers trained June 5, 2021",
    ],
)
def test_a_count_a_statistic_or_the_size_of_a_bet_is_no_amount(line):
    assert [sheet.main for sheet in outcomes([line, *LINES])] == [USUAL]


@pytest.mark.parametrize("line", NARROWED_CAP + CAP_IN_WORDS)
def test_a_limit_that_is_narrower_or_in_words_has_no_reading_and_cannot_be_ignored(line):
    assert outcomes([*LINES, line]) == [None]
    assert "cannot be ignored" in MISSISSIPPI.inspect("\n".join([*LINES, line]), ignore_lines=11).error


def test_decimal_odds_include_the_stake_and_a_small_table_maximum_is_a_bet_limit():
    rows = ["Straight Flush 41", "Trips 31", "Straight 7", "Flush 5", "Pair 2"]
    sheet = MISSISSIPPI.load("\n".join(["Bonus", "Decimal odds", *rows, "Table max: $100"]))
    assert ([row.pay for row in sheet.sides["bonus"].rows[-6:-1]], sheet.max_payout) == ([40, 30, 6, 4, 1], None)


@pytest.fixture
def saved(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def save(lines, name="mine.txt"):
        Path(name).write_text("\n".join(lines), "utf-8")
        return name

    return save


@pytest.mark.parametrize(
    ("line", "lines", "ev"),
    [
        (
            "mississippi report",
            [*LINES[:9], "Pair of 6s to 10s pushes - you get your bets back", "All other hands lose"],
            "-53223/1082900",
        ),
        ("stud report --game let-it-ride --ante 25", [*RIDE, SAME_CAP[0].format(cap=50_000)], "-118889/3248700"),
        (
            "stud report --game let-it-ride",
            ["Hand,Cards,Pays", *(re.sub(r" (?=\d+ to 1)", ",,", row) for row in RIDE[:-1]), "Pair,10-A,1 to 1"],
            "-37963/1082900",
        ),
        ("mississippi report", ["Bet big and win up to 500 to 1!", *LINES], "-53223/1082900"),
        (
            "mississippi report",
            ["Hand,Cards,Pays", *(re.sub(r" (?=\d+ to 1)", ",,", row) for row in LINES[:9]), "Pair,6-10,Push"],
            "-53223/1082900",
        ),
        ("mississippi bonus", ["3 Card Bonus (played with 3 on the board)", *BONUS], "-128/5525"),
        ("mississippi bonus", [*BONUS[:4], "Pair 1 to 1 (lowest win)", "No pets"], "-128/5525"),
        ("mississippi bonus", [f"Our lucky guests get: {', '.join(BONUS)}"], "-128/5525"),
        ("mississippi bonus", [" ".join(BONUS).replace("Straight 6", "Stragiht 6")], "-128/5525"),
        ("mississippi bonus", [*BONUS[:2], f"A {BONUS[2]}, and a {BONUS[3]}.", BONUS[4]], "-128/5525"),
        ("mississippi bonus", [*BONUS[:4], "Pair 1 to 1 - 2 matching cards in 3 dealt cards"], "-128/5525"),
        ("mississippi bonus", [f"No dealer to beat; we give: {' · '.join(BONUS)}"], "-128/5525"),
        ("mississippi bonus", [f"{', '.join(BONUS)}. A high card loses the lot."], "-128/5525"),
        ("mississippi bonus", ["4.1 Pair Plus is paid, win or lose, on the board", *BONUS, "High card -"], "-128/5525"),
        ("mississippi report", [*LINES, "A flush pays 6 to 1."], "-53223/1082900"),
        ("mississippi report", [*LINES, *OTHER_BETS[1]], "-53223/1082900"),
        ("mississippi bonus", [*LINES, "Lucky Trio Bet", *BONUS], "-128/5525"),
        ("mississippi bonus", [*BONUS[:2], "Stragiht 6 to 1", *BONUS[3:]], "-128/5525"),
    ],
)
def test_one_step_on_the_command_line(saved, line, lines, ev):
    line += f" --table {saved(lines)}"
    assert [str(result(f"{line} {step}")["ev"]) for step in advised(refusal(line))] == [ev]


@pytest.mark.parametrize(
    ("lines", "tables"),
    [
        ([*BONUS[:4], "Pair,0"], ["40/30/6/4 push", "40/30/6/4 lose"]),
        ([*BONUS[:4], "Pair", "0"], ["40/30/6/4 push", "40/30/6/4 lose"]),
        ([*BONUS[:4], "Pair (1)"], ["40/30/6/4 lose", "40/30/6/4/1"]),
        ([BONUS[0], "Trips 25-30", *BONUS[2:]], ["40/25/6/4/1", "40/30/6/4/1"]),
        ([f"{BONUS[0]} Straight Flush 5 to 1", *BONUS[1:]], ["40/30/6/4/1", "5/30/6/4/1"]),
        (["Straight Flush +4000", *BONUS[1:]], ["40/30/6/4/1", "4000/30/6/4/1"]),
        (["Straight Flush 40x", *BONUS[1:]], ["40/30/6/4/1", "39/30/6/4/1"]),
        (
            ["Straight Flush 41", "Trips 31", "Straight 7", "Flush 5", "Pair 2", "Figures are total returned"],
            ["41/31/7/5/2", "40/30/6/4/1", "$41/$31/$7/$5/$2"],
        ),
        ([BONUS[0], "Trips 25 to 30", *BONUS[2:]], ["40/25/6/4/1", "40/30/6/4/1"]),
        (["Straight Flush 1:40", *BONUS[1:]], ["40/30/6/4/1", "1:40/30/6/4/1"]),
        (
            ["Hand,Prize", "Straight Flush,41", "Trips,31", "Straight,7", "Flush,5", "Pair,2"],
            ["41/31/7/5/2", "40/30/6/4/1", "$41/$31/$7/$5/$2"],
        ),
        (
            ["Hand,Total return", "Straight Flush,41", "Trips,31", "Straight,7", "Flush,5", "Pair,2"],
            ["41/31/7/5/2", "40/30/6/4/1", "$41/$31/$7/$5/$2"],
        ),
    ],
)
def test_each_of_two_readings_is_offered(lines, tables):
    def summary(options):
        table = MISSISSIPPI.load("\n".join(lines), "bonus", **as_arguments(options)).sides["bonus"]
        return table.pays + {0: " push", -1: " lose"}.get(table.rows[4].pay, "")

    assert list(map(summary, advised(MISSISSIPPI.inspect("\n".join(lines), side="bonus").error))) == tables


@pytest.mark.parametrize("row", ["{0} {1}", "{0},{1}", "{1} | {0}", "{0}\n{1}"])
def test_american_odds_are_refused_with_their_reading(row):
    def card(pays):
        return ["3 Card Bonus", *(row.format(*pair) for pair in zip(BONUS_HANDS[1:], pays.split(), strict=True))]

    assert [one.sides["bonus"].pays for one in outcomes(card("+4000 +3000 +600 +350 -150"))] == ["40/30/6/7:2/2:3"]
    assert MISSISSIPPI.load("\n".join(card("+400 +30 +6 +5 +3"))).sides["bonus"].pays == "400/30/6/5/3"


@pytest.mark.parametrize("line", ["Win up to $25,000!", "Top prize $25,000", "Max Win: 1,000", "$25,000 per hand"])
def test_a_slogan_or_a_bare_figure_may_or_may_not_be_the_cap(line):
    caps = [sheet.max_payout for sheet in outcomes([line, *LINES])]
    assert caps == [1000 if "1,000" in line else 25_000, None]


@pytest.mark.parametrize("returns", [("40:1", "30:1", "6:1", "4:1", "1:1"), (40, 30, 6, 4, 1)])
def test_two_columns_that_could_both_be_the_pays_must_be_chosen_between(returns):
    rows = zip(BONUS_HANDS[1:], (459, 424, 30, 19, 5), returns, strict=True)
    text = "\n".join(["Hand,Odds,Return", *(f"{hand},{odds}:1,{pay}" for hand, odds, pay in rows)])
    assert MISSISSIPPI.inspect(text, side="bonus").columns == ("Odds", "Return")
    step, *_ = advised(MISSISSIPPI.inspect(text, side="bonus", column="Return").error or "") or [""]
    assert MISSISSIPPI.load(text, "bonus", column="Return", **as_arguments(step)).sides["bonus"].pays == "40/30/6/4/1"


def test_a_line_may_be_ignored_once_an_option_gives_what_it_says(saved):
    file = saved([*LINES[:9], "Pair of 6s to 10s pushes, happily", "All others lose", SAME_CAP[0].format(cap=25_000)])
    line = f"mississippi report --ante 500 --table {file} --ignore-lines 10,12"
    assert "would lack its row for pair of sixes to tens" in refusal(f"{line} --max-payout 25000")
    assert "would lack its limit on winnings" in refusal(f'{line} --pays "6s to 10s=push"')
    assert str(result(f'{line} --pays "6s to 10s=push" --max-payout 25000')["ev"]) == "-537137/3248700"


def test_a_whole_table_of_another_bet_may_be_ignored():
    assert MISSISSIPPI.load("\n".join([*LINES, *OTHER_BETS[0]]), ignore_lines="11-15").main == USUAL


def test_a_note_beside_a_row_of_another_table_is_not_offered_for_ignoring():
    rows = zip(LINES, [*BONUS, *["No smoking"] * 5], strict=True)
    lines = [re.sub(r" (\d+ to 1|Push)", r",\1", f"{left},,{right}") for left, right in rows]
    assert "--ignore-lines" not in MISSISSIPPI.inspect("\n".join(["Main game,,,3 Card Bonus", *lines])).error


def test_the_heading_says_how_a_line_was_read_and_each_file_has_its_own_lines(saved):
    side = saved([*BONUS[:4], "Pair 1 to 1 (lowest win)"], "side.txt")
    line = f"mississippi report --table {saved([*LINES[:9], 'Mid pairs come back'])} --bonus 5 --bonus-table {side}"
    line += ' --read-lines "10: 6s to 10s push"'
    assert refusal(line).endswith("add --read-lines bonus=5\n")
    heading = " ".join(output(f"{line} --read-lines bonus=5").split())
    assert 'Read in mine.txt: line 10 as "6s to 10s push". Read in side.txt: line 5 as "Pair 1 to 1".' in heading


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ("3", "no one reading was proposed for line 3"),
        ("99", "has no line 99 to read"),
        ("Flush 6 to 1", "written like 3-5"),
        ("3-4: Flush 6 to 1", "written like 3-5"),
        (["3: Quads 40", "3: Quads 50"], "two readings"),
        ("bonus=3", "not a file of yours"),
        (3.5, "written like 3-5"),
    ],
)
def test_lines_to_read_are_checked(given, cause):
    with pytest.raises(PayTableError, match=cause):
        stud.Rules(table="\n".join(LINES), read_lines=given)


def test_what_would_be_refused_next_is_in_the_same_message():
    rows = [f"{line}\t{line.split(maxsplit=line.count(' ') - 2)[-1]}" for line in BONUS]
    error = catalog_of("mississippi").inspect("\n".join(["No smoking", "Hand A B", *rows]), side="bonus").error
    assert "--ignore-lines 1" in error
    assert "Choose one with --column" in error
