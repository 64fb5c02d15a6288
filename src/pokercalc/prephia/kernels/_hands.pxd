# A final hand's class: the ranks of its natural up-cards, and whether they share a suit. Nothing else counts.

from libc.stdint cimport uint8_t, uint16_t

cdef enum:
    WILD = 13
    RANK_SETS = 2380  # The ways to choose four of 13 ranks and WILD, with repeats.
    FINAL_CLASSES = 4760  # Twice that. Cython cannot check the overflow of a product here.

cdef uint16_t[14][14][14][14] RANK_SET


cdef inline int unless_wild(int card, int wild) noexcept nogil:
    return WILD if card >> 2 == wild else card >> 2


cdef inline int natural_suits(const uint8_t* cards, int count, int wild) noexcept nogil:
    """One bit for each suit among the cards that are not of the wild rank."""
    cdef int at, suits = 0
    for at in range(count):
        suits |= (cards[at] >> 2 != wild) << (cards[at] & 3)
    return suits


cdef inline bint one_suit(int suits) noexcept nogil:
    return suits != 0 and suits & (suits - 1) == 0


cdef inline int final_class(const uint8_t* up, int wild) noexcept nogil:
    cdef int first = unless_wild(up[0], wild), second = unless_wild(up[1], wild)
    cdef int ranks = RANK_SET[first][second][unless_wild(up[2], wild)][unless_wild(up[3], wild)]
    return 2 * ranks + one_suit(natural_suits(up, 4, wild))
