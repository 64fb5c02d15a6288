from libc.stdint cimport int64_t, uint8_t, uint16_t, uint64_t

# A view sorts the unseen cards into kinds. Views 0 to 3 tell that one suit from the rest.
cdef enum:
    RANKS_ONLY = 4
    EVERY_SUIT = 5
    MOST_PAIRS = 1378  # Of 52 kinds, with repeats.

cdef struct Hand:
    int shown
    uint8_t[5] cards  # The hole card, then the up-cards.

cdef struct Spot:
    # A hand between rounds, and all that play alike. Each array is indexed by the kinds of the rejected cards.
    uint64_t key
    Spot* next_in_bucket
    Spot* next_in_round
    Hand hand
    int view
    int64_t worth
    double* worth_after_one
    double* worth_after_two
    int64_t flow
    int64_t* flow_after_one
    int64_t* flow_after_two

cdef struct Link:
    Spot* spot
    int view  # The spot's own view may name a twin suit; this one names the suit of the hand that was looked up.

cdef struct Tree:
    const int64_t* scores  # By class of final hand.
    uint64_t pool  # The cards that are not dead, the player's own included.
    int pool_size
    int first_shown  # How many up-cards the hands asked about have.
    bint suits
    uint8_t[6] twin  # The first view that sees the same pool.
    uint8_t[6][52] pool_counts
    Spot* rounds[4]  # By the number of up-cards.
    Spot** buckets
    int bucket_bits
    char* block
    size_t block_size
    size_t block_used

cdef int[6] KINDS
cdef uint8_t[6][52] KIND_OF
cdef uint16_t[52][52] PAIR
# The kind, or pair of kinds, that one of the first view falls in under the second, coarser view.
cdef uint8_t[6][6][52] COARSER
cdef uint16_t[6][6][MOST_PAIRS] COARSER_PAIR

cdef int open_tree(Tree* tree, const int64_t* scores, uint64_t pool, int first_shown, bint suits) except -1
cdef void close_tree(Tree* tree) noexcept
cdef void* allocate(Tree* tree, size_t size) except NULL nogil
cdef int find_spot(Tree* tree, const Hand* hand, Link* link) except -1 nogil


cdef inline int pair_count(int view) noexcept nogil:
    return KINDS[view] * (KINDS[view] + 1) // 2


cdef inline int unseen_count(const Tree* tree, const Spot* spot) noexcept nogil:
    return tree.pool_size - 1 - spot.hand.shown


cdef inline void count_unseen(const Tree* tree, const Spot* spot, int* counts) noexcept nogil:
    cdef int at
    for at in range(KINDS[spot.view]):
        counts[at] = tree.pool_counts[spot.view][at]
    for at in range(1 + spot.hand.shown):
        counts[KIND_OF[spot.view][spot.hand.cards[at]]] -= 1
