import pytest

from pokercalc.paytable.reading.files.cells import lines_of


def cells(text):
    return [(line.number, line.cells) for line in lines_of(text, "t.csv").lines]


@pytest.mark.parametrize(("first", "second"), [('"', '"'), ('"new', ""), ('"new', '6"'), ('"new', '"old"')])
def test_a_stray_quote_swallows_no_line(first, second):
    found = cells(f"Straight,6,{first}\nFlush,4,{second}\nPair,1,\n")
    assert [(number, row[:2]) for number, row in found] == [
        (1, ["Straight", "6"]),
        (2, ["Flush", "4"]),
        (3, ["Pair", "1"]),
    ]


def test_a_quoted_cell_may_run_over_lines():
    assert cells('Hand,"Pays\r\nfor 1"\r\nFlush,7,"seen, checked,\r\nand ""signed"""\r\nPair,2\r\n') == [
        (1, ["Hand", "Pays\nfor 1"]),
        (3, ["Flush", "7", 'seen, checked,\nand "signed"']),
        (5, ["Pair", "2"]),
    ]


def test_a_markdown_fence_is_no_line():
    assert cells("```csv\nFlush,4\nPair,1\n```\n") == [(2, ["Flush", "4"]), (3, ["Pair", "1"])]
