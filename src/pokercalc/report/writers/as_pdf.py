"""A report as a paginated document."""

import io
import threading
from collections.abc import Sequence
from itertools import groupby
from typing import Any

from reportlab import rl_config
from reportlab.lib.pagesizes import LETTER
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import (
    CondPageBreak,
    Flowable,
    Image,
    KeepTogether,
    Paragraph,
    SimpleDocTemplate,
    Spacer,
    Table as Cells,
)

from pokercalc.core.version import __version__
from pokercalc.errors import InputError
from pokercalc.report.model import Grid, Part, Plot, Report, Summary, Table
from pokercalc.report.writers import plots, typefaces
from pokercalc.report.writers.typefaces import BOLD, PLAIN, markup

MOST_ROWS = 25_000
"""Some 500 pages."""

# Lengths are in points.
_MARGIN = 50
_WIDTH = LETTER[0] - 2 * _MARGIN
_SIZE = 8.0
_PADDING = 0.55
"""On each side of a cell, as a share of the type's size."""
_NARROWEST_TEXT = 16
"""A column of text wraps down to this many times the type's size, before the type shrinks."""
_ROWS_ON_A_PAGE = 120
_KEPT_WHOLE = 30
_ABREAST = 3
"""So many narrow tables, such as pay tables, share the width of the page."""
_INK = "#17456e"
_SHADES = ("#ffffff", "#cfe0ef", "#7fabd0", _INK)
# ReportLab keeps its fonts for the whole process.
_FONTS_IN_USE = threading.Lock()
# Spelling the plots out in ASCII would be slow, and make the file a quarter larger.
rl_config.useA85 = 0


def _style(size: float, face: str = PLAIN, **others: Any) -> ParagraphStyle:
    return ParagraphStyle("", fontName=face, bulletFontName=PLAIN, fontSize=size, leading=1.35 * size, **others)


_TITLE = _style(17, BOLD, textColor=_INK, spaceAfter=4)
_SECTION = _style(10.5, BOLD, textColor=_INK, spaceBefore=14, spaceAfter=4)
_PROSE = _style(8.5, spaceAfter=4, allowWidows=0)
_ITEM = _style(8.5, spaceAfter=2, leftIndent=10)
_CAPTION = _style(7.5, spaceBefore=4, textColor="#444444")


def _column_widths(
    headings: Sequence[str], rows: Sequence[Sequence[str]], sides: Sequence[str], bold_last: bool
) -> tuple[float, list[float]]:
    """The size of type, and the widths, at which a table fits the page. Widths are first found for type of size 1."""
    wanted, least = [], []
    for at, side in enumerate(sides):
        cells = sorted({row[at] for row in rows}, key=len)[-_KEPT_WHOLE:]
        widest = max(typefaces.width(cell, 1) for cell in cells)
        bold = [*(headings[at].split() if headings else ()), rows[-1][at] if bold_last else ""]
        unbroken = max(typefaces.width(word, 1, BOLD) for word in bold)
        wanted.append(max(widest, unbroken, typefaces.width(headings[at], 1, BOLD) if headings else 0))
        least.append(max(unbroken, widest if side == "right" else min(widest, _NARROWEST_TEXT)))
    gaps = len(sides) * (2 * _PADDING + 0.1)
    size = min(_SIZE, _WIDTH / (sum(least) + gaps))
    spare, lack = _WIDTH / size - gaps - sum(least), sum(wanted) - sum(least)
    granted = min(spare / lack, 1) if lack else 0
    widths = [low + granted * (high - low) for low, high in zip(least, wanted, strict=True)]
    return size, [size * (width + gaps / len(sides)) for width in widths]


