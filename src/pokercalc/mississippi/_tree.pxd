cimport cython
from libc.stdint cimport int8_t, int16_t, uint8_t, uint64_t

# Sums are written out, because Cython's overflow checks cannot compile arithmetic in an enum.
cdef enum:
    MOST_LEAVES = 512
    # The leaves, 91 mixed and 4 x 78 suited classes of two community cards, 13 + 52 of one, the root, and an end mark.
    MOST_NODES = 982
    # 52 from the root, and up to 26 from each of the 468 other classes.
    MOST_EDGES = 12220
    FIVE_CARD_STRENGTHS = 7463
    THREE_CARD_STRENGTHS = 742

# Which row of the pay tables each strength falls in. A leaf is main row * bonus_count + bonus row.
cdef struct Rows:
    int leaves
    int bonus_count
    uint8_t[FIVE_CARD_STRENGTHS] main
    uint8_t[THREE_CARD_STRENGTHS] bonus

# Any of `cards` leads to `child`. The parent class already holds `taken` of them.
cdef struct Edge:
    uint64_t cards
    int16_t child
    int8_t taken
    int8_t weight

# Nodes are numbered children first. Those with k community cards run from start[3 - k] to start[4 - k].
cdef struct Tree:
    int[5] start
    int[MOST_NODES] first_edge
    Edge[MOST_EDGES] edges


cdef void grow(Tree* tree, const Rows* rows, int first, int second, uint64_t deck) noexcept nogil


cdef inline uint64_t card_bit(int card) noexcept nogil:
    return <uint64_t>1 << card


@cython.overflowcheck(False)
cdef inline int card_count(uint64_t cards) noexcept nogil:
    cards -= (cards >> 1) & 0x5555555555555555ULL
    cards = (cards & 0x3333333333333333ULL) + ((cards >> 2) & 0x3333333333333333ULL)
    return (((cards + (cards >> 4)) & 0x0F0F0F0F0F0F0F0FULL) * 0x0101010101010101ULL) >> 56


cdef inline int root(const Tree* tree) noexcept nogil:
    return tree.start[3]


cdef inline int child_by_card(const Tree* tree, int node, int card) noexcept nogil:
    """Where a card leads, or -1 if it cannot be dealt."""
    cdef int at
    for at in range(tree.first_edge[node], tree.first_edge[node + 1]):
        if tree.edges[at].cards & card_bit(card):
            return tree.edges[at].child
    return -1
