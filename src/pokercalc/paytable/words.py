"""Text as plain words, and the ranks among them."""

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

_UPWARD = ("better", "higher", "above", "up", "greater")
_DOWNWARD = ("worse", "lower", "less", "below", "under")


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
