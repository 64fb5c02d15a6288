"""Where games come from: the built-in ones, a user's file, or text."""

import os
import tomllib
from dataclasses import replace
from decimal import Decimal
from functools import cache, lru_cache
from typing import TypeAlias

from pokercalc.core.texts import decode, file_bytes, printable
from pokercalc.errors import InputError
from pokercalc.games.files.building import build_game, check_head
from pokercalc.games.files.keys import GameFileError, Keys, nearest
from pokercalc.games.game import GAMES_FOLDER, Game

LARGEST_FILE = 64 * 1024
MOST_EXTENDED = 10
# Stored files were written without these bets, whose names, titles and places they may have used for their own.
_GIVE_WAY = {"let-it-ride": ("five-card",)}

GameSource: TypeAlias = str | os.PathLike[str] | Game
"""A built-in game's name, a file, the text of a game file (two lines or more), or a game already read."""


@cache
def built_in_games() -> tuple[str, ...]:
    """Their names."""
    return tuple(sorted(name.removesuffix(".toml") for name in os.listdir(GAMES_FOLDER) if name.endswith(".toml")))


def built_in_text(name: str) -> str:
    """A built-in game's file."""
    if name not in built_in_games():
        raise GameFileError(f"unknown game {name!r:.80}: {_choices(name)}")
    with open(os.path.join(GAMES_FOLDER, f"{name}.toml"), encoding="utf-8") as file:
        return file.read()


def load_game(source: GameSource) -> Game:
    """A game by its built-in name, from its file, or from the file's text."""
    if isinstance(source, Game):
        return source
    if not isinstance(source, str | os.PathLike):
        raise InputError(f"a game is a name, a file or a game file's text, not a {type(source).__name__}")
    if isinstance(source, str) and "\n" in source:
        return read_game(source)
    if source in built_in_games():
        return _built_in(source)
    return _from_file(os.fspath(source), ())


def read_game(text: str | bytes, name: str = "game file") -> Game:
    """A game from the text of its file. No other file is opened, so `extends` can name only a built-in game."""
    keys = _parse(text, printable(name))
    extended = keys.text("extends", "")
    if extended and extended not in built_in_games():
        raise keys.fault("extends", f"unknown game {extended!r}: {_choices(extended)}")
    return _build(text, keys.source, _built_in(extended) if extended else None)


def own_keys(text: str | bytes) -> Keys:
    """What a game file itself gives, without the game that it extends."""
    return _parse(text, "game file")


def _choices(name: str) -> str:
    close = nearest(str(name)[:80].replace(" ", "-"), built_in_games())
    return f"the built-in games are {', '.join(built_in_games())}" + (f"; did you mean {close}?" if close else "")


@cache
def _built_in(name: str) -> Game:
    game = read_game(built_in_text(name), name)
    sides = tuple(replace(side, gives_way=side.name in _GIVE_WAY.get(name, ())) for side in game.sides)
    return replace(game, built_in=name, sides=sides)


def _from_file(path: str, extending: tuple[str, ...]) -> Game:
    """`extending` are the files that led here."""
    try:
        data = file_bytes(path, LARGEST_FILE)
    except FileNotFoundError:
        raise GameFileError(f"unknown game {path!r:.200}: it is not a file, and {_choices(path)}") from None
    keys = _parse(data, printable(path))
    extended = keys.text("extends", "")
    if not extended or extended in built_in_games():
        return read_game(data, path)
    parent, chain = os.path.join(os.path.dirname(path), extended), (*extending, path)
    if not os.path.isfile(parent):
        raise keys.fault("extends", f"unknown game {extended!r}: it is not a file, and {_choices(extended)}")
    if any(os.path.samefile(parent, earlier) for earlier in chain):
        circle = " extends ".join(printable(os.path.basename(one)) for one in (*chain, parent))
        raise keys.fault("extends", f"it is circular: {circle}")
    if len(chain) >= MOST_EXTENDED:
        raise keys.fault("extends", f"more than {MOST_EXTENDED} files extend one another, which is the limit")
    return build_game(keys, _from_file(parent, chain), _stem(keys.source))


def _stem(source: str) -> str:
    return os.path.splitext(os.path.basename(source))[0]


@lru_cache(maxsize=16)
def _build(text: str | bytes, source: str, base: Game | None) -> Game:
    return build_game(_parse(text, source), base, _stem(source))


@lru_cache(maxsize=16)
def _parse(text: str | bytes, source: str) -> Keys:
    if len(text) > LARGEST_FILE:
        raise GameFileError(f"{source} is larger than {LARGEST_FILE // 1024} KiB, the limit for a game file")
    if isinstance(text, bytes):
        text = decode(text, source)
    try:
        keys = Keys(tomllib.loads(text.removeprefix("\ufeff") + "\n", parse_float=Decimal), source)
    except (ValueError, ArithmeticError, RecursionError) as error:
        raise GameFileError(f"{source} is not a game file in TOML: {_toml_fault(error, text)}") from None
    check_head(keys)
    return keys


def _toml_fault(error: Exception, text: str) -> str:
    """The parser's words, and the line that they speak of."""
    if not isinstance(error, tomllib.TOMLDecodeError):
        return "a value is too long or too deeply nested"
    number = str(error).rpartition("at line ")[2].partition(",")[0]
    line = text.split("\n")[int(number) - 1].strip() if number.isdigit() else ""
    quotes = '; text, and a key with spaces, go in straight quotes, as in "two pair" = "3 to 2"'
    needs_quotes = not str(error).startswith(("Cannot", "Duplicate"))
    return printable(f"{error}{f' in {line[:60]!r}' if line else ''}{quotes if needs_quotes else ''}")
