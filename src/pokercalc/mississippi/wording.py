"""Sentences that several reports share."""

from collections.abc import Sequence

from pokercalc.cards import card_names
from pokercalc.mississippi.rules import STREETS


def seen_cards(exposed: Sequence[int] = (), shared: int = 0, dead: Sequence[int] = ()) -> list[str]:
    sentences = []
    if exposed:
        sentences.append(
            f"Known before the first bet: the card of {' and of '.join(map(STREETS.__getitem__, exposed))}."
        )
    if shared:
        sentences.append(f"The player sees {shared} of the other players' cards before the first bet.")
    if dead:
        sentences.append(f"Out of the deck: {card_names(dead)}.")
    return sentences
