cimport cython
from libc.stdint cimport uint8_t, uint64_t

from pokercalc._eval cimport FIVE_CARD_STRENGTHS, MOST_CARDS, strength_of

cdef enum:
    NO_SUIT = 4
    NO_ROW = 255
    # Codes 52 and 53 are the jokers.
    DECK_SIZE = 54
    # The multisets of seven cards out of 13 ranks and a wild card.
    RANK_MULTISETS = 77520

# One pay table, and the places in the deal that it is paid on. Rows are numbered by precedence, best-paying first.
cdef struct Rows:
    int first
    int size
    uint64_t wilds
    bint by_suit
    uint8_t five_of_a_kind
    uint8_t wild_royal
    uint8_t four_wilds
    uint8_t[5][FIVE_CARD_STRENGTHS] by_strength
    # The strength of two cards, by whether they are suited and by their ranks.
    uint8_t[2][13][13] two_cards
    # What is known so far of hands with wild cards, plus one. Threads that race here write the same byte.
    uint8_t* best_unsuited
    uint8_t* best_suited


cdef class Judge:
    cdef Rows rows
    cdef readonly int count


cdef int unusual_row(const Rows* rows, const uint8_t* cards) noexcept nogil


cdef inline uint64_t card_bit(int card) noexcept nogil:
    return <uint64_t>1 << card


@cython.overflowcheck(False)
cdef inline int card_count(uint64_t cards) noexcept nogil:
    cards -= (cards >> 1) & 0x5555555555555555ULL
    cards = (cards & 0x3333333333333333ULL) + ((cards >> 2) & 0x3333333333333333ULL)
    return (((cards + (cards >> 4)) & 0x0F0F0F0F0F0F0F0FULL) * 0x0101010101010101ULL) >> 56


cdef inline int row_of(const Rows* rows, const uint8_t* deal) noexcept nogil:
    """The row that pays a deal of distinct cards, in which every joker is wild."""
    cdef const uint8_t* cards = deal + rows.first
    cdef uint64_t held = 0
    cdef int at
    if rows.wilds:
        for at in range(rows.size):
            held |= card_bit(cards[at])
    if held & rows.wilds or rows.by_suit or rows.size == 2:
        return unusual_row(rows, cards)
    return rows.by_strength[<int>NO_SUIT][strength_of(cards, rows.size)]


cdef inline int read_deal(object cards, uint8_t* codes, uint64_t deck) except -1:
    """Write the codes of up to seven distinct cards of a deck, and return how many."""
    cdef int card, count = 0
    for card in cards:
        if count == MOST_CARDS or not 0 <= card < DECK_SIZE or not deck & card_bit(card):
            raise ValueError("the cards do not come from the deck")
        deck ^= card_bit(card)
        codes[count] = card
        count += 1
    return count
