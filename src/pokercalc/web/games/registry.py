"""From the form's `game` or `file` to a face."""

from collections.abc import Callable
from functools import cache, lru_cache, partial
from typing import Any, NamedTuple

from pokercalc import stud
from pokercalc.errors import InputError
from pokercalc.mulligan.rules import TITLES
from pokercalc.web.fields import Typed
from pokercalc.web.games.face import Face
from pokercalc.web.games.house import HouseFace
from pokercalc.web.games.mulligan import MulliganFace
from pokercalc.web.games.prephia import PrephiaFace
from pokercalc.web.games.stud import StudFace

DEFAULT_GAME = "mississippi"


class Entry(NamedTuple):
    title: str
    face: Callable[[Typed], Face]


@cache
def games() -> dict[str, Entry]:
    studs = {key: stud.load_game(key) for key in stud.built_in_games()}
    return {
        **{key: Entry(game.name, partial(StudFace, game)) for key, game in studs.items()},
        **{f"mulligan-{cards}": Entry(TITLES[cards], partial(MulliganFace, cards)) for cards in (5, 3, 7)},
        "prephia": Entry(PrephiaFace.name, PrephiaFace),
    }


@lru_cache(8)
def _own_game(text: str) -> stud.Game:
    return stud.read_game(text, "your game file")


def face_of(typed: Typed) -> Face:
    """A request names a game only by its key here, or gives a game file's text. Neither is ever taken for a path."""
    if "file" in typed:
        return StudFace(_own_game(typed["file"]), typed)
    key = typed.get("game", DEFAULT_GAME)
    if key not in games():
        raise InputError(f"unknown game {key[:60]!r}: the games are {', '.join(games())}")
    return games()[key].face(typed)


def house_face_of(typed: Typed) -> HouseFace[Any]:
    face = face_of(typed)
    if not isinstance(face, HouseFace):
        raise InputError(f"{face.name} is played between players, so it has no pay table and no house edge")
    return face
