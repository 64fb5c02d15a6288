"""The card parser: text, card codes or a sequence of either, checked and turned into codes."""

cimport cython
from cpython.buffer cimport PyObject_CheckBuffer
from cpython.number cimport PyIndex_Check, PyNumber_Index
from cpython.object cimport PyObject, PyObject_LengthHint
from cpython.sequence cimport PySequence_Fast_GET_SIZE, PySequence_Fast_ITEMS
from cpython.unicode cimport PyUnicode_1BYTE_DATA, PyUnicode_GET_LENGTH
from libc.stdint cimport uint8_t, uint64_t

from pokercalc.errors import CardError


cdef extern from "Python.h":
    ctypedef struct PyLongObject:
        pass
    bint PyUnicode_IS_COMPACT_ASCII(object text)

RANKS = "23456789TJQKA"
SUITS = "cdhs"

cdef enum:
    FIRST_JOKER = 52
    MOST_JOKERS = 2
    NO_CARD = 64

# By letter, the parts of a code: 4 * rank, and suit.
cdef uint8_t[256] RANK_PARTS
cdef uint8_t[256] SUIT_PARTS

cdef tuple CODES = tuple(range(FIRST_JOKER + MOST_JOKERS))
cdef PyObject** CODE_OBJECTS = PySequence_Fast_ITEMS(CODES)

cdef struct Reading:
    uint8_t* codes
    int count
    uint64_t seen
    int jokers


cdef learn_letters(uint8_t* parts, str letters, int step):
    for letter in range(256):
        parts[letter] = NO_CARD
    for at, name in enumerate(letters):
        parts[ord(name.lower())] = parts[ord(name.upper())] = step * at


learn_letters(RANK_PARTS, RANKS, 4)
learn_letters(SUIT_PARTS, SUITS, 1)


cdef int checked_code(object item, int jokers) except -1:
    if type(item) is not int and (isinstance(item, bool) or not PyIndex_Check(item) or hasattr(item, "__len__")):
        raise CardError(f"{item!r:.60} is neither a card's name nor a card code (0 to {51 + jokers})")
    code = PyNumber_Index(item)
    if not 0 <= code < FIRST_JOKER + jokers:
        shown = code if code.bit_length() < 200 else "a huge number"
        raise CardError(f"{shown} is not a card code (0 to {51 + jokers})")
    return code


