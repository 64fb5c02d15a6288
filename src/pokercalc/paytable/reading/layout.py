"""Tables that are not one row a line: several side by side, or one cell a line."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from pokercalc.paytable.reading.context import Line
from pokercalc.paytable.reading.grammar.rows import hand_named
from pokercalc.paytable.reading.grammar.typography import tidy, without_bullet
from pokercalc.paytable.reading.grammar.values import is_pay
from pokercalc.paytable.table import TableSpec

_MOST_PANELS = 100


def _later_hands(line: Line, spec: TableSpec) -> Iterator[int]:
    """The columns at which a second or third hand and its pay begin."""
    if not line.in_grid or len(line.cells) < 4:
        return
    texts = [tidy(cell) for cell in line.cells]
    starts = [
        at for at, (text, after) in enumerate(pairwise(texts)) if text and is_pay(after) and hand_named(text, spec)
    ]
    yield from starts[1:]


def unstack(lines: Sequence[Line], spec: TableSpec) -> list[Line]:
    """Put tables that stand side by side one under another, each as a panel of its own."""
    result = []
    for panel, group in groupby(lines, key=lambda line: line.panel):
        sheet = list(group)
        cuts = sorted({at for line in sheet for at in _later_hands(line, spec)})[: _MOST_PANELS - 1]
        for part, (start, stop) in enumerate(pairwise([0, *cuts, None])):
            cut = [line._replace(cells=line.cells[start:stop], panel=panel * _MOST_PANELS + part) for line in sheet]
            result += [line for line in cut if line.text]
    return result


def _is_a_sum(text: str) -> bool:
    return text.strip("$ ").replace(",", "").replace(".", "").isdigit()


def joined(lines: Sequence[Line], at: int, spec: TableSpec) -> Sequence[Line]:
    """The lines from this one on that make one statement. A table copied from a web page often has one cell a line."""
    if len(lines[at].cells) > 1 and "|" in lines[at].text:
        return lines[at : at + 1]
    texts = (without_bullet(tidy(line.text)) for line in lines[at : at + 12])
    first, second = next(texts), next(texts, "")
    if "|" in second:
        return lines[at : at + 1]
    count = 1
    if is_pay(second):
        if hand_named(first, spec, beside_a_word=second[:1].isalpha()):
            count = 2
            while is_pay(next(texts, "")):
                count += 1
        elif _is_a_sum(second) and not any(map(str.isdigit, first)) and ("max" in first or "limit" in first):
            count = 2
    elif is_pay(first) and hand_named(second, spec):
        count = 2
    return lines[at : at + count]
