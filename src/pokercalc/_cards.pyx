"""The card parser: text, card codes or a sequence of either, checked and turned into codes."""

from cpython.number cimport PyIndex_Check, PyNumber_Index
from libc.stdint cimport uint8_t, uint64_t

from pokercalc.errors import CardError

RANKS = "23456789TJQKA"
SUITS = "cdhs"

cdef str RANK_SPELLINGS = RANKS + RANKS.lower()
cdef str SUIT_SPELLINGS = SUITS + SUITS.upper() + "♣♦♥♠♧♢♡♤"

cdef struct Reading:
    uint8_t* codes
    int count
    uint64_t seen


def card_name(int code):
    """Return a card's two-letter name, such as "Td"."""
    if not 0 <= code < 52:
        raise CardError(f"{code} is not a card code (0 to 51)")
    return RANKS[code // 4] + SUITS[code % 4]


cdef int add_card(Reading* reading, int code) except -1:
    if reading.seen >> code & 1:
        raise CardError(f"{card_name(code)} is given twice")
    reading.seen |= <uint64_t>1 << code
    reading.codes[reading.count] = code
    reading.count += 1
    return 0


cdef int add_text(Reading* reading, str text) except -1:
    cdef Py_ssize_t at = 0, suit_at, size = len(text)
    cdef int rank, suit
    while at < size:
        # Phones append a variation selector to a suit symbol.
        if text[at].isspace() or text[at] in ",\ufe0e\ufe0f":
            at += 1
            continue
        if text[at:at + 2] == "10":
            rank, suit_at = 8, at + 2
        else:
            rank, suit_at = RANK_SPELLINGS.find(text[at]), at + 1
        suit = SUIT_SPELLINGS.find(text[suit_at]) if suit_at < size else -1
        if rank < 0 or suit < 0:
            word = text[at:suit_at + 1].rstrip(", ")
            raise CardError(f"{word!r} is not a card: write a rank (2-9, T or 10, J, Q, K, A) and a suit (c, d, h, s)")
        add_card(reading, rank % 13 * 4 + suit % 4)
        at = suit_at + 1
    return 0


cdef int add_item(Reading* reading, object item) except -1:
    if isinstance(item, str):
        return add_text(reading, str(item))
    if isinstance(item, bool) or not PyIndex_Check(item) or hasattr(item, "__len__"):
        raise CardError(f"{item!r} is neither a card's name nor a card code (0 to 51)")
    code = PyNumber_Index(item)
    if not 0 <= code < 52:
        raise CardError(f"{code} is not a card code (0 to 51)")
    return add_card(reading, code)


cdef int read_cards(object cards, uint8_t* codes) except -1:
    cdef Reading reading = Reading(codes, 0, 0)
    if isinstance(cards, str) or not hasattr(cards, "__iter__"):
        add_item(&reading, cards)
    else:
        for item in cards:
            add_item(&reading, item)
    return reading.count


def parse_cards(cards):
    """Return the codes of distinct cards, given as "AsKd", "as, 10h", "A♠", a code, or a sequence of these."""
    cdef uint8_t[52] codes
    cdef int count = read_cards(cards, codes)
    return tuple([codes[at] for at in range(count)])
