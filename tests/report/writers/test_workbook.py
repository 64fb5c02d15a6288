"""The workbook: its stored values, its text, and its formulas as LibreOffice works them out."""

import io
import shutil
import subprocess
from dataclasses import replace
from fractions import Fraction as F

import openpyxl
import pytest

from pokercalc import InputError, mississippi, mulligan, stud
from pokercalc.core import styles
from pokercalc.core.distribution import Estimate
from pokercalc.house.rules import Antes
from pokercalc.report import Column, Fact, Report, Summary, Table, render_bytes

import toy_game
from helpers import GAME_FILES, output


def opened(report, *, values=False):
    return openpyxl.load_workbook(io.BytesIO(render_bytes(report, "xlsx")), data_only=values)


def cells(book):
    return [cell for sheet in book for row in sheet.iter_rows() for cell in row if cell.value is not None]


def about(value):
    return value if isinstance(value, str) else pytest.approx(value, rel=1e-10)


def beside(sheet, label, columns=1):
    """The cell to the right of the first one that holds this label."""
    return next(cell for row in sheet.iter_rows() for cell in row if cell.value == label).offset(0, columns)


def test_counts_and_pays_are_inputs_and_the_rest_is_live():
    report = mississippi.analyze().report()
    live, stored = opened(report), opened(report, values=True)
    royal = [beside(live["Return table"], "Royal flush", at) for at in range(1, 8)]
    assert [cell.data_type for cell in royal] == ["n", "f", "f", "n", "f", "f", "f"]
    assert royal[1].value == f"='Pay table'!$B${beside(live['Pay table'], 'Royal flush').row}"
    assert beside(live["Report"], "House edge (loss per ante)").data_type == "f"
    assert beside(stored["Report"], "House edge (loss per ante)").value == pytest.approx(53223 / 1082900, rel=1e-15)
    assert any("strategy is held fixed" in str(cell.value) for cell in cells(live))


def test_long_counts_are_also_whole():
    game = mulligan.analyze()
    texts = {cell.value for cell in cells(opened(game.report()))}
    assert {str(outcome.count) for outcome in game.outcomes} | {str(game.deals)} <= texts


@pytest.mark.parametrize("text", ["=1+1", "{=1+1}", "+A1", "@SUM(A1)", "http://example.invalid", "{/ev}", "a'b[c]:桌"])
def test_text_is_never_a_formula(text):
    columns = [Column("name", text), Column("n", "N", styles.count), Column("twice", "Twice", styles.count, "2*{n}")]
    tables = [Table(key, text, columns, [[text, 1, 2]], note=text) for key in ("a", "b")]
    summary = Summary(text, [Fact("name", text, text), Fact("sum", "Sum", 2, styles.count, "SUM({b/twice})")])
    written = cells(opened(Report(text, [text], [*tables, summary])))
    assert [cell.data_type for cell in written if cell.value == text] == ["s"] * 13
    assert sum(cell.data_type == "f" for cell in written) == 3
    assert not any(cell.hyperlink for cell in written)


def test_an_estimate_keeps_its_error():
    table = Table("rows", "", [Column("ev", "EV", styles.decimal(3))], [[Estimate(0.5, 0.125)]])
    assert [cell.value for cell in cells(opened(Report("T", [], [table])))] == ["T", "EV", "Standard error", 0.5, 0.125]


@pytest.mark.parametrize("game", ["mississippi", "mulligan"])
def test_a_saved_pay_table_reads_back(game, tmp_path):
    output(f"{game} paytables standard -o {tmp_path / 'table.xlsx'}")
    assert output(f"{game} paytables {tmp_path / 'table.xlsx'}") == output(f"{game} paytables standard")


def test_the_library_saves_by_the_ending(tmp_path):
    bonus = mississippi.analyze_bonus()
    for name, start in {"a.XLSX": b"PK", "a.pdf": b"%PDF", "a.md": b"# Miss", "a.json": b"{", "a": b"Miss"}.items():
        bonus.save(tmp_path / name)
        assert (tmp_path / name).read_bytes().startswith(start)
    for bad, cause in ((tmp_path / "a.xls", "endings"), (tmp_path / "no" / "a.pdf", "cannot write"), (3, "path")):
        with pytest.raises(InputError, match=cause):
            bonus.save(bad)
    with pytest.raises(InputError, match="save"):
        bonus.render("xlsx")
    assert len(list(tmp_path.iterdir())) == 5


