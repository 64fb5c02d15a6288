"""What is written reads back, and no sentence that changes the game is passed over."""

import csv
import io
import random
from dataclasses import replace
from fractions import Fraction
from functools import cache

import pytest
from paytable.sample_tables import MISSISSIPPI, ROWS, catalog_of

from pokercalc import stud
from pokercalc.paytable import PaySheet, Prize, build_table
from pokercalc.paytable.reports.table import sheet_text

from helpers import output, result

GAMES = [*stud.built_in_games(), "four-sides", "mulligan", "mulligan-3"]
FORMATS = ["txt", "md", "csv", "html", "xlsx"]


def random_sum(draw):
    return Fraction(draw.randint(1, 10 ** draw.randint(1, 8)), draw.choice([1, 1, 1, 2, 8, 100, 1000]))


def random_table(draw, table, spec):
    def pay(row):
        if spec.prizes and draw.random() < 0.2:
            share = Prize(share=Fraction(draw.randint(1, 800), 800), meter=draw.choice(["meter", "major", "gold"]))
            return draw.choice([share, Prize(random_sum(draw))])
        return Fraction(draw.randint(0, 3000), draw.choice([1, 1, 2, 3, 5])) if draw.random() < 0.7 else row.pay

    rows = {row.hand: pay(row) for row in table.rows}
    if spec.prizes and spec.size > 2 and draw.random() < 0.5:
        rows[f"Flush in {draw.choice(['spades', 'hearts or diamonds'])}"] = 77
    envy = {hand: random_sum(draw) for hand in list(rows)[:2]} if spec.prizes and draw.random() < 0.5 else None
    return build_table(rows, spec, "random", envy)


def random_sheet(draw, catalog):
    usual = catalog.load("standard")
    kept = [side for side in usual.sides if draw.random() < 0.6]
    sides = {side: random_table(draw, usual.sides[side], catalog.sides[side]) for side in kept}
    main = random_table(draw, usual.main, catalog.main) if not sides or draw.random() < 0.7 else None
    return PaySheet("copy", main, sides, draw.choice([None, random_sum(draw), random_sum(draw) / 3]))


@pytest.mark.parametrize("count", [2, pytest.param(20, marks=pytest.mark.slow)])
@pytest.mark.parametrize("game", GAMES)
def test_whatever_is_written_reads_back(tmp_path, game, count):
    catalog, draw = catalog_of(game), random.Random(game)
    for sheet in [catalog.load("standard"), *(random_sheet(draw, catalog) for _ in range(count))]:
        copies = [sheet_text(sheet)]
        for ending in FORMATS:
            sheet.save(tmp_path / f"copy.{ending}")
            copies.append((tmp_path / f"copy.{ending}").read_bytes())
        for copy in copies:
            reading = catalog.inspect(copy)
            assert reading.error is None, sheet_text(sheet)
            assert (replace(reading.sheet, name=sheet.name), reading.sheet.origins[0].skipped) == (sheet, ())


@pytest.mark.parametrize("game", ["mississippi", "mulligan"])
@pytest.mark.parametrize("ending", ["txt", "csv"])
def test_every_built_in_table_prints_in_a_form_that_reads_back(tmp_path, game, ending):
    path = f"{tmp_path.as_posix()}/copy.{ending}"
    for row in result(f"{game} paytables")["rows"]:
        output(f"{game} paytables {row['name']} -o {path}")
        assert output(f"{game} paytables {path}") == output(f"{game} paytables {row['name']}")


