"""From the form's `game` or `file` to a face."""

from functools import lru_cache

from pokercalc import registry, stud
from pokercalc.errors import InputError
from pokercalc.games.rules import DEFAULT_GAME as DEFAULT_GAME
from pokercalc.web.faces.face import Face
from pokercalc.web.faces.house import HouseFace
from pokercalc.web.faces.prephia import PrephiaFace
from pokercalc.web.fields import Typed

_PREPHIA = "prephia"


def titles() -> dict[str, str]:
    return {key: entry.title for key, entry in registry.built_in_games().items()} | {_PREPHIA: PrephiaFace.name}


@lru_cache(8)
def _own_game(text: str) -> stud.Game:
    return stud.read_game(text, "your game file")


def face_of_file(game: stud.Game, typed: Typed) -> HouseFace:
    return HouseFace(registry.FAMILIES[stud.Rules.family](), game, typed)


def face_of(typed: Typed) -> Face:
    """A request names a game only by its key here, or gives a game file's text. Neither is ever taken for a path."""
    if "file" in typed:
        return face_of_file(_own_game(typed["file"]), typed)
    key = typed.get("game", DEFAULT_GAME)
    if key == _PREPHIA:
        return PrephiaFace(typed)
    if (entry := registry.built_in_games().get(key)) is None:
        raise InputError(f"unknown game {key[:60]!r}: the games are {', '.join(titles())}")
    return HouseFace(entry.family, entry.variant, typed)


def house_face_of(typed: Typed) -> HouseFace:
    face = face_of(typed)
    if not isinstance(face, HouseFace):
        raise InputError(f"{face.name} is played between players, so it has no pay table and no house edge")
    return face
