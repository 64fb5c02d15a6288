"""The workbook: its stored values, its text, and its formulas as LibreOffice works them out."""

import io
import shutil
import subprocess
from fractions import Fraction as F
from pathlib import Path

import openpyxl
import pytest

from pokercalc import InputError, mississippi, mulligan, stud
from pokercalc.core import styles
from pokercalc.core.distribution import Estimate
from pokercalc.report import Column, Fact, Report, Summary, Table, render_bytes

from helpers import output


def opened(report, *, values=False):
    return openpyxl.load_workbook(io.BytesIO(render_bytes(report, "xlsx")), data_only=values)


def cells(book):
    return [cell for sheet in book for row in sheet.iter_rows() for cell in row if cell.value is not None]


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


WILD_BLIND = Path(__file__).parents[1] / "stud" / "games" / "wild-blind.toml"
RESULTS = {
    "bonus alone": mississippi.analyze_bonus,
    "mulligan": lambda: mulligan.analyze(mulligan.Rules(ante=25, bonus=25, max_payout=25000)),
    "progressive": lambda: stud.analyze(stud.Rules(ante=50, sides={"bonus": 7, "progressive": 1}, meter=10**5)),
    "two sides": lambda: stud.analyze(stud.Rules("let-it-ride", sides={"bonus": 5, "six-card": 2}, max_payout=200)),
    "blind": lambda: stud.analyze(stud.Rules("raise-it-up", max_payout=1000)).par_sheet(hands_per_hour=30),
    "envy": lambda: stud.analyze(stud.Rules(WILD_BLIND, sides={"jack": 1})).par_sheet(seats=2),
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
        assert fresh[sheet][place].value == pytest.approx(stored[sheet][place].value, rel=1e-10), (sheet, place)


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


def test_a_hand_that_several_tables_pay_by_different_rows_has_a_formula():
    book = opened(stud.analyze(stud.Rules(WILD_BLIND, max_payout=None)).report())
    rows = [row for sheet in book for row in sheet.iter_rows() if row[0].value == "Wild royal + Royal flush"]
    assert any("blind" in str(cell.value) and "ante" in str(cell.value) for row in rows for cell in row)