def card_name(code):
    """Return a card's two-letter name, such as "Td", or "Jk" for a joker."""
    cdef int card = checked_code(code, MOST_JOKERS)
    return "Jk" if card >= FIRST_JOKER else RANKS[card // 4] + SUITS[card % 4]


cdef int add_card(Reading* reading, int code) except -1:
    if reading.seen >> code & 1:
        raise CardError(f"{card_name(code)} is given twice")
    reading.seen |= <uint64_t>1 << code
    reading.codes[reading.count] = code
    reading.count += 1
    return 0


cdef int suit_part(Py_UCS4 letter) noexcept:
    if letter in "♣♧":
        return 0
    if letter in "♦♢":
        return 1
    if letter in "♥♡":
        return 2
    if letter in "♠♤":
        return 3
    return SUIT_PARTS[<uint8_t>letter] if letter < 256 else NO_CARD


cdef int add_joker(Reading* reading) except -1:
    cdef int code
    for code in range(FIRST_JOKER, FIRST_JOKER + reading.jokers):
        if not reading.seen >> code & 1:
            return add_card(reading, code)
    raise CardError(f"this deck has {('no joker', 'only one joker', 'only two jokers')[reading.jokers]}")


cdef str why_not_a_card(str word):
    from unicodedata import name

    advice = "write a rank (2-9, T or 10, J, Q, K, A) and a suit (c, d, h, s)"
    for letter in word:
        if letter.isalnum() and not letter.isascii():
            return f"{word!r} is not a card: its {letter!r} is a {name(letter, 'foreign letter').lower()}; {advice}"
    return f"{word!r} is not a card: {advice}"


cdef int add_text(Reading* reading, str text) except -1:
    cdef Py_ssize_t at = 0, suit_at, size = len(text)
    cdef Py_UCS4 letter
    cdef int code
    while at < size:
        letter = text[at]
        # Brackets and quotes come with a printed list. Phones append a variation selector to a suit symbol.
        if letter in ",[](){}'\"‘’“”\ufe0e\ufe0f" or letter.isspace():
            at += 1
            continue
        suit_at = at + 1
        if letter == "1" and suit_at < size and text[suit_at] == "0":
            letter, suit_at = "T", at + 2
        code = RANK_PARTS[<uint8_t>letter] | suit_part(text[suit_at]) if letter < 256 and suit_at < size else NO_CARD
        if code >= NO_CARD:
            if text[at:at + 5].lower() == "joker":
                suit_at = at + 4
            elif text[at:at + 2].lower() != "jk":
                raise CardError(why_not_a_card(text[at:suit_at + 1].rstrip(", ")))
            add_joker(reading)
        else:
            add_card(reading, code)
        at = suit_at + 1
    return 0


cdef int add_item(Reading* reading, object item) except -1:
    if isinstance(item, str):
        return add_text(reading, item if type(item) is str else str.__str__(item))
    return add_card(reading, checked_code(item, reading.jokers))


cdef inline int read_plain_text(const uint8_t* text, Py_ssize_t size, uint8_t* codes) noexcept:
    cdef Py_ssize_t at = 0
    cdef uint64_t seen = 0
    cdef int code, count = 0
    while at + 1 < size:
        code = RANK_PARTS[text[at]] | SUIT_PARTS[text[at + 1]]
        if code >= NO_CARD:
            if text[at] != c" ":
                return -1
            at += 1
            continue
        if seen >> code & 1:
            return -1
        seen |= <uint64_t>1 << code
        codes[count] = code
        count += 1
        at += 2
    return count if at == size else -1


@cython.overflowcheck(False)
cdef inline int read_plain_codes(PyObject** items, Py_ssize_t size, uint8_t* codes) noexcept:
    """CPython keeps the small ints in one array, so an address gives a code. The guess is then confirmed."""
    cdef uint64_t seen = 0
    cdef size_t code
    cdef Py_ssize_t at
    for at in range(size):
        code = (<size_t>items[at] - <size_t>CODE_OBJECTS[0]) // sizeof(PyLongObject)
        if code >= 52 or items[at] != CODE_OBJECTS[code] or seen >> code & 1:
            return -1
        seen |= <uint64_t>1 << code
        codes[at] = <uint8_t>code
    return <int>size


cdef inline int read_plain(object cards, uint8_t* codes) noexcept:
    """Read the commonest valid forms, "AsKd", "As Kd" and [51, 45], at once. Return -1 for all else."""
    if type(cards) is list or type(cards) is tuple:
        return read_plain_codes(PySequence_Fast_ITEMS(cards), PySequence_Fast_GET_SIZE(cards), codes)
    if type(cards) is str and PyUnicode_IS_COMPACT_ASCII(cards):
        return read_plain_text(PyUnicode_1BYTE_DATA(cards), PyUnicode_GET_LENGTH(cards), codes)
    return -1


cdef int read_anything(object cards, uint8_t* codes, int jokers) except -1:
    cdef Reading reading = Reading(codes, 0, 0, jokers)
    cdef int count
    if PyObject_CheckBuffer(cards) and hasattr(cards, "tolist") and PyObject_LengthHint(cards, 0) <= 52:
        # Far quicker than making a NumPy scalar of each item.
        cards = cards.tolist()
        count = read_plain(cards, codes)
        if count >= 0:
            return count
    if isinstance(cards, str) or not hasattr(cards, "__iter__") or isinstance(cards, type):
        add_item(&reading, cards)
    else:
        for item in cards:
            add_item(&reading, item)
    return reading.count


cdef int read_cards(object cards, uint8_t* codes) except -1:
    cdef int count = read_plain(cards, codes)
    return count if count >= 0 else read_anything(cards, codes, 0)


def parse_cards(cards, jokers=0):
    """Return the codes of distinct cards, given as "AsKd", "as, 10h", "A♠", a code, or a sequence of these.

    `jokers` is the number in the deck. They are written "Jk" or "joker", and their codes are 52 and 53.
    """
    cdef uint8_t[FIRST_JOKER + MOST_JOKERS] codes
    cdef int count = read_plain(cards, codes)
    if jokers not in (0, 1, 2):
        raise CardError(f"a deck has 0, 1 or 2 jokers, not {jokers!r:.60}")
    if count < 0:
        count = read_anything(cards, codes, jokers)
    return tuple([CODES[codes[at]] for at in range(count)])
