"""A saved web page as lines of cells: each row of its tables, and each block of its other text."""

import re
import warnings
from typing import Any, NamedTuple

from bs4 import BeautifulSoup, Tag
from bs4.element import PreformattedString

from pokercalc.errors import PayTableError
from pokercalc.paytable.reading.context import MENU, UNSURE, Line, Shown
from pokercalc.paytable.reading.files.styles import generated_text, styles_of
from pokercalc.paytable.verdicts import shortened
from pokercalc.paytable.words import word_set
from pokercalc.spreadsheets.marks import rows_named
from pokercalc.spreadsheets.runs import Run, level_text, struck

LARGEST_PAGE = 4 * 2**20
MOST_CELLS = 100_000
_DEEPEST = 400
_WIDEST_SPAN = 50
_MOST_QUOTED = 6

_UNSEEN = word_set("script style template noscript iframe")
_FRINGE = {"nav": MENU, "button": "a button", "input": "a button or a box", "svg": "a drawing", "select": UNSURE[0]}
_BLOCKS = word_set(
    "address article aside blockquote br caption dd div dl dt figcaption figure footer form h1 h2 h3 h4 h5 h6 header "
    "hr li main ol p pre section summary title ul option text"
)
_HEIGHTS = {"sup": 1, "super": 1, "sub": -1}


class _Tree(BeautifulSoup):
    def new_tag(self, *arguments: Any, **options: Any) -> Tag:
        """The parser's time grows with the square of the depth, so it is stopped as it goes."""
        if len(self.builder.underlying_builder.openElements) > _DEEPEST:  # type: ignore[attr-defined]
            raise RecursionError
        return super().new_tag(*arguments, **options)


class _Look(NamedTuple):
    """What an element hands down to those within it."""

    is_removed: bool = False
    is_invisible: bool = False
    """Unlike a removed one, it keeps its place."""
    is_struck: bool = False
    is_preformatted: bool = False
    height: int = 0

    @property
    def is_hidden(self) -> bool:
        return self.is_removed or self.is_invisible

    def within(self, tag: str, style: dict[str, str]) -> "_Look":
        # A page that hides its whole body shows it again by a script.
        own = {} if tag in ("html", "body") else style
        visibility = own.get("visibility")
        return _Look(
            is_removed=self.is_removed or own.get("display") == "none",
            is_invisible=visibility in ("hidden", "collapse") or (self.is_invisible and visibility != "visible"),
            is_struck=self.is_struck or "line-through" in own.get("decoration", ""),
            is_preformatted=self.is_preformatted or tag == "pre",
            height=_HEIGHTS.get(tag) or _HEIGHTS.get(own.get("height", ""), self.height),
        )


def _span(element: Tag, name: str) -> int:
    value = str(element.get(name, "")).strip()
    return min(max(int(value), 1), _WIDEST_SPAN) if value.isascii() and value.isdigit() and len(value) < 9 else 1


