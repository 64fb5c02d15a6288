# The evaluator as kernels call it. The cards must be distinct codes from 0 to 51, in any order: nothing is checked.
#
# Each size of hand has one array of strengths, and a hand's index in it is
#   with a flush:  the 13-bit set of the flush suit's ranks;
#   otherwise:     RANK_SETS + the sum of TERMS[place][rank] over its cards in rising order.
# TERMS holds the binomials C(rank + place, place + 1), which number the multisets of ranks without gaps.
#
# Vector code sorts and adds those terms. Scalar code gets the same sum without sorting: the ranks below the eight
# fill the first places and those above it the last, so each half's share depends only on that half's rank counts.

from libc.stdint cimport uint8_t, uint16_t, uint64_t

cdef enum:
    # The length of an array that is indexed by strength: strengths start at 1, so the strongest is one less.
    FIVE_CARD_STRENGTHS = 7463
    THREE_CARD_STRENGTHS = 742
    MOST_CARDS = 7
    RANK_SETS = 8192
    # These two leave room for any bytes at all, so a batch may look up a hand before it knows that it is valid.
    HALF_KEYS = 21876  # 7 * 5**5 + 1
    INDEXES = 65536

cdef struct Table:
    uint16_t[HALF_KEYS] low_share
    uint16_t[HALF_KEYS] high_share
    uint16_t[INDEXES] strengths

# By size of hand: 3, 5, 6 and 7 are filled.
cdef Table[MOST_CARDS + 1] TABLES
cdef uint16_t[MOST_CARDS][16] TERMS

# Keys add up to a hand's counts: of the six low ranks in base 5 (bits 0-15), of the six high ranks likewise
# (bits 16-31), of each suit (four bits each, from bit 32) and of bytes that are no card (from bit 48).
cdef uint64_t[256] CARD_KEYS
# A card's bit is 16 * suit + rank.
cdef uint64_t[256] CARD_BITS


cdef inline int strength_count(int size) noexcept nogil:
    """The length of an array that is indexed by the strengths of hands of this size."""
    return THREE_CARD_STRENGTHS if size == 3 else FIVE_CARD_STRENGTHS


cdef inline uint16_t ranks_index(const Table* table, uint64_t key) noexcept nogil:
    return <uint16_t>(table.low_share[key & 0xFFFFu] + table.high_share[key >> 16 & 0xFFFFu])


cdef inline uint64_t flush_flags(uint64_t key, int size) noexcept nogil:
    """The top bit of a suit's count if it makes a flush, with the count of bad codes above those bits."""
    return ((key >> 32) + (0x5555u if size == 3 else 0x3333u)) & 0xFFFF8888u


cdef inline uint16_t flush_index(uint64_t flags, uint64_t bits) noexcept nogil:
    return <uint16_t>(bits >> 16 * ((flags > 0x8u) + (flags > 0x80u) + (flags > 0x800u)))


cdef inline int strength_of(const uint8_t* cards, int size) noexcept nogil:
    cdef uint64_t flags, key = 0, bits = 0
    cdef int at
    for at in range(size):
        key += CARD_KEYS[cards[at]]
    flags = flush_flags(key, size)
    if not flags:
        return TABLES[size].strengths[ranks_index(&TABLES[size], key)]
    for at in range(size):
        bits |= CARD_BITS[cards[at]]
    return TABLES[size].strengths[flush_index(flags, bits)]


cdef inline int strength3(const uint8_t* cards) noexcept nogil:
    return strength_of(cards, 3)


cdef inline int strength5(const uint8_t* cards) noexcept nogil:
    return strength_of(cards, 5)


cdef inline int strength7(const uint8_t* cards) noexcept nogil:
    return strength_of(cards, 7)
