"""The lookup-table evaluator."""

from libc.stdint cimport uint8_t, uint16_t

from pokercalc._cards cimport read_cards

from itertools import combinations, combinations_with_replacement

from pokercalc.errors import CardError

cdef uint16_t[2][6188] FIVE
cdef uint16_t[2][455] THREE
cdef int[18][6] CHOOSE


cdef int rank_index(const uint8_t* cards, int size) noexcept nogil:
    cdef int at, other, place, index = 0
    for at in range(size):
        place = 0
        for other in range(size):
            place += cards[other] < cards[at] or (cards[other] == cards[at] and other < at)
        index += CHOOSE[cards[at] // 4 + place][place + 1]
    return index


cdef bint suited(const uint8_t* cards, int size) noexcept nogil:
    cdef int at, differ = 0
    for at in range(size):
        differ |= cards[at] ^ cards[0]
    return differ & 3 == 0


cdef int strength3(const uint8_t* cards) noexcept nogil:
    return THREE[suited(cards, 3)][rank_index(cards, 3)]


cdef int strength5(const uint8_t* cards) noexcept nogil:
    return FIVE[suited(cards, 5)][rank_index(cards, 5)]


cdef int strength7(const uint8_t* cards) noexcept nogil:
    cdef uint8_t[7] five
    cdef int first, second, at, kept, best = 0
    for first in range(7):
        for second in range(first):
            kept = 0
            for at in range(7):
                five[kept] = cards[at]
                kept += at != first and at != second
            best = max(best, strength5(five))
    return best


cdef tuple order_key(tuple ranks, bint flush):
    ordered = sorted([(ranks.count(rank), rank) for rank in set(ranks)], reverse=True)
    cdef tuple shape = tuple([count for count, _ in ordered])
    tops = [rank for _, rank in ordered]
    size = len(ranks)
    if tops == [12, *range(size - 2, -1, -1)]:
        tops = [*tops[1:], -1]
    straight = len(tops) == size and tops[0] - tops[size - 1] == size - 1
    if straight and flush:
        shape = (5,)
    elif flush:
        shape = tuple([3, 1, 3] if size == 5 else [2, 2])
    elif straight:
        shape = tuple([3, 1, 2] if size == 5 else [2, 3])
    return shape, tops


cdef fill(uint16_t* table, int size, int width):
    cdef uint8_t[5] cards
    cdef int at
    hands = [
        (order_key(ranks, flush), flush, ranks)
        for ranks in combinations_with_replacement(range(13), size)
        for flush in range(1 + (len(set(ranks)) == size))
        if ranks.count(ranks[0]) < 5
    ]
    for value, (_, flush, ranks) in enumerate(sorted(hands), 1):
        for at in range(size):
            cards[at] = 4 * ranks[at]
        table[flush * width + rank_index(cards, size)] = value


cdef build_tables():
    cdef int n, k
    for n in range(18):
        CHOOSE[n][0] = 1
        for k in range(1, 6):
            CHOOSE[n][k] = CHOOSE[n - 1][k - 1] + CHOOSE[n - 1][k] if n else 0
    fill(&FIVE[0][0], 5, 6188)
    fill(&THREE[0][0], 3, 455)


build_tables()


def strength(cards):
    """Return the strength of three or five cards; larger is better."""
    cdef uint8_t[52] codes
    cdef int count = read_cards(cards, codes)
    if count == 3:
        return strength3(codes)
    if count == 5:
        return strength5(codes)
    if count == 7:
        return strength7(codes)
    raise CardError(f"a hand has 3, 5 or 7 cards, not {count}")


def count_hands(int size):
    """Return a list of how many hands of three or five cards have each strength."""
    counts = [0] * (742 if size == 3 else 7463)
    for hand in combinations(range(52), size):
        counts[strength(hand)] += 1
    return counts
