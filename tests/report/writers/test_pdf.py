"""The PDF, as its text reads back."""

import io
import re

import pytest
from pypdf import PdfReader

from pokercalc import InputError, __version__
from pokercalc.core import styles
from pokercalc.report import Column, Fact, Report, Summary, Table, render_bytes

from helpers import output


def pages(report, command=None):
    return [page.extract_text() for page in PdfReader(io.BytesIO(render_bytes(report, "pdf", command))).pages]


def test_the_par_sheet_states_its_rules_figures_and_source(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    output("mississippi report --bonus 100 -o sheet.pdf")
    texts = [" ".join(page.extract_text().split()) for page in PdfReader("sheet.pdf").pages]
    for words in ("Rules and assumptions", "capped at $50,000", "4.9149%", "8.6335%", f"pokercalc {__version__}"):
        assert words in texts[0]
    assert "pokercalc mississippi report --bonus 100" in texts[-1]
    assert all(f"Page {number} of {len(texts)}" in text for number, text in enumerate(texts, 1))


def test_a_long_table_has_each_row_once_and_its_headings_on_each_page():
    rows = [[f"row{at}x" + " wrapped" * (at % 7 * 5), at] for at in range(400)]
    table = Table("rows", "", [Column("name", "Heading"), Column("n", "N", styles.count)], rows, ["Total", 1])
    texts = [text for text in pages(Report("Long", [], [table])) if "row" in text]
    assert re.findall(r"row(\d+)x", "".join(texts)) == [str(at) for at in range(400)]
    assert [text.count("Heading") for text in texts] == [1] * len(texts)
    assert "".join(texts).count("Total") == 1


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("Стол Łódź ♠", "Стол Łódź ♠"),
        ("<b>a & b</i>", "<b>a & b</i>"),
        ("桌子", "桌子"),
        ("테이블", "테이블"),
        ("אב", "[U+05D0 U+05D1]"),
        ("ก\udcff\x00", "[U+0E01 U+DCFF U+0000]"),
    ],
)
def test_any_name_can_be_set(name, shown):
    parts = [Table("rows", name, [Column("name", name)], [[name]]), Summary("", [Fact("name", "Name", name)])]
    (text,) = pages(Report(name, [name], parts), name)
    assert " ".join(text.split()).count(shown) == 8


def test_one_unbroken_word_and_an_empty_table():
    parts = [Summary("", [Fact("name", "Name", "x" * 2000)]), Table("rows", "", [Column("name", "Name")], [])]
    text = "".join(pages(Report("Title", [], parts)))
    assert (text.count("x"), text.count("None.")) == (2000, 1)


def test_a_table_too_long_to_print_is_refused():
    with pytest.raises(InputError, match=r"\.xlsx or \.csv"):
        render_bytes(Report("Title", [], [Table("rows", "", [Column("n", "N")], [[1]] * 30_000)]), "pdf")
