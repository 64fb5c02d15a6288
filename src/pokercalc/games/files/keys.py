"""A table of a game file, read strictly: each fault is one message with the file, the key and the cause."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, TypeVar

from pokercalc.core.exact import amount
from pokercalc.errors import InputError

LONGEST_TEXT = 80
PLAIN_KEYS = ("format", "name", "extends", "hole", "jokers", "wild", "raises", "max_payout")
"""Those that stand above the first [heading]."""
_HARMLESS = str.maketrans(dict.fromkeys("\u00a0\u202f\u3000\u200c\u200d", " "))

Default = TypeVar("Default")


class GameFileError(InputError):
    """A game file that is unreadable, incomplete or past a limit."""


def nearest(word: str, known: Collection[str]) -> str | None:
    from difflib import get_close_matches

    return next(iter(get_close_matches(word.lower(), known, 1)), None)


def _as_written(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, dict | list):
        return "a table" if isinstance(value, dict) else "a list"
    return repr(value[:LONGEST_TEXT]) if isinstance(value, str) else str(value)[:LONGEST_TEXT]


@dataclass(frozen=True)
class Keys:
    """Each getter returns its default if the key is left out."""

    values: Mapping[str, Any]
    source: str
    path: str = ""
    """The dotted keys that lead to this table."""

    def __contains__(self, key: str) -> bool:
        return key in self.values

    def _path_of(self, key: str) -> str:
        key = key if key.isprintable() and len(key) <= LONGEST_TEXT else _as_written(key)
        return ".".join(filter(None, (self.path, key)))

    def where(self, key: str = "") -> str:
        return ", ".join(filter(None, (self.source, self._path_of(key))))

    def fault(self, key: str, cause: str) -> GameFileError:
        return GameFileError(f"{self.where(key)}: {cause}")

    def wrong(self, key: str, wanted: str) -> GameFileError:
        return self.fault(key, f"it must be {wanted}, not {_as_written(self.values[key])}")

    def misplaced(self, key: str) -> GameFileError:
        return self.fault(key, "this key belongs at the top of the file, above the first [heading]")

    @contextmanager
    def blaming(self, key: str) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            raise self.fault(key, str(error)) from None

    def allow(self, known: Collection[str], misplaced: Collection[str] = ()) -> None:
        """Refuse any other key. TOML files a top-level key under the last [heading], so `misplaced` get a hint."""
        for key in self.values:
            if key in known:
                continue
            if key in misplaced:
                raise self.misplaced(key)
            close = nearest(key, known)
            hint = f"did you mean {close}?" if close else f"the keys here are {', '.join(known)}"
            raise self.fault(key, f"unknown key; {hint}")

    def whole(self, key: str, least: int, most: int, default: Default) -> int | Default:
        if key not in self:
            return default
        value = self.values[key]
        if type(value) is not int or not least <= value <= most:
            raise self.wrong(key, f"a whole number from {least} to {most}")
        return value

    def flag(self, key: str, default: bool) -> bool:
        value = self.values.get(key, default)
        if not isinstance(value, bool):
            raise self.wrong(key, "true or false")
        return value

    def text(self, key: str, default: str) -> str:
        if key not in self:
            return default
        value = self.values[key]
        if not isinstance(value, str) or not value.strip() or len(value) > LONGEST_TEXT or not _one_line(value):
            raise self.wrong(key, f"one line of text in quotes, up to {LONGEST_TEXT} characters")
        return value.strip()

    def choice(self, key: str, choices: Collection[str], default: str) -> str:
        if key not in self:
            return default
        value = self.values[key]
        if not isinstance(value, str) or value.strip().lower() not in choices:
            raise self.wrong(key, "one of " + ", ".join(f'"{choice}"' for choice in choices))
        return value.strip().lower()

    def is_none(self, key: str) -> bool:
        """TOML has no null, so the word "none" takes back what the extended game says."""
        value = self.values.get(key)
        return isinstance(value, str) and value.strip().lower() == "none"

    def money(self, key: str, default: Fraction | None, *, zero: bool = False) -> Fraction | None:
        if key not in self:
            return default
        if isinstance(self.values[key], bool | dict | list):
            raise self.wrong(key, "a sum of money")
        with self.blaming(key):
            return None if self.is_none(key) else amount(self.values[key], "it", zero=zero)

    def table(self, key: str) -> "Keys":
        """Empty if the key is left out."""
        if not isinstance(self.values.get(key, {}), dict):
            raise self.wrong(key, f"a table, as under [{self._path_of(key)}]")
        return Keys(self.values.get(key, {}), self.source, self._path_of(key))

    def tables(self, key: str) -> "list[Keys]":
        listed = self.values[key]
        if not isinstance(listed, list) or not all(isinstance(one, dict) for one in listed):
            raise self.wrong(key, f"a list of tables, each under its own [[{key}]]")
        return [Keys(one, self.source, f"{key} {number}") for number, one in enumerate(listed, 1)]


def _one_line(text: str) -> bool:
    # Word processors put in spaces that are not the printable one, and emoji and some scripts need joiners.
    return text.translate(_HARMLESS).isprintable()