class _Layout:
    """How one part's cells are set."""

    def __init__(self, part: Part) -> None:
        self.part = part
        self.headings: Sequence[str] = ()
        if isinstance(part, Summary):
            self.rows, self.sides, self.total = part.shown(), ["left", "left"], False
        else:
            (self.headings, self.rows), self.sides, self.total = part.shown(), part.alignments(), bool(part.total)
        if self.rows:
            self.size, self.widths = _column_widths(self.headings, self.rows, self.sides, self.total)

    def _row(self, cells: Sequence[str], face: str) -> list[str | Paragraph]:
        """A paragraph is slow, so only a cell that needs one gets one."""
        row: list[str | Paragraph] = []
        for cell, width, side in zip(cells, self.widths, self.sides, strict=True):
            room = width - 2 * _PADDING * self.size
            if typefaces.is_plain(cell) and typefaces.width(cell, self.size, face) <= room:
                row.append(cell)
            else:
                row.append(Paragraph(markup(cell), _style(self.size, face, alignment=2 if side == "right" else 0)))
        return row

    def cells(self, start: int, stop: int) -> Cells:
        """These rows, under the headings."""
        rows = [self._row(row, PLAIN) for row in self.rows[start:stop]]
        everywhere = (0, 0), (-1, -1)
        style: list[tuple[Any, ...]] = [
            ("FONT", *everywhere, PLAIN, self.size, 1.3 * self.size),
            ("VALIGN", *everywhere, "TOP"),
            ("LINEBELOW", *everywhere, 0.25, "#cccccc"),
            *((f"{edge}PADDING", *everywhere, _PADDING * self.size) for edge in ("LEFT", "RIGHT")),
            *((f"{edge}PADDING", *everywhere, 1.3) for edge in ("TOP", "BOTTOM")),
            *(("ALIGN", (at, 0), (at, -1), "RIGHT") for at, side in enumerate(self.sides) if side == "right"),
        ]
        if self.headings:
            rows.insert(0, self._row(self.headings, BOLD))
            first = (0, 0), (-1, 0)
            style += [("FONTNAME", *first, BOLD), ("VALIGN", *first, "BOTTOM"), ("LINEBELOW", *first, 0.9, "black")]
        if self.total and stop >= len(self.rows):
            last = (0, -1), (-1, -1)
            style += [("FONTNAME", *last, BOLD), ("LINEABOVE", *last, 0.9, "black")]
        return Cells(rows, self.widths, style=style, repeatRows=1 if self.headings else 0, hAlign="LEFT")


class _LongTable(Flowable):
    """Sets a page of rows at a time. ReportLab would measure all the rest again for each page."""

    def __init__(self, layout: _Layout, start: int = 0) -> None:
        super().__init__()
        self._layout, self._start = layout, start

    def wrap(self, width: float, height: float) -> tuple[float, float]:
        return width, height + 1

    def split(self, width: float, height: float) -> list[Flowable]:
        layout = self._layout
        most = min(int(height / (1.3 * layout.size + 2.6)) + 1, _ROWS_ON_A_PAGE)
        pieces: list[Any] = layout.cells(self._start, self._start + most).split(width, height)
        if not pieces:
            return []
        stop = self._start + pieces[0]._nrows - pieces[0].repeatRows
        return [pieces[0], _LongTable(layout, stop)] if stop < len(layout.rows) else [pieces[0]]


def _section(title: str) -> Flowable:
    return Paragraph(markup(title), _SECTION) if title else Spacer(0, 12)


def _is_narrow(layout: _Layout) -> bool:
    short = isinstance(layout.part, Table) and 0 < len(layout.rows) <= _KEPT_WHOLE and not layout.part.note
    return short and sum(layout.widths) < _WIDTH / _ABREAST - 8


def _abreast(layouts: Sequence[_Layout]) -> list[Flowable]:
    titles = [_section(layout.part.title) for layout in layouts]
    tables = [layout.cells(0, len(layout.rows)) for layout in layouts]
    style: list[tuple[Any, ...]] = [("VALIGN", (0, 0), (-1, -1), "TOP"), ("LEFTPADDING", (0, 0), (-1, -1), 0)]
    return [KeepTogether([Cells([titles, tables], _WIDTH / _ABREAST, style=style, hAlign="LEFT", spaceBefore=11)])]


def _parts(parts: Sequence[Part]) -> list[Flowable]:
    story: list[Flowable] = []
    for narrow, group in groupby(map(_Layout, parts), _is_narrow):
        layouts, step = list(group), _ABREAST if narrow else 1
        for start in range(0, len(layouts), step):
            together = layouts[start : start + step]
            story += _abreast(together) if len(together) > 1 else _part(together[0])
    return story


def _part(layout: _Layout) -> list[Flowable]:
    part = layout.part
    note = [Paragraph(markup(part.note), _CAPTION)] if part.note else []
    if len(layout.rows) > _KEPT_WHOLE:
        return [CondPageBreak(140), _section(part.title), _LongTable(layout), *note]
    body = layout.cells(0, len(layout.rows)) if layout.rows else Paragraph("None.", _PROSE)
    return [KeepTogether([_section(part.title), body, *note])]