CHANGES = """\
5% commission on all wins; House keeps a tenth; Less tax; Subject to withholding; Casino withholds part of large amounts
Deuces are wild; Deuces wild; Jokers wild; One joker added; Sevens count as anything; Spanish deck; Two decks; 48 cards
Payouts halved; Halved on Sundays; Doubled; x2; Double for diamonds; Spades only; Suited only; Suspended; Not offered
Flush beats full house; Straights may wrap; Aces are high only; Wheel does not count; Q-K-A-2-3 is a straight
All pays are for 1; Pays include the stake; Stake included; Stake not returned; Ante is not returned; Bonus pays for 1
Ante pays even money; Ante pushes; Paid on the ante only; Paid on the ante; Raises pay half; 3rd street bets pay
Pairs of fives push; Low pairs push; Pair of 5s is a push; Push on any pair; Ties lose; Dealer wins ties; Tens win
Max payout $1,000; Table max 25,000; House limit $25,000 per hand; Bonus capped at $500; Royal limited to $25,000
Maximum payout 500 × ante; Maximum payout 1000 bets; Maximum payout: fifty thousand dollars; Limit 10k; Up to $900
Maximum payout $50,000 (bonus excluded); Max payout per wager $10,000; Maximum payout on the main game $20,000
Maximum raise 2x; Max bet 2 antes; Maximum 2 bets; No folding; Surrender half; Bet 1 to 4 times the ante; Max bet 2
Dealer must qualify; Dealer qualifies with king high; Win 19 to 20; Fee of $1 a round; 25 cents per hand; Rake applies
Let It Ride; Caribbean Stud; Three Card Poker; Super Mississippi Stud; Mississippi Stud Xtreme; Joker Poker
Royal flush 1000 to 1; Flush now 7; Was 5; 7 from March; Straight pays 5 on weekends; Flushes pay one more
Insurance is offered; Losses are refunded; Mystery multiplier; Loses if folded; Lost on a fold; Rounded down
Los doses son comodines; Auszahlung inklusive Einsatz möglich; 二是万能牌; Deuсes are wіld"""
SENTENCES = [sentence for line in CHANGES.splitlines() for sentence in line.split("; ")]
CASES = [str, str.upper, str.title, "*{}.".format, "Note: {}".format, "({})".format, "Riverbend Casino - {}".format]


def grid(draw):
    odds = draw.choice(["{}", "{} to 1"])
    rows = [[hand, odds.format(pay) if pay else "push"] for hand, pay in ROWS]
    bonus = [["Straight flush", 40], ["Trips", 30], ["Straight", 6], ["Flush", 4], ["Pair", 1]]
    header = draw.choice([[], [["Hand", "Pays"]], [["Hand", "Pays", "Notes"]]])
    return [*header, *rows, ["3 Card Bonus"], *([hand, odds.format(pay)] for hand, pay in bonus)]


def written(rows, form):
    if form == "html":
        return "<table>" + "".join("<tr>" + "".join(f"<td>{cell}</td>" for cell in row) for row in rows) + "</table>"
    if form in (" ", " | "):
        return "\n".join(form.join(row) for row in rows)
    text = io.StringIO()
    csv.writer(text, delimiter=form).writerows(rows)
    return text.getvalue()


@cache
def clean_sheet(text):
    return MISSISSIPPI.load(text + "\n")


def with_sentence(draw, rows, sentence):
    rows = [list(row) for row in rows]
    at = draw.randrange(len(rows))
    match draw.randrange(4):
        case 0:
            rows.insert(draw.randint(0, len(rows)), [sentence])
        case 1:
            rows[at].append(sentence)
        case 2:
            rows[at].insert(0, sentence)
        case _:
            rows[at][draw.randrange(len(rows[at]))] += f" {sentence}"
    return rows


@pytest.mark.parametrize("count", [4, pytest.param(60, marks=pytest.mark.slow)])
def test_a_sentence_that_changes_the_game_is_read_or_refused(count):
    draw, passed_over = random.Random(count), set()
    for sentence in SENTENCES * count:
        rows, form = grid(draw), draw.choice([",", ";", "\t", " ", " | ", "html"])
        changed = with_sentence(draw, rows, draw.choice(CASES)(sentence))
        if MISSISSIPPI.inspect(written(changed, form)).sheet == clean_sheet(written(rows, form)):
            passed_over.add(next(tuple(row) for row in changed if row not in rows))
    assert sorted(passed_over) == []