@pytest.fixture
def recalculated(tmp_path):
    """Saving with openpyxl drops the stored values, so that LibreOffice has to work each one out."""
    office = shutil.which("soffice") or pytest.skip("LibreOffice is not installed")

    def recalculate(book):
        book.save(tmp_path / "in.xlsx")
        profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
        convert = ["--headless", "--convert-to", "xlsx", "--outdir", tmp_path / "out", tmp_path / "in.xlsx"]
        subprocess.run([office, profile, *convert], check=True, capture_output=True, timeout=300)
        return openpyxl.load_workbook(tmp_path / "out" / "in.xlsx", data_only=True)

    return recalculate


class BlindRules(toy_game.Rules):
    """Each of two results sets aside one wager's table, and leaves the other's."""

    antes = Antes(least=2, to_finish=3, most=3)

    @property
    def main_wagers(self):
        (main,) = super().main_wagers
        blind = replace(main, name="blind", title="Blind", instead=(*main.instead, ("odd", F(0))))
        return replace(main, instead=(*main.instead, ("even", F(3, 2)))), blind

    def ending_name(self, ending):
        return f"{self.table.rows[max(ending.rows[:2])].hand}, {ending.results[0]}"

    def ending(self, move, hand_strength):
        ending = super().ending(move, hand_strength)
        results = ending.results or ("odd" if hand_strength % 2 else "even",)
        return ending._replace(wagered=ending.wagered + 1, results=results)


