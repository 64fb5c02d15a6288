"""A saved web page as lines of cells: each row of its tables, and each block of its other text."""

from html.parser import HTMLParser

from pokercalc.errors import PayTableError
from pokercalc.paytable.reading.context import Line
from pokercalc.paytable.words import word_set

LARGEST_PAGE = 4 * 2**20
MOST_CELLS = 100_000
_WIDEST_SPAN = 50

_UNSEEN = word_set("script style template svg nav noscript select button iframe")
_BLOCKS = word_set(
    "address article aside blockquote br caption dd div dl dt figcaption figure footer form h1 h2 h3 h4 h5 h6 header "
    "hr li main ol p pre section summary title ul"
)
_STRUCK_OUT = frozenset(("s", "del", "strike"))


def _span(attributes: dict[str, str | None], name: str) -> int:
    value = (attributes.get(name) or "").strip()
    return min(max(int(value), 1), _WIDEST_SPAN) if value.isascii() and value.isdigit() and len(value) < 9 else 1


class _Page(HTMLParser):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.name = name
        self.rows: list[list[str]] = []
        self._cells: list[str] = []
        self._text: list[str] = []
        self._spans: tuple[int, int] | None = None
        """The columns and rows of the cell that is open."""
        self._from_above: dict[int, tuple[str, int]] = {}
        """By column, a cell that spans down, and the number of rows still to fill."""
        self._unseen: str | None = None
        self._raised = self._preformatted = False
        self._count = 0

    def _add(self, text: str) -> None:
        self._count += 1
        if self._count > MOST_CELLS:
            raise PayTableError(f"{self.name} has more than {MOST_CELLS:,} cells, the limit for a page")
        self._cells.append(text)

    def _fill_from_above(self) -> None:
        while (column := len(self._cells)) in self._from_above:
            text, left = self._from_above.pop(column)
            self._add(text)
            if left > 1:
                self._from_above[column] = text, left - 1

    def _end_cell(self) -> None:
        text, self._text = "".join(self._text).strip(), []
        if self._spans:
            (columns, rows), self._spans = self._spans, None
            self._fill_from_above()
            # A first cell that spans is a title. A later one gives one pay to several tables.
            for spanned in [text, *[text if self._cells else ""] * (columns - 1)]:
                self._add(spanned)
                if rows > 1:
                    self._from_above[len(self._cells) - 1] = spanned, rows - 1
        elif text:
            self._add(text)

    def end_row(self) -> None:
        self._end_cell()
        if self._cells:
            self._fill_from_above()
            self.rows.append(self._cells)
            self._cells = []

    def _boundary(self, tag: str) -> None:
        if tag in ("tr", "table") or (tag in _BLOCKS and not self._spans):
            self.end_row()
        elif tag in _BLOCKS:
            self._text.append(" ")
        if tag == "table":
            self._from_above.clear()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if self._unseen or tag in _UNSEEN:
            self._unseen = self._unseen or tag
            return
        self._boundary(tag)
        if tag in ("td", "th"):
            self._end_cell()
            self._spans = _span(dict(attrs), "colspan"), _span(dict(attrs), "rowspan")
        elif tag in _STRUCK_OUT:
            self._text.append("~(struck out) ")
        self._raised = tag == "sup" or (self._raised and tag in ("a", "span"))
        self._preformatted |= tag == "pre"

    def handle_endtag(self, tag: str) -> None:
        if self._unseen:
            self._unseen = None if tag == self._unseen else self._unseen
            return
        self._boundary(tag)
        if tag in ("td", "th"):
            self._end_cell()
        self._raised &= tag != "sup"
        self._preformatted &= tag != "pre"

    def handle_data(self, data: str) -> None:
        is_footnote_mark = self._raised and data.strip("[]() ").isdigit()
        if self._unseen or is_footnote_mark:
            return
        first, *others = data.split("\n") if self._preformatted else [data]
        self._text.append(first)
        for line in others:
            self.end_row()
            self._text.append(line)


def page_lines(text: str, name: str) -> list[Line]:
    """Lines are numbered as the page shows them, since its source may be all one line."""
    if len(text) > LARGEST_PAGE:
        raise PayTableError(f"{name} is larger than {LARGEST_PAGE // 2**20} MiB, the limit for a page")
    page = _Page(name)
    try:
        page.feed(text)
        page.close()
    except AssertionError:
        raise PayTableError(f"{name} is not a page that can be read: copy its table into a text file") from None
    page.end_row()
    return [Line(number, cells) for number, cells in enumerate(page.rows, 1)]
