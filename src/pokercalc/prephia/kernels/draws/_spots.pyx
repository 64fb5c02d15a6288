"""The store of spots: hands between rounds, merged wherever suits cannot tell them apart.

A suit matters only while some wild rank would leave all the natural cards in it. Of three or four cards that is true
of one suit at most, unless three are of one rank. So a spot sees the unseen cards as 13 kinds (ranks) or as 26 (ranks,
in that suit or not), and seldom as 52. Suits that have lost the same ranks are twins, and share their spots.
"""

cimport cython
from libc.stdlib cimport free, malloc
from libc.string cimport memset

from pokercalc.prephia.kernels._hands cimport natural_suits, one_suit

cdef enum:
    BLOCK_HEADER = 16  # Holds the address of the block before.

cdef uint8_t[9] SUIT_OF_BIT = [0, 0, 1, 0, 2, 0, 0, 0, 3]


cdef void build_views() noexcept:
    cdef int view, other, card, rank, suit, first, second
    cdef uint8_t* coarser
    for view in range(6):
        KINDS[view] = 13 if view == RANKS_ONLY else 52 if view == EVERY_SUIT else 26
        for card in range(52):
            rank, suit = card >> 2, card & 3
            KIND_OF[view][card] = rank + 13 * (suit if view == EVERY_SUIT else suit == view)
    for first in range(52):
        for second in range(first + 1):
            PAIR[first][second] = PAIR[second][first] = first * (first + 1) // 2 + second
    for view in range(6):
        for other in range(6):
            coarser = COARSER[view][other]
            for card in range(52):
                coarser[KIND_OF[view][card]] = KIND_OF[other][card]
            for first in range(KINDS[view]):
                for second in range(first + 1):
                    COARSER_PAIR[view][other][PAIR[first][second]] = PAIR[coarser[first]][coarser[second]]


build_views()


cdef int open_tree(Tree* tree, const int64_t* scores, uint64_t pool, int first_shown, bint suits) except -1:
    cdef int view, card, other
    cdef uint64_t clubs = 0x1111111111111ULL
    memset(tree, 0, sizeof(Tree))
    tree.scores, tree.pool, tree.first_shown, tree.suits = scores, pool, first_shown, suits
    for card in range(52):
        if pool >> card & 1:
            tree.pool_size += 1
            for view in range(6):
                tree.pool_counts[view][KIND_OF[view][card]] += 1
    for view in range(6):
        tree.twin[view] = view
    for view in range(4):
        for other in range(view - 1, -1, -1):
            if pool >> view & clubs == pool >> other & clubs:
                tree.twin[view] = other
    # One block holds a first-round decision, so that the allocator hands the same pages to the next one.
    tree.block_size = 24 << 20 if first_shown == 1 else 1 << 20
    tree.bucket_bits = 15 if first_shown == 1 else 11 if first_shown == 2 else 7
    tree.buckets = <Spot**>allocate(tree, sizeof(Spot*) << tree.bucket_bits)
    memset(tree.buckets, 0, sizeof(Spot*) << tree.bucket_bits)
    return 0


cdef void close_tree(Tree* tree) noexcept:
    cdef char* block
    while tree.block:
        block, tree.block = tree.block, (<char**>tree.block)[0]
        free(block)


cdef void* allocate(Tree* tree, size_t size) except NULL nogil:
    """Return memory that lasts until the tree is closed. Every size is a multiple of eight and fits a block."""
    cdef char* block
    if tree.block == NULL or tree.block_used + size > tree.block_size:
        block = <char*>malloc(tree.block_size)
        if block == NULL:
            with gil:
                raise MemoryError
        (<char**>block)[0] = tree.block
        tree.block, tree.block_used = block, BLOCK_HEADER
    tree.block_used += size
    return tree.block + tree.block_used - size


cdef inline int view_of(const Hand* hand) noexcept nogil:
    cdef int at, suits
    if hand.shown == 1:
        return EVERY_SUIT
    if hand.shown == 3:
        # The last card's suit counts only face up, and then the wild rank stays as it is.
        suits = natural_suits(&hand.cards[1], 3, hand.cards[0] >> 2)
        return SUIT_OF_BIT[suits] if one_suit(suits) else RANKS_ONLY
    for at in range(3):
        suits = natural_suits(hand.cards, 3, hand.cards[at] >> 2)
        if suits == 0:
            return EVERY_SUIT
        if one_suit(suits):
            return SUIT_OF_BIT[suits]
    return RANKS_ONLY


cdef inline int flush_rank(const Hand* hand) noexcept nogil:
    """One more than the rank which, as a new hole card, would make a flush of these four cards; or 0."""
    cdef int at
    for at in range(1, 4):
        if one_suit(natural_suits(hand.cards, 4, hand.cards[at] >> 2)):
            return 1 + (hand.cards[at] >> 2)
    return 0


cdef inline uint64_t key_of(const Tree* tree, const Hand* hand, int view) noexcept nogil:
    cdef const uint8_t* kind = KIND_OF[view]
    cdef int first = kind[hand.cards[1]]
    cdef int second = kind[hand.cards[2]] if hand.shown > 1 else 63
    cdef int third = kind[hand.cards[3]] if hand.shown > 2 else 63
    cdef int least = min(first, second, third), most = max(first, second, third)
    cdef uint64_t key = kind[hand.cards[0]] << 18 | least << 12 | (first + second + third - least - most) << 6 | most
    cdef int flush = flush_rank(hand) if tree.suits and hand.shown == 3 and view == RANKS_ONLY else 0
    return key << 8 | flush << 4 | tree.twin[view]


@cython.overflowcheck(False)
cdef inline size_t bucket_of(const Tree* tree, uint64_t key) noexcept nogil:
    return key * 0x9E3779B97F4A7C15ULL >> (64 - tree.bucket_bits)


cdef int find_spot(Tree* tree, const Hand* hand, Link* link) except -1 nogil:
    """Link to the spot of a hand with one to three up-cards. Return 1 if the spot is new, and so not yet solved."""
    link.view = view_of(hand) if tree.suits else RANKS_ONLY
    cdef uint64_t key = key_of(tree, hand, link.view)
    cdef Spot** bucket = &tree.buckets[bucket_of(tree, key)]
    cdef Spot* spot = bucket[0]
    while spot != NULL and spot.key != key:
        spot = spot.next_in_bucket
    if spot != NULL:
        link.spot = spot
        return 0
    spot = <Spot*>allocate(tree, sizeof(Spot))
    memset(spot, 0, sizeof(Spot))
    spot.key, spot.hand, spot.view = key, hand[0], link.view
    spot.next_in_bucket, spot.next_in_round = bucket[0], tree.rounds[hand.shown]
    link.spot = bucket[0] = tree.rounds[hand.shown] = spot
    return 1