WILD_BLIND = GAME_FILES / "wild-blind.toml"
RESULTS = {
    "bonus alone": mississippi.analyze_bonus,
    "mulligan": lambda: mulligan.analyze(mulligan.Rules(ante=25, bonus=25, max_payout=25000)),
    "progressive": lambda: stud.analyze(stud.Rules(ante=50, sides={"bonus": 7, "progressive": 1}, meter=10**5)),
    "two sides": lambda: stud.analyze(stud.Rules("let-it-ride", sides={"bonus": 5, "six-card": 2}, max_payout=200)),
    "blind": lambda: stud.analyze(stud.Rules("raise-it-up", max_payout=1000)).par_sheet(hands_per_hour=30),
    "envy": lambda: stud.analyze(stud.Rules(WILD_BLIND, sides={"jack": 1})).par_sheet(seats=2),
    "six seats": lambda: stud.analyze(strategy="points").par_sheet(seats=6, antes=[5, 100]),
    "meters alone": lambda: stud.analyze_side("jackpot", GAME_FILES / "three-meters.toml", stake=5, seats=4),
    "lost on a fold": lambda: stud.analyze_side("jack", WILD_BLIND, seats=2),
    "fixed odds": lambda: toy_game.Toy().analyze(BlindRules()),
    "fixed odds, capped": lambda: toy_game.Toy().analyze(BlindRules(bonus=5, max_payout=40)),
    "wild": lambda: stud.analyze(stud.Rules("wild-holdem-foldem")),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", RESULTS)
def test_every_formula_gives_the_exact_figure(name, recalculated):
    report = RESULTS[name]().report()
    live, stored = opened(report), opened(report, values=True)
    formulas = [(cell.parent.title, cell.coordinate) for cell in cells(live) if cell.data_type == "f"]
    fresh = recalculated(live)
    assert len(formulas) > 30
    for sheet, place in formulas:
        assert fresh[sheet][place].value == about(stored[sheet][place].value), (sheet, place)


@pytest.mark.slow
def test_changed_inputs_give_the_edges_of_the_same_play(recalculated):
    rules = mississippi.Rules(bonus=5)
    book = opened(mississippi.analyze(rules, strategy="points").report())
    beside(book["Pay table"], "Straight").value = 5
    beside(book["3 Card Bonus"], "Flush").value = 4
    beside(book["Report"], "Maximum payout").value = 600
    beside(book["Report"], "3 Card Bonus").value = 20
    changed = rules.replace(pays="straight=5", bonus_pays="flush=4", max_payout=600, bonus=20)
    exact, front = mississippi.analyze(changed, strategy="points"), recalculated(book)["Report"]
    for title, wager in zip(("Main game", "3 Card Bonus"), exact.wagers.values(), strict=True):
        assert F(beside(front, title, 2).value) == pytest.approx(wager.house_edge, rel=1e-10)
    assert beside(front, "Standard deviation (antes)").value == pytest.approx(exact.standard_deviation, rel=1e-10)


def is_input(cell):
    return cell.font.color is not None and cell.font.color.rgb == "FF0000FF"


def twin(cell, book):
    """The cell at the same place in another workbook."""
    return book.worksheets[cell.parent.parent.index(cell.parent)][cell.coordinate]


def steady(cards, bets):
    return "check" if len(cards) == 3 else "1x"


def envied_table(new):
    text = f"""format = 1
        extends = "let-it-ride"
        max_payout = {(700, 450)[new]}
        ante.pays = {{ "tens or better" = {(1, 2)[new]}, "two pair" = "lose" }}
        blind.pays = {{ "flush or better" = {(10, 12)[new]} }}
        [side.jack]
        cards = "all"
        in_cap = false
        meter = {{ amount = {(20000, 70000)[new]}, seed = {(5000, 9000)[new]}, contribution = "{(20, 15)[new]}%" }}
        envy = {{ "royal flush" = {(1000, 3000)[new]} }}
        [side.jack.pays]
        "royal flush" = "100% of meter"
        "straight flush" = "{(10, 5)[new]}% of meter"
        flush = "${(50, 60)[new]}"
        """
    sides = {"bonus": (5, 15)[new], "jack": (1, 2)[new]}
    rules = stud.Rules(
        text, ante=(5, 10)[new], sides=sides, pays=f"flush={(8, 9)[new]}", bonus_pays=f"flush={(3, 4)[new]}"
    )
    return stud.analyze(rules, strategy=steady).par_sheet(seats=(2, 5)[new], hands_per_hour=(40, 25)[new])


CHANGES = {
    "all at once": envied_table,
    "seats": lambda new: stud.analyze(stud.Rules(WILD_BLIND, sides={"jack": 1})).par_sheet(seats=(2, 5)[new]),
    "an ante that follows": lambda new: stud.analyze(
        stud.Rules("wild-holdem-foldem", pays=f"straight={(3, 2)[new]}"), strategy=lambda cards, bets: len(bets) + 1
    ),
    "pace": lambda new: stud.analyze().par_sheet(seats=3, hands_per_hour=(40, 25)[new], antes=[100]),
    "mulligan": lambda new: mulligan.analyze(
        mulligan.Rules(
            ante=(5, 25)[new], bonus=(5, 2)[new], pays=f"quads={(10, 15)[new]}", max_payout=(9000, 700)[new]
        ),
        stand_on="AK954",
    ),
    "a side bet": lambda new: stud.analyze_side(
        "progressive", pays=f"flush={(39, 49)[new]}", meter=10**5, seed=(0, 10**4)[new], contribution=(0.2, 0.1)[new]
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", CHANGES)
def test_no_figure_is_wrong_after_the_inputs_change(name, recalculated):
    """Give one workbook the inputs of another. Each number must become the other's, or ask to be solved again."""
    book, wanted = opened(CHANGES[name](False).report()), opened(CHANGES[name](True).report(), values=True)
    for cell in filter(is_input, cells(book)):
        cell.value = twin(cell, wanted).value
    fresh = recalculated(book)
    for cell in cells(wanted):
        value = twin(cell, fresh).value
        if (cell.data_type == "n" or cell.value in ("fair", "poor")) and value != "solve again":
            assert value == about(cell.value), (cell.parent.title, cell.coordinate)
        elif value == "solve again" and name in ("seats", "pace"):
            assert (name, cell.offset(0, -1).value) == ("seats", "Hours between such payouts at the table")


def test_a_hand_that_several_tables_pay_by_different_rows_has_a_formula():
    book = opened(stud.analyze(stud.Rules(WILD_BLIND, max_payout=None)).report())
    rows = [row for sheet in book for row in sheet.iter_rows() if row[0].value == "Wild royal + Royal flush"]
    assert any("blind" in str(cell.value) and "ante" in str(cell.value) for row in rows for cell in row)