class _Page:
    """Lines are numbered from the top, hidden ones too, since the source may be all one line."""

    def __init__(self, name: str, styles: dict[int, dict[str, str]], is_fringe: bool = False) -> None:
        self.name, self._styles, self._is_fringe = name, styles, is_fringe
        self.lines: list[Line] = []
        self.fringe: list[Line] = []
        self.struck_out: list[int] = []
        self.partly_struck: list[Line] = []
        self.hidden = 0
        """How many elements hide some text."""
        self._number = self._count = 0
        self._cells: list[str] = []
        self._runs: list[Run] = []
        self._struck: set[bool] = set()
        self._hides_something = self._is_in_cell = False
        self._from_above: dict[int, tuple[str, int]] = {}
        """By column, a cell that spans down, and the number of rows still to fill."""
        self._collapsed: list[bool] = []
        """For each column that the table declares."""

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

    def _take_text(self) -> str:
        runs, self._runs = self._runs, []
        self._struck |= struck(runs)
        return level_text(runs).strip()

    def _end_cell(self, cell: Tag) -> None:
        text, rows = self._take_text(), _span(cell, "rowspan")
        self._fill_from_above()
        # A first cell that spans is a title. A later one gives one pay to several tables.
        for spanned in [text, *[text if self._cells else ""] * (_span(cell, "colspan") - 1)]:
            self._add(spanned)
            if rows > 1:
                self._from_above[len(self._cells) - 1] = spanned, rows - 1

    def end_row(self) -> None:
        if text := self._take_text():
            self._add(text)
        self._number += bool(self._cells or self._hides_something)
        if self._cells:
            self._fill_from_above()
            collapsed = {at for at, is_so in enumerate(self._collapsed[: len(self._cells)]) if is_so}
            line = Line(self._number, [cell for at, cell in enumerate(self._cells) if at not in collapsed])
            if self._struck == {True}:
                self.struck_out.append(line.number)
            else:
                (self.partly_struck if True in self._struck else self.lines).append(line)
        self._cells, self._struck, self._hides_something = [], set(), False

    def _boundary(self, tag: str) -> None:
        if tag in ("tr", "table") or (tag in _BLOCKS and not self._is_in_cell):
            self.end_row()
            self._is_in_cell = False
        elif tag in _BLOCKS:
            self._runs.append(Run(" "))
        if tag == "table":
            self._from_above.clear()
            self._collapsed.clear()

    def _write(self, text: str, look: _Look) -> None:
        for at, line in enumerate(text.split("\n") if look.is_preformatted else [text]):
            if at:
                self.end_row()
            if look.is_hidden:
                self._hides_something |= bool(line.strip())
            else:
                self._runs.append(Run(line, look.is_struck, look.height))

    def _walk_child(self, child: Tag, look: _Look) -> bool:
        style = self._styles.get(id(child), {})
        # An element within may have a colour and a size of its own, but cannot undo its parent's opacity.
        is_clear = re.fullmatch(r"[0.]+%?", style.get("opacity", "")) or ("ink" in style and not child.find(True))
        # A whole table is transparent only until it fades in.
        is_transparent = is_clear and child.name not in ("html", "body", "table", "tbody") and not child.find("table")
        if not self._is_fringe and not look.is_invisible and (is_transparent or child.name in _FRINGE):
            part = _Page(self.name, self._styles, is_fringe=True)
            part.walk(child, look)
            part.end_row()
            self.fringe += [line._replace(place=UNSURE[1] if is_clear else _FRINGE[child.name]) for line in part.lines]
            look = look._replace(is_invisible=True)
        return (self._is_fringe or child.name not in _FRINGE) and self.walk(child, look)

    def walk(self, element: Tag, outer: _Look) -> bool:
        """Gives whether the element holds any text."""
        tag, style = element.name, self._styles.get(id(element), {})
        look = outer.within(tag, style)
        is_cell = tag in ("td", "th")
        self._boundary(tag)
        self._is_in_cell |= is_cell
        has_text = False
        if tag == "input" and element.get("type") not in ("hidden", "radio", "checkbox"):
            self._write(str(element.get("value", "")), look)
        self._write(generated_text(element, style.get("before", "")), look)
        for child in element.children:
            if isinstance(child, Tag):
                has_text |= child.name not in _UNSEEN and self._walk_child(child, look)
            elif not isinstance(child, PreformattedString):
                has_text |= bool(str(child).strip())
                self._write(str(child), look)
        self._write(generated_text(element, style.get("after", "")), look)
        if is_cell and self._is_in_cell and not look.is_removed:
            self._end_cell(element)
        elif tag == "col":
            self._collapsed += [look.is_invisible] * _span(element, "span")
        self._hides_something |= is_cell and look.is_removed
        self._is_in_cell &= not is_cell
        self._boundary(tag)
        self.hidden += (look.is_hidden and not outer.is_hidden and has_text) or (tag == "col" and look.is_invisible)
        return has_text


def _read(text: str, name: str) -> _Page:
    try:
        with warnings.catch_warnings(action="ignore"):
            # This parser alone closes open cells and rows as a browser does.
            tree = _Tree(text, "html5lib")
        page = _Page(name, styles_of(tree, name))
        page.walk(tree, _Look())
    except RecursionError:
        raise PayTableError(f"{name} is nested too deeply to read: copy its table into a text file") from None
    except AssertionError:
        raise PayTableError(f"{name} is not a page that can be read: copy its table into a text file") from None
    page.end_row()
    return page


def page_lines(text: str, name: str) -> Shown:
    if len(text) > LARGEST_PAGE:
        raise PayTableError(f"{name} is larger than {LARGEST_PAGE // 2**20} MiB, the limit for a page")
    page = _read(text, name)
    if page.partly_struck:
        quoted = "; ".join(f"line {line.number} {shortened(line.text)!r}" for line in page.partly_struck[:_MOST_QUOTED])
        raise PayTableError(
            f"{name}: cannot read {quoted}{'; and more' if page.partly_struck[_MOST_QUOTED:] else ''}: a part is "
            "struck out. Copy the table into a text file, without the struck-out text"
        )
    hidden = [f"{page.hidden:,} hidden element{'s' if page.hidden > 1 else ''}"] if page.hidden else []
    return Shown(page.lines, hidden + rows_named("struck-out", page.struck_out), page.fringe)
