"""The names that people give to hands."""

import re
from dataclasses import dataclass

from pokercalc.cards import ACE, RANK_WORDS, RANKS, rank_plural
from pokercalc.hands import Category

ANYTHING_ELSE = "Anything else"


@dataclass(frozen=True)
class HandName:
    category: Category | None
    """None stands for every hand below the table's other rows."""
    low_rank: int = 0
    high_rank: int = ACE
    """With `low_rank`, the band of a pair."""

    def __str__(self) -> str:
        if self.category is None:
            return ANYTHING_ELSE
        if (self.low_rank, self.high_rank) == (0, ACE):
            return self.category.capitalize()
        ranks = dict.fromkeys((self.low_rank, self.high_rank))
        return "Pair of " + " to ".join(map(rank_plural, ranks))


_SPELLINGS = {
    Category.MINI_ROYAL: r"mini ?royal( flush)?|(suited )?(a ?k ?q|ace king queen) suited|suited a ?k ?q",
    Category.ROYAL_FLUSH: r"(natural )?royal( ?straight)?( ?flush)?|rf",
    Category.STRAIGHT_FLUSH: r"(straight|str8?|st) ?flush|sf",
    Category.FOUR_OF_A_KIND: r"(four|4) ?(of )?(a )?kind|quads?|4 ?oak|4k",
    Category.FULL_HOUSE: r"full ?house|(full )?boat|fh",
    Category.FLUSH: r"flush",
    Category.STRAIGHT: r"straight",
    Category.THREE_OF_A_KIND: r"(three|3) ?(of )?(a )?kind|trips|triples?|triplets?|set|3 ?oak|3k",
    Category.TWO_PAIR: r"(two|2) ?(pairs?|pr)",
    Category.PAIR: r"(one |1 |a |all )?pairs?",
    Category.HIGH_CARD: r"high card|no pair",
    None: (
        r"(all |every )?(others?|else|remaining)( (winning |losing )?(hands?|wins?|winners?))?|(any|every)thing else"
        r"|nothing|otherwise|(non ?paying|losing) hands?"
    ),
}
_NAMES = [(re.compile(f"(?:any )?(?:{spelling})"), category) for category, spelling in _SPELLINGS.items()]

_RANK_OF = {"10": RANKS.index("T"), "deuce": 0, "trey": 1}
_RANK_OF |= {spelling.lower(): rank for rank in range(13) for spelling in (RANKS[rank], RANK_WORDS[rank])}
_RANK_OF |= {letter.lower() * 2: rank for rank, letter in enumerate(RANKS)}
_RANK = rf"({'|'.join(sorted(_RANK_OF, key=len, reverse=True))})(?:e?s)?"
_BAND = re.compile(
    rf"(?:any |one |1 |a )?(?:high |mid |middle |medium |low )?(?P<pair>pairs? (?:of )?)?{_RANK}"
    rf"(?: (?:(?:to|thru|through) )?(?:(?:a )?pair of )?{_RANK}"
    r"| (?:or|and) (?:(better|higher|above|up)|(worse|lower|less|below|under)))?"
    r"(?P<pair_after> pairs?)?"
)

HAND_WORDS = re.compile(r"\b(royal|flush|straight|kind|quads|trips|pairs?|full house|or better|jackpot)\b")


def _words(text: str) -> str:
    return " ".join(
        re.findall(r"[^\W_]+", re.sub(r"'(?=s\b)", "", text).replace("+", " or better ").replace("&", " and "))
    )


def _read_other_band(words: str) -> HandName | None:
    """Read "less than a pair of 6s", or a run of ranks such as "jacks, queens, kings or aces"."""
    if below := re.fullmatch(rf"(?:less than|lower than|below|under) (?:a )?pair of {_RANK}", words):
        return HandName(Category.PAIR, 0, _RANK_OF[below[1]] - 1) if _RANK_OF[below[1]] else None
    listed = [re.fullmatch(_RANK, word) for word in re.sub(r"^pairs? (of )?|\b(or|and)\b", "", words).split()]
    ranks = sorted(_RANK_OF[rank[1]] for rank in listed if rank)
    if len(ranks) == len(listed) > 2 and ranks == list(range(ranks[0], ranks[-1] + 1)) and re.search(r"pair|s$", words):
        return HandName(Category.PAIR, ranks[0], ranks[-1])
    return None


def _read_words(words: str) -> HandName | None:
    for pattern, category in _NAMES:
        if pattern.fullmatch(words):
            return HandName(category)
    if re.fullmatch(r"(two|three|four|five) [a-z]+s", words):
        # "Four queens" is no band from fours to queens.
        return None
    band = _BAND.fullmatch(words)
    if not band:
        return _read_other_band(words)
    pair, first, last, better, worse, pair_after = band.groups()
    # Bare figures such as "6 to 5" are odds; it takes a word or a plural to make them pairs.
    if not (pair or pair_after or better or worse or re.search(r"[a-z]\b", words.replace(" to ", " "))):
        return None
    other = ACE if better else 0 if worse else _RANK_OF[last or first]
    return HandName(Category.PAIR, *sorted((_RANK_OF[first], other)))


def read_hand_name(text: str) -> HandName | None:
    """Return the hand that lower-case text names, if any."""
    if name := _read_words(_words(text)):
        return name
    # An aside may only spell out a royal's cards; any other could change the meaning.
    aside = re.fullmatch(r"(.*?)\(([akqjt10 ,-]+)?(suited|same suit)?([akqjt10 ,-]+)?\)?\W*", text)
    name = _read_words(_words(aside[1])) if aside else None
    return name if name and name.category in (Category.MINI_ROYAL, Category.ROYAL_FLUSH) else None


def nearest_name(text: str, cutoff: float) -> str | None:
    """Suggest a hand's name for text that is at least this much like one, from 0 to 1."""
    from difflib import get_close_matches

    names = [str(category) for category in _SPELLINGS if category]
    names += ["jacks or better", "pair of jacks or better", "pair of 6s to 10s", "quads", "trips", "all other hands"]
    return next(iter(get_close_matches(_words(text), names, 1, cutoff)), None)
