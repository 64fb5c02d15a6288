"""A report holds raw values. A style says how people read each one; CSV and JSON take the value itself."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

from pokercalc.core.styles import Style, show


@dataclass(frozen=True)
class Column:
    key: str
    """The name in JSON and CSV."""
    label: str | None
    """The heading for people. A column without one appears in JSON and CSV only."""
    style: Style = str


@dataclass(frozen=True)
class Table:
    key: str
    title: str
    columns: Sequence[Column]
    rows: Sequence[Sequence[Any]]
    total: Sequence[Any] | None = None
    """A last row for people. JSON and CSV leave it out, so that their columns can be summed."""

    def shown(self) -> tuple[list[str], list[list[str]]]:
        """The headings and cells as people read them."""
        visible = [(at, column) for at, column in enumerate(self.columns) if column.label is not None]
        rows = [*self.rows, self.total] if self.total else self.rows
        cells = [[show(row[at], column.style) for at, column in visible] for row in rows]
        return [column.label or "" for _, column in visible], cells

    def alignments(self) -> list[str]:
        return ["left" if column.style is str else "right" for column in self.columns if column.label is not None]


@dataclass(frozen=True)
class Fact:
    key: str
    """The name in JSON, where dots nest: "share.high"."""
    label: str | None
    value: Any
    style: Style = str


@dataclass(frozen=True)
class Summary:
    title: str
    facts: Sequence[Fact]

    def shown(self) -> list[list[str]]:
        return [[fact.label, show(fact.value, fact.style)] for fact in self.facts if fact.label is not None]


@dataclass(frozen=True)
class Series:
    label: str
    x: Sequence[float]
    y: Sequence[float]


@dataclass(frozen=True)
class Plot:
    title: str
    caption: str
    x_label: str
    y_label: str
    series: Sequence[Series]
    kind: Literal["line", "bar"] = "line"
    log_x: bool = False
    marks: Mapping[str, float] = field(default_factory=dict)
    """Labelled vertical lines, by their x."""


@dataclass(frozen=True)
class GridCell:
    name: str
    action: str
    value: str
    shade: int
    """From 0, the palest, to 3."""


@dataclass(frozen=True)
class Grid:
    title: str
    caption: str
    cells: Sequence[Sequence[GridCell]]


Part: TypeAlias = Table | Summary


@dataclass(frozen=True)
class Report:
    title: str
    assumptions: Sequence[str]
    """Sentences under the title that state the rules in force."""
    parts: Sequence[Part]
    """A report whose only part is a table is a plain rectangle in CSV."""
    data: Mapping[str, Any] = field(default_factory=dict)
    """Further keys for JSON."""
    figures: Callable[[], Sequence[Plot | Grid]] = tuple
    """Called for the HTML page alone, so that other formats do not pay for them."""
    method: Sequence[str] = ()
    """Paragraphs that close the HTML page."""
