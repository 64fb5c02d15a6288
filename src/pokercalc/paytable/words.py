"""Text as plain words, and the ranks among them."""

import re

from pokercalc.cards import ACE, RANK_WORDS, RANKS, rank_plural

_SPELT_OUT = str.maketrans(
    {"+": " or better ", "&": " and ", "♣": " clubs ", "♦": " diamonds ", "♥": " hearts ", "♠": " spades "}
    | dict.fromkeys('-–—_.,;:!?/\\()[]{}"“”*|#=', " ")
    | dict.fromkeys("'’", "")
)

_SINGULARS = {"10": RANKS.index("T"), "deuce": 0, "trey": 1}
_SINGULARS |= {name.lower(): rank for rank in range(len(RANKS)) for name in (RANKS[rank], RANK_WORDS[rank])}
PLURAL_RANKS = {f"{name}s": rank for name, rank in _SINGULARS.items()}
PLURAL_RANKS |= {rank_plural(rank): rank for rank in range(len(RANKS))}
RANK_OF = _SINGULARS | PLURAL_RANKS | {letter.lower() * 2: rank for rank, letter in enumerate(RANKS)}

_UPWARD = ("better", "higher", "above", "up", "greater", "over")
_DOWNWARD = ("worse", "lower", "less", "below", "under")
BAND_WORDS = (*_UPWARD, *_DOWNWARD, "or", "and", "to", "thru", "through")


_UNITS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_TEENS = ("ten", "eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen")
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
NUMBERS = {word: at for at, word in enumerate(_UNITS + _TEENS, 1)} | {word: 10 * at for at, word in enumerate(_TENS, 2)}
_SCALES = {"hundred": 100, "thousand": 1000}


def odds_in_figures(text: str) -> str:
    """Turn "pays forty to one" into "pays 40 to 1". With no verb or mark before it, a number may be a hand's."""

    def in_figures(odds: re.Match[str]) -> str:
        first, second = odds[2], odds[3]
        if first in NUMBERS and (not second or second in _SCALES or (first in _TENS and second in _UNITS)):
            return f"{odds[1]}{NUMBERS[first] * _SCALES.get(second, 1) + NUMBERS.get(second, 0)} {odds[4]} 1"
        return odds[0]

    return re.sub(r"(\bpays? |\bis |[:|-] )([a-z]+)(?:[ -]([a-z]+))??[ -](to|for)[ -]one\b", in_figures, text)


def words_of(text: str) -> list[str]:
    return text.lower().translate(_SPELT_OUT).split()


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


def phrases(text: str) -> list[str]:
    return text.split(", ")


def read_band(words: list[str]) -> tuple[int, int] | None:
    """The lowest and highest rank of "jacks or better", "6s to 10s", "aces" or "jacks, queens or kings"."""
    match words:
        case [rank, "or" | "and", direction] if rank in RANK_OF and direction in _UPWARD + _DOWNWARD:
            return (RANK_OF[rank], ACE) if direction in _UPWARD else (0, RANK_OF[rank])
        case [first, last] | [first, "to" | "thru" | "through", last] if first in RANK_OF and last in RANK_OF:
            return min(RANK_OF[first], RANK_OF[last]), max(RANK_OF[first], RANK_OF[last])
    listed = [word for word in words if word not in ("or", "and")]
    if not listed or words[0] not in RANK_OF or words[-1] not in RANK_OF or not RANK_OF.keys() >= set(listed):
        return None
    ranks = sorted(RANK_OF[word] for word in listed)
    return (ranks[0], ranks[-1]) if ranks == list(range(ranks[0], ranks[-1] + 1)) else None
