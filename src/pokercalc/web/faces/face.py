"""What the pages ask of a game."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from random import Random
from typing import Any, NamedTuple

from pokercalc.cards import Cards, parse_groups
from pokercalc.core.workers import Progress
from pokercalc.errors import CardError
from pokercalc.play.host import Host
from pokercalc.play.session import Drill, Session, Turn
from pokercalc.report.result import Reportable
from pokercalc.report.scene import Scene, ShownHand
from pokercalc.web.fields import FormField, Typed, blaming

Held = dict[str, tuple[int, ...]]
"""The cards in each field, by its name."""


class Question(NamedTuple):
    """Something that the Advisor answers."""

    key: str
    title: str
    fields: Sequence[FormField]
    answer: Callable[[Held, Progress], Reportable | str]
    """Text says which cards are still to be given."""


class Face(ABC):
    """One game, on the terms that a page's form gives."""

    name: str
    jokers = 0
    own_cards = 0
    """How many cards a slow roll deals face down."""

    def __init__(self, typed: Typed) -> None:
        self.typed = typed

    @property
    @abstractmethod
    def description(self) -> str: ...

    @property
    @abstractmethod
    def fields(self) -> Sequence[FormField]:
        """The stakes and options, which every page offers."""

    @property
    def identities(self) -> dict[str, str]:
        """By name, what makes each field the same one in another game."""
        return {field.name: field.name for field in self.all_fields}

    @property
    def all_fields(self) -> Sequence[FormField]:
        """With those that only the Workbench offers."""
        return self.fields

    @property
    def terms(self) -> dict[str, str]:
        """The part of the form that sets the rules."""
        return {field.name: self.typed[field.name] for field in self.fields if field.name in self.typed}

    @property
    def has_own_pays(self) -> bool:
        return False

    def spoken(self, move: str) -> str:
        return move

    # The Advisor

    @property
    @abstractmethod
    def questions(self) -> Sequence[Question]: ...

    def cards_in(self, fields: Sequence[FormField]) -> Held:
        """A card that is given twice is refused in the later of its fields."""
        groups: dict[str, Cards] = {}
        held = {}
        for field in (field for field in fields if field.cards):
            groups[field.label.lower()] = field.read(self.typed)
            with blaming(field.name):
                held[field.name] = cards = parse_groups(groups, self.jokers)[-1]
                if len(cards) > field.cards:
                    raise CardError(f"there is room for {field.cards} here, not {len(cards)}")
        return held

    # The Table

    @abstractmethod
    def host(self) -> Host[Any]: ...

    @abstractmethod
    def empty_scene(self, session: Session[Any]) -> Scene:
        """Before the deal."""

    @abstractmethod
    def scene(self, session: Session[Any]) -> Scene:
        """During a round, and after it."""

    @abstractmethod
    def hint(self, session: Session[Any]) -> str: ...

    def tell(self, session: Session[Any], turn: Turn[Any]) -> str:
        """What happened, unless the cards and the coach's verdict say it all."""
        return f"Your bankroll covers no other move, so you {self.spoken(turn.move)}." if turn.forced else ""

    @abstractmethod
    def drill(self, shuffler: Random) -> Drill[Any]: ...

    @abstractmethod
    def question_scene(self, view: Any) -> Scene: ...

    @abstractmethod
    def recall(self, view: Any) -> ShownHand:
        """The cards of a past decision."""


def cards_wanted(fields: Sequence[FormField], held: Held) -> str:
    """Ask for the cards that the first of these fields to be short of any still lacks."""
    for field in fields:
        if missing := field.cards - len(held[field.name]):
            more = " more" if held[field.name] else ""
            return f"{field.label}: give {missing}{more} {'card' if missing == 1 else 'cards'}."
    return ""


DEAD = FormField("dead", "Dead cards", hint="none", cards=40, optional=True)
