"""The rows of a bet on two cards: AA, AJs+, 22-99, ace-king suited, any other pair."""

import re
from dataclasses import dataclass, field

from pokercalc.cards import ACE, RANKS
from pokercalc.hands import TWO_CARD_PAIRS, Category, two_card_strength
from pokercalc.paytable.names import read_hand_name
from pokercalc.paytable.words import PLURAL_RANKS, RANK_OF, words_of


@dataclass(frozen=True)
class Holding:
    """A set of two-card hands."""

    name: str = field(compare=False)
    strengths: frozenset[int]

    def __str__(self) -> str:
        return self.name


_NOTATION = r"([2-9TJQKA])([2-9TJQKA])([SO]?)(?:(\+)|-([2-9TJQKA])([2-9TJQKA])\3)?"
_SUITINGS = {"suited": "s", "unsuited": "o", "offsuit": "o", "offsuited": "o"}


def _unpaired(high: int, lows: range, suiting: str) -> frozenset[int]:
    second_suits = {"s": [0], "o": [1], "": [0, 1]}[suiting]
    return frozenset(two_card_strength(4 * high, 4 * low + suit) for low in lows for suit in second_suits)


def _read_notation(text: str) -> Holding | None:
    match = re.fullmatch(_NOTATION, text.upper().replace("10", "T"))
    if not match:
        return None
    low, high = sorted(map(RANKS.index, match.group(1, 2)))
    suiting, name = match[3].lower(), match[0].replace("S", "s").replace("O", "o")
    last_low, last_high = sorted(map(RANKS.index, match.group(5, 6))) if match[5] else (low, high)
    if low == high:
        first, last = sorted((low, ACE if match[4] else last_low))
        return None if suiting or last_low != last_high else Holding(name, frozenset(TWO_CARD_PAIRS[first : last + 1]))
    if last_high != high or last_low == high:
        return None
    first, last = sorted((low, high - 1 if match[4] else last_low))
    return Holding(name, _unpaired(high, range(first, last + 1), suiting))


def _read_in_words(text: str) -> Holding | None:
    """Read "ace-king suited", "ace and face unsuited", "A-Q or A-J suited" or "suited cards"."""
    words = words_of(text.lower().replace("off suit", "offsuit").replace("off-suit", "offsuit"))
    suitings = {_SUITINGS[word] for word in words if word in _SUITINGS}
    ranks = [word for word in words if word not in (*_SUITINGS, "and", "or", "with", "any", "other", "card", "cards")]
    if len(suitings) > 1:
        return None
    suiting = suitings.pop() if suitings else ""
    if suiting == "s" and ranks in ([], ["two"], ["2"]):
        return Holding("Suited", frozenset().union(*(_unpaired(high, range(high), "s") for high in range(ACE + 1))))
    if ranks in (["ace", "face"], ["a", "face"]):
        return _read_notation(f"AJ{suiting}+")
    ranks = [part for word in ranks for part in ([word] if word in RANK_OF or len(word) != 2 else word)]
    if not ranks or len(ranks) % 2 or not all(rank in RANK_OF and rank not in PLURAL_RANKS for rank in ranks):
        return None
    letters = [RANKS[RANK_OF[rank]] for rank in ranks]
    return _read_list([first + second + suiting for first, second in zip(letters[::2], letters[1::2], strict=True)])


def _read_list(items: list[str]) -> Holding | None:
    holdings = [holding for holding in map(_read_notation, items) if holding]
    if not items or len(holdings) < len(items):
        return None
    return Holding(" or ".join(map(str, holdings)), frozenset().union(*(one.strengths for one in holdings)))


def read_holding(text: str) -> Holding | None:
    if listed := _read_list([item for item in re.split(r"[ ,/]+", text.strip()) if item.lower() != "or"]):
        return listed
    hand = read_hand_name(text)
    says_pairs = any(word in ("pair", "pairs", *PLURAL_RANKS) for word in words_of(text))
    if hand and hand.category is Category.PAIR and says_pairs and not hand.and_below:
        name = "Any other pair" if hand.other and not hand.is_band else str(hand)
        return Holding(name, frozenset(TWO_CARD_PAIRS[hand.low_rank : hand.high_rank + 1]))
    return _read_in_words(text)
