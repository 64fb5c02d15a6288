"""A chart as printed is the chart that was scored: an oracle plays real cards from its words."""

import csv
import html
import io
import json
import random
import re
from fractions import Fraction
from itertools import product

import openpyxl
import pytest
from pypdf import PdfReader
from stud_games import others, random_game, seeds, small_deck, some_exposed

from pokercalc import parse_cards, stud
from pokercalc.cards import card_names
from pokercalc.stud.trees.spots import decisions

from helpers import GAME_FILES, output
from oracles import stud as oracle
from oracles.chart_reader import Reader, printed_tables


def reader_of(chart):
    """The oracle knows the game from a file that stands alone."""
    return Reader(str(chart), oracle.Game(stud.write_game(chart.rules)))


def ways_to_bet(game, street):
    every = product(*(earlier.bets for earlier in game.streets[:street]))
    return [bets for bets in every if game.decides_after(bets)]


def check_hands(chart, reader, draw, classes=None):
    """Ask both about an example of each class of hands, or of so many, and about hands that are dealt at random."""
    game = chart.rules.game
    deck = [card for card in game.deck if card not in chart.dead]
    for street, seen in enumerate(game.seen):
        ahead, ways = [place for place in chart.exposed if place > seen], ways_to_bet(game, street)
        hands = sorted({spot.cards for spot in decisions(chart.rules, street, chart.exposed, chart.dead, plain=True)})
        hands = draw.sample(hands, min(classes or len(hands), len(hands)))
        hands += [tuple(draw.sample(deck, seen + len(ahead))) for _ in range(100)]
        for hand, bets in product(hands, draw.sample(ways, min(len(ways), 9))):
            question = hand[:seen], bets, dict(zip(ahead, hand[seen:], strict=True))
            assert reader(*question) == chart(*question), f"{card_names(hand)} after {bets}\n{chart}"


def slow(*values):
    return pytest.param(*values, marks=pytest.mark.slow)


@pytest.mark.parametrize(
    ("game", "options", "seen"),
    [
        *((game, {}, {}) for game in stud.built_in_games()),
        *((GAME_FILES / f"{name}.toml", {}, {}) for name in ("one-hole-card", "capped-blind", "joker")),
        *(slow(GAME_FILES / f"{name}.toml", {}, {}) for name in ("six-cards-three-bets", "wild-blind", "full-table")),
        ("mississippi", {"ante": 200}, {}),
        ("mississippi", {"ante": 100, "bonus": 100}, {}),
        ("mississippi", {}, {"exposed": 4}),
        (GAME_FILES / "one-hole-card.toml", {}, {"exposed": 5}),
        slow("big-raise", {}, {"dead": "Ah Ad Kc 7s"}),
        slow("wild-holdem-foldem", {}, {"exposed": 4}),
        slow("raise-it-up", {}, {"exposed": 4}),
    ],
    ids=lambda value: getattr(value, "stem", str(value)),
)
def test_the_printed_words_play_every_class_of_hands_as_the_chart_does(game, options, seen):
    chart = stud.chart(stud.Rules(game, **options), **seen)
    check_hands(chart, reader_of(chart), random.Random(1))


@pytest.mark.parametrize("seed", seeds(4, 60))
def test_random_games_on_a_whole_deck(seed):
    draw = random.Random(5000 + seed)
    drawn = random_game(draw, sizes=[5] if seed < 40 else [6], sides=False)
    chart = stud.chart(drawn.rules, exposed=some_exposed(draw, drawn.rules.game))
    check_hands(chart, Reader(str(chart), drawn.oracle()), draw, classes=1500)


@pytest.mark.parametrize("seed", seeds(6, 60))
def test_the_printed_words_bring_the_stated_returns_card_by_card(seed):
    draw = random.Random(3000 + seed)
    drawn = random_game(draw)
    rules = drawn.rules
    naive, deck = drawn.oracle(some_exposed(draw, rules.game)), small_deck(draw, 7, drawn.wild_cards)
    chart = stud.chart(rules, exposed=naive.exposed, dead=others(deck, rules))
    reader = Reader(str(chart), naive)

    def by_the_words(deal, seen, bets):
        return reader(deal[:seen], bets, {place: deal[place - 1] for place in naive.exposed if place > seen})

    ev = oracle.total(naive.whole(deck, strategy=by_the_words))
    assert (chart.analysis.ev, chart.cost) == (ev, oracle.total(naive.whole(deck)) - ev), drawn.text


@pytest.mark.parametrize(
    ("game", "ante", "cost"),
    [("mississippi", 200, Fraction(27, 1082900)), slow("raise-it-up", 5, pytest.approx(0.00034262, abs=1e-8))],
)
def test_the_printed_words_cost_what_the_chart_states(game, ante, cost):
    chart = stud.chart(stud.Rules(game, ante=ante))
    assert stud.analyze(chart.rules, strategy=reader_of(chart)).strategy_cost == chart.cost == cost


@pytest.mark.parametrize(
    ("game", "cards", "bets", "play"),
    [
        (GAME_FILES / "one-hole-card.toml", "AsKsQsJs", (0, 0, 0), "check"),
        (GAME_FILES / "one-hole-card.toml", "9s8s7s5s", (0, 0, 0), "1x"),
        (GAME_FILES / "joker.toml", "Jk5s", (), "3x"),
        ("raise-it-up", "2c4d5h6s8c", (0, 0), "1x"),
    ],
    ids=["a royal draw", "a lesser draw", "a wild card is no low pair", "a double inside draw"],
)
def test_hands_that_fit_the_words_of_two_lines(game, cards, bets, play):
    assert reader_of(stud.chart(stud.Rules(game)))(parse_cards(cards, 1), bets) == play


def test_a_term_is_explained_where_it_is_used():
    pages = [" ".join(str(stud.chart(stud.Rules(game))).split()) for game in ("double-down", "big-raise")]
    assert [("are inside draws" in page, "is a gap" in page) for page in pages] == [
        (True, False),
        (False, True),
    ]


def words_in(path):
    match path.suffix:
        case ".pdf":
            return [page.extract_text() for page in PdfReader(path).pages]
        case ".xlsx":
            return [str(cell) for sheet in openpyxl.load_workbook(path) for row in sheet.values for cell in row if cell]
        case ".csv":
            return [cell for row in csv.reader(io.StringIO(path.read_text("utf-8"))) for cell in row]
        case ".json":
            page = json.loads(path.read_text("utf-8"))
            rows = [row for key in page if key.startswith("street_") for row in page[key]]
            return [*page["assumptions"], *(cell for row in rows for cell in row.values() if cell)]
    return [html.unescape(re.sub(r"<[^>]*>|[|\\]", " ", path.read_text("utf-8")))]


@pytest.mark.parametrize("suffix", ["md", "html", "csv", "json", "xlsx", "pdf"])
def test_every_format_has_the_same_lines_in_the_same_order(suffix, tmp_path):
    line, path = f"stud chart --game {(GAME_FILES / 'joker.toml').as_posix()}", tmp_path / f"chart.{suffix}"
    text = output(line)
    output(f"{line} -o {path.as_posix()}")
    written = " ".join(word for word in " ".join(words_in(path)).split() if word not in ("-", "•"))
    for rows in printed_tables(text).values():
        assert " ".join(cell for row in rows for cell in row if cell) in written
    assert " ".join(text[text.index("One 52-card") : text.index("\n\n")].split()) in written
