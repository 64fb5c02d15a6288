"""Finds the row of a pay table that pays a hand. With wild cards it is the best-paying row that the hand can make.

Five different ranks of one suit leave no room in seven cards for a full house or four of a kind. So the flushes that a
hand can make and its other hands are searched apart, and each search is remembered.
"""

from cpython.mem cimport PyMem_Calloc, PyMem_Free
from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memcpy

from pokercalc._eval cimport FIVE_CARD_STRENGTHS, MOST_CARDS, RANK_SETS, strength_of

from math import comb

cdef enum:
    WILD = 13
    ROYAL_RANKS = 0x1F00

# Summed over the cards in rising order, these binomials number the multisets of ranks without gaps.
cdef int[MOST_CARDS][14] TERMS = [[comb(rank + place, place + 1) for rank in range(14)] for place in range(7)]


cdef inline int flush_size(const Rows* rows) noexcept nogil:
    return min(rows.size, 5)


cdef int strength_of_any(const Rows* rows, const uint8_t* cards, int size) noexcept nogil:
    if size == 2:
        return rows.two_cards[cards[0] % 4 == cards[1] % 4][cards[0] // 4][cards[1] // 4]
    return strength_of(cards, size)


cdef int unsuited_row(const Rows* rows, const int* held) noexcept nogil:
    """The row of a hand of these ranks, and no flush."""
    cdef uint8_t[MOST_CARDS] cards
    cdef int rank, at, copies, size = 0
    for rank in range(13):
        copies = 0
        for at in range(rows.size):
            if held[at] == rank:
                cards[size] = 4 * rank + size % 4
                size += 1
                copies += 1
        if copies > 4:
            return rows.five_of_a_kind
    return rows.by_strength[<int>NO_SUIT][strength_of_any(rows, cards, size)]


cdef inline int multiset_index(const int* held, int size) noexcept nogil:
    """Each card's place in rising order is counted, since a sort's branches cannot be predicted."""
    cdef int at, other, place, index = 0
    for at in range(size):
        place = 0
        for other in range(size):
            place += MOST_CARDS * held[other] + other < MOST_CARDS * held[at] + at
        index += TERMS[place][held[at]]
    return index


cdef int best_unsuited(const Rows* rows, int* held) noexcept nogil:
    """The best row with no flush. `held` has each card's rank, or WILD."""
    cdef int rank, at = 0, best = NO_ROW, index = multiset_index(held, rows.size)
    if rows.best_unsuited[index]:
        return rows.best_unsuited[index] - 1
    while at < rows.size and held[at] != WILD:
        at += 1
    if at == rows.size:
        best = unsuited_row(rows, held)
    else:
        for rank in range(13):
            held[at] = rank
            best = min(best, best_unsuited(rows, held))
        held[at] = WILD
    rows.best_unsuited[index] = (best + 1) & 255
    return best


cdef int flush_strength(const Rows* rows, int ranks) noexcept nogil:
    cdef uint8_t[MOST_CARDS] cards
    cdef int rank, size = 0
    for rank in range(13):
        if ranks >> rank & 1:
            cards[size] = 4 * rank
            size += 1
    return strength_of_any(rows, cards, size)


cdef int best_suited(const Rows* rows, int suit, int ranks, int wilds) noexcept nogil:
    """The best flush from a set of ranks in one suit and up to so many wild cards. A royal counts as a wild one."""
    cdef uint8_t* known = &rows.best_suited[(suit * (MOST_CARDS + 1) + wilds) * RANK_SETS + ranks]
    cdef int rank, strength, best = NO_ROW
    if card_count(ranks) + wilds < flush_size(rows):
        return NO_ROW
    if known[0]:
        return known[0] - 1
    if card_count(ranks) >= flush_size(rows):
        strength = flush_strength(rows, ranks)
        best = rows.by_strength[suit][strength]
        if strength == FIVE_CARD_STRENGTHS - 1 and rows.wild_royal != NO_ROW:
            best = rows.wild_royal
    for rank in range(13 if wilds else 0):
        if not ranks >> rank & 1:
            best = min(best, best_suited(rows, suit, ranks | 1 << rank, wilds - 1))
    known[0] = best + 1
    return best


cdef int unusual_row(const Rows* rows, const uint8_t* cards) noexcept nogil:
    """The row of a hand that has wild cards, has two cards, or may be paid by its suit."""
    cdef int[MOST_CARDS] held
    cdef int[4] ranks
    cdef int[4] lengths
    cdef int at, suit, is_wild, wilds = 0, of_wild_rank = 0, natural_flush = NO_SUIT, best = NO_ROW
    ranks[0] = ranks[1] = ranks[2] = ranks[3] = lengths[0] = lengths[1] = lengths[2] = lengths[3] = 0
    for at in range(rows.size):
        is_wild = rows.wilds >> cards[at] & 1
        held[at] = max(cards[at] // 4, WILD * is_wild)
        wilds += is_wild
        of_wild_rank += is_wild & (cards[at] < 52)
        ranks[cards[at] % 4] |= (1 - is_wild) << cards[at] // 4
        lengths[cards[at] % 4] += 1 - is_wild
    for suit in range(4):
        if lengths[suit] >= flush_size(rows):
            natural_flush = suit
    if not wilds:
        return rows.by_strength[natural_flush][strength_of_any(rows, cards, rows.size)]
    if natural_flush == NO_SUIT:
        best = best_unsuited(rows, held)
    elif ranks[natural_flush] & ROYAL_RANKS == ROYAL_RANKS:
        return rows.by_strength[natural_flush][FIVE_CARD_STRENGTHS - 1]
    for suit in range(4):
        if lengths[suit] + wilds >= flush_size(rows):
            best = min(best, best_suited(rows, suit if rows.by_suit else 0, ranks[suit], wilds))
    return min(best, rows.four_wilds) if of_wild_rank == 4 else best


cdef class Judge:
    """A pay table as the kernels read it, paid on `size` cards from the place `first`.

    `by_strength` has the row of each strength for a flush in each suit, and then for other hands. `specials` are the
    rows of five of a kind, a wild royal and four wilds, or None. `two_cards` has the strengths of two-card hands.
    """

    def __cinit__(self, int first, int size, uint64_t wilds, int count, list by_strength not None, specials,
                  bytes two_cards not None):
        cdef int suit
        cdef bytes rows
        if size not in (2, 3, 5, 6, 7) or not 0 <= first <= MOST_CARDS - size or not 0 < count < NO_ROW:
            raise ValueError("no table is paid on such cards")
        if len(two_cards) > sizeof(self.rows.two_cards) or len(by_strength) != 5:
            raise ValueError("the strengths do not fit")
        self.rows.first, self.rows.size, self.rows.wilds, self.count = first, size, wilds, count
        for suit in range(5):
            rows = by_strength[suit]
            if not 0 < len(rows) <= FIVE_CARD_STRENGTHS or rows.translate(None, bytes(range(count))):
                raise ValueError("each strength needs a row")
            memcpy(self.rows.by_strength[suit], <const char*>rows, len(rows))
        self.rows.by_suit = len(set(by_strength)) > 1
        memcpy(self.rows.two_cards, <const char*>two_cards, len(two_cards))
        if any([row is not None and not 0 <= row < count for row in specials]):
            raise ValueError("there is no such row")
        self.rows.five_of_a_kind, self.rows.wild_royal, self.rows.four_wilds = [
            NO_ROW if row is None else row for row in specials
        ]
        if wilds:
            self.rows.best_unsuited = <uint8_t*>PyMem_Calloc(RANK_MULTISETS, 1)
            self.rows.best_suited = <uint8_t*>PyMem_Calloc(4 * (MOST_CARDS + 1), RANK_SETS)
            if not self.rows.best_unsuited or not self.rows.best_suited:
                raise MemoryError

    def __dealloc__(self):
        PyMem_Free(self.rows.best_unsuited)
        PyMem_Free(self.rows.best_suited)

    @property
    def stop(self):
        """How many cards of the deal decide the row."""
        return self.rows.first + self.rows.size

    def row(self, deal):
        """The row that pays a deal, which has at least the cards that this table is paid on."""
        cdef uint8_t[MOST_CARDS] cards
        if read_deal(deal, cards, (card_bit(52) - 1) | self.rows.wilds) < self.rows.first + self.rows.size:
            raise ValueError("there are too few cards")
        return row_of(&self.rows, cards)