def _grid(grid: Grid) -> Flowable:
    columns = max(map(len, grid.cells))
    lines = [line for row in grid.cells for cell in row for line in (cell.name, cell.action, cell.value)]
    size = min(7, (_WIDTH / columns - 3) / max(typefaces.width(line, 1) for line in lines))
    everywhere = (0, 0), (-1, -1)
    style: list[tuple[Any, ...]] = [
        ("FONT", *everywhere, PLAIN, size, 1.2 * size),
        ("ALIGN", *everywhere, "CENTER"),
        ("GRID", *everywhere, 0.3, "#999999"),
    ]
    for down, row in enumerate(grid.cells):
        for across, cell in enumerate(row):
            here = (across, down), (across, down)
            ink = "white" if _SHADES[cell.shade] == _INK else "black"
            style += [("BACKGROUND", *here, _SHADES[cell.shade]), ("TEXTCOLOR", *here, ink)]
    rows = [[f"{cell.name}\n{cell.action}\n{cell.value}" for cell in row] for row in grid.cells]
    return Cells([row + [""] * (columns - len(row)) for row in rows], _WIDTH / columns, style=style)


def _figure(figure: Plot | Grid) -> Flowable:
    if isinstance(figure, Grid):
        body = _grid(figure)
    else:
        body = Image(io.BytesIO(plots.picture(figure)), _WIDTH, _WIDTH * plots.INCHES[1] / plots.INCHES[0])
    return KeepTogether([_section(figure.title), body, Paragraph(markup(figure.caption), _CAPTION)])


def _story(report: Report, command: str | None) -> list[Flowable]:
    story: list[Flowable] = [Paragraph(markup(report.title), _TITLE)]
    if report.assumptions:
        story.append(_section("Rules and assumptions"))
        story += [Paragraph(markup(sentence), _ITEM, bulletText="•") for sentence in report.assumptions]
    story += _parts(report.document_parts())
    story += map(_figure, report.figures())
    if report.method:
        story += [CondPageBreak(100), _section("Method")]
        story += [Paragraph(markup(paragraph), _PROSE) for paragraph in report.method]
    origin = [f"Computed by pokercalc {__version__}."]
    if command:
        origin = [f"{origin[0]} This command makes the document again:", command]
    return [*story, KeepTogether([_section("Source"), *(Paragraph(markup(line), _PROSE) for line in origin)])]


def _numbering(title: str) -> type[Canvas]:
    class Numbered(Canvas):
        """Each footer refers to the count of pages, which is drawn once they are all done."""

        def showPage(self) -> None:
            footer = Paragraph(markup(f"{title[:80]} · pokercalc {__version__}"), _CAPTION)
            footer.wrap(_WIDTH - 80, _MARGIN)
            footer.drawOn(self, _MARGIN, 27.5)
            self.setFont(PLAIN, _CAPTION.fontSize)
            self.setFillColor(_CAPTION.textColor)
            self.drawRightString(_MARGIN + _WIDTH - 15, 30, f"Page {self.getPageNumber()} of ")
            self.doForm("pages")
            super().showPage()

        def save(self) -> None:
            self.beginForm("pages")
            self.setFont(PLAIN, _CAPTION.fontSize)
            self.setFillColor(_CAPTION.textColor)
            self.drawString(_MARGIN + _WIDTH - 15, 30, str(self.getPageNumber() - 1))
            self.endForm()
            super().save()

    return Numbered


def write(report: Report, command: str | None) -> bytes:
    if sum(len(part.rows) for part in report.shown_parts() if isinstance(part, Table)) > MOST_ROWS:
        raise InputError(f"a PDF holds up to {MOST_ROWS:,} rows: write this table as .xlsx or .csv")
    content, title = io.BytesIO(), report.title.encode(errors="replace").decode()
    # A page's frame has a padding of its own.
    margins: dict[str, Any] = {f"{side}Margin": _MARGIN - 6 for side in ("left", "right", "top", "bottom")}
    with _FONTS_IN_USE:
        typefaces.load()
        document = SimpleDocTemplate(
            content,
            pagesize=LETTER,
            title=title,
            author="",
            subject="",
            creator=f"pokercalc {__version__}",
            initialFontName=PLAIN,
            **margins,
        )
        document.build(_story(report, command), canvasmaker=_numbering(report.title))
    return content.getvalue()
