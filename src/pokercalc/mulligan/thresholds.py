"""A threshold is the weakest hand that stands. It is read and written by its ranks, such as AK954."""

import re
from bisect import bisect_left
from collections import Counter

from pokercalc import strength as strength_of
from pokercalc.cards import RANK_WORDS, RANKS, parse_cards, rank_plural
from pokercalc.errors import InputError
from pokercalc.hands import Category, category_strengths, pair_strengths
from pokercalc.mulligan.starts import examples, is_flush, ranks_of
from pokercalc.paytable.names import read_hand_name

_RANKS = "[2-9tjqka]+"


def hand_name(strength: int, size: int) -> str:
    name = "".join(RANKS[rank] for rank in ranks_of(strength, size))
    return f"{name} suited" if is_flush(examples(size)[strength]) else name


def threshold_words(strength: int, size: int) -> str:
    """Such as "ace high or better" or "AK954 or better"."""
    if strength == 1:
        return "any hand"
    if strength in category_strengths(size)[Category.HIGH_CARD]:
        top = ranks_of(strength, size)[0]
        if top != ranks_of(strength - 1, size)[0]:
            return f"{RANK_WORDS[top]} high or better"
    pair = ranks_of(strength, size)[0]
    if strength == pair_strengths(pair, pair, size).start:
        return f"a pair of {rank_plural(pair)} or better"
    return f"{hand_name(strength, size)} or better"


def _by_ranks(letters: str, suited: bool, size: int) -> int:
    ranks = sorted(RANKS.index(letter) for letter in letters.upper())
    if len(ranks) != size:
        starts_high_card = len(set(ranks)) == len(ranks) < size
        hint = f"; for the weakest hand that starts so, write '{letters.upper()} high'" if starts_high_card else ""
        raise InputError(f"it has {len(ranks)} ranks, not {size}{hint}")
    most = max(Counter(ranks).values())
    if most > (1 if suited else 4):
        raise InputError("a flush has no two cards of one rank" if suited else "a rank has only four cards")
    return strength_of([4 * rank + (0 if suited else place % 4) for place, rank in enumerate(ranks)])


def _weakest_high_card(letters: str, size: int) -> int:
    ranks = [RANKS.index(letter) for letter in letters.upper()]
    high_cards = category_strengths(size)[Category.HIGH_CARD]
    place = bisect_left(high_cards, ranks, key=lambda strength: ranks_of(strength, size))
    if place < len(high_cards) and ranks_of(high_cards[place], size)[: len(ranks)] == ranks:
        return high_cards[place]
    raise InputError(f"no high-card hand of {size} cards starts with {letters.upper()}")


def _read(text: str, size: int) -> int:
    letters = text.replace("10", "t")
    for word, letter in zip(RANK_WORDS, RANKS.lower(), strict=True):
        letters = letters.replace(word, letter)
    letters = re.sub(r"[ ,-]", "", letters)
    if letters in ("any", "anyhand", "all", "always"):
        return 1
    if match := re.fullmatch(f"({_RANKS})(suited)?", letters):
        return _by_ranks(match[1], bool(match[2]), size)
    if match := re.fullmatch(f"({_RANKS})high", letters):
        return _weakest_high_card(match[1], size)
    name = read_hand_name(text)
    if name and name.category is Category.PAIR:
        return pair_strengths(name.low_rank, name.low_rank, size).start
    if name and name.category and name.category in category_strengths(size):
        return category_strengths(size)[name.category].start
    if re.fullmatch(r"([2-9tjqka][^2-9tjqka]+)+", letters) and len(letters) >= 2 * size - 2:
        if len(cards := parse_cards(text)) != size:
            raise InputError(f"it has {len(cards)} cards, not {size}")
        return strength_of(cards)
    example = "AK954" if size == 5 else "KT2"
    raise InputError(f"write {size} ranks such as {example}, or words such as 'ace high' or 'pair of fours'")


def parse_threshold(text: str, size: int, name: str) -> int:
    """Read "AK954", "AK954 suited", "As Kd 9h 5c 4c", "ace high", "AK high", "pair of fours", "flush" or "any"."""
    if not isinstance(text, str) or len(text) > 80:
        raise InputError(f"{name} must be a short text such as 'ace high', not {repr(text)[:80]}")
    try:
        return _read(text.lower().strip().removesuffix(" or better"), size)
    except InputError as error:
        raise InputError(f"{name} {text!r} is not a hand: {error}") from None
