"""Every way that the community cards can fall for one pair of hole cards, with like cases merged.

A class of community cards is their ranks and, while they share a suit that can still matter, that suit: the hole
cards' suit, or any suit if the bonus is in play. An edge names its cards as a set, so the same tree serves any
smaller deck; only the weights change.
"""

from libc.stdint cimport int16_t, uint8_t, uint16_t, uint64_t

from pokercalc._eval cimport strength3, strength5

cdef enum:
    MIXED = 4

# By "all one suit", then by ranks, two at a time. Ranks that cannot fall together have strength 0.
cdef uint16_t[2][91][91][13] FIVE
cdef uint16_t[2][91][13] THREE

cdef struct Growth:
    Tree* tree
    const Rows* rows
    uint64_t deck
    int hole_ranks
    int hole_suit
    int live_suits
    int node
    int edge
    # The node of each class of one and of two community cards, by suit and ranks.
    int16_t[5][13] one
    int16_t[5][91] two
    int[MOST_LEAVES] edge_to_leaf


cdef inline int rank_pair(int one, int other) noexcept nogil:
    return max(one, other) * (max(one, other) + 1) // 2 + min(one, other)


cdef int strength_of_ranks(const int* ranks, int size, bint suited) noexcept nogil:
    cdef uint8_t[5] cards
    cdef int at, before, repeats, suits = 0
    for at in range(size):
        repeats = 0
        for before in range(at):
            repeats += ranks[before] == ranks[at]
        if repeats > (0 if suited else 3):
            return 0
        cards[at] = 4 * ranks[at] + repeats
        suits |= repeats
    if not suited and not suits:
        cards[0] += 1
    return strength5(cards) if size == 5 else strength3(cards)


cdef void fill_strengths() noexcept nogil:
    cdef int[5] ranks
    cdef int[91][2] pairs
    cdef int high, low, suited, one, other, last
    for high in range(13):
        for low in range(high + 1):
            pairs[rank_pair(high, low)][0], pairs[rank_pair(high, low)][1] = high, low
    for suited in range(2):
        for one in range(91):
            for last in range(13):
                ranks[0], ranks[1], ranks[2] = pairs[one][0], pairs[one][1], last
                THREE[suited][one][last] = strength_of_ranks(ranks, 3, suited)
                for other in range(one + 1):
                    ranks[3], ranks[4] = pairs[other][0], pairs[other][1]
                    FIVE[suited][one][other][last] = strength_of_ranks(ranks, 5, suited)
                    FIVE[suited][other][one][last] = FIVE[suited][one][other][last]


fill_strengths()


cdef inline void add_edge(Growth* growth, int level, int high, int low, int rank, int suit, uint64_t cards,
                          int taken) noexcept nogil:
    """Let cards of one rank lead on from the class (high, low), to a class whose common suit is `suit`."""
    cdef Edge* edges = growth.tree.edges
    cdef int child, at, ranks
    if level == 0:
        child = growth.one[suit][rank]
    elif level == 1:
        child = growth.two[suit][rank_pair(high, rank)]
    else:
        ranks = rank_pair(high, low)
        child = growth.rows.main[FIVE[suit == growth.hole_suit][growth.hole_ranks][ranks][rank]]
        child = child * growth.rows.bonus_count + growth.rows.bonus[THREE[suit != MIXED][ranks][rank]]
        at = growth.edge_to_leaf[child]
        if at >= growth.tree.first_edge[growth.node]:
            edges[at].cards |= cards
            edges[at].taken += taken
            return
        growth.edge_to_leaf[child] = growth.edge
    edges[growth.edge] = Edge(cards, child, taken, 0)
    growth.edge += 1


cdef inline int add_node(Growth* growth, int level, int high, int low, int suit) noexcept nogil:
    """Add the class of `level` community cards with these ranks, -1 standing for no card."""
    cdef int rank, taken, live
    cdef uint64_t cards
    cdef int live_suits = growth.live_suits if level == 0 else (1 << suit) & 15
    for rank in range(13):
        cards = (growth.deck >> 4 * rank) & 15
        taken = (rank == high) + (rank == low)
        if live_suits and not taken:
            for live in range(4):
                if (cards & live_suits) >> live & 1:
                    add_edge(growth, level, high, low, rank, live, card_bit(4 * rank + live), 0)
            cards &= ~live_suits
        if cards and (not taken or card_count(cards) > taken):
            add_edge(growth, level, high, low, rank, MIXED, cards << 4 * rank, taken)
    growth.node += 1
    growth.tree.first_edge[growth.node] = growth.edge
    return growth.node - 1


cdef inline bint can_hold(const Growth* growth, int rank, int suit) noexcept nogil:
    return suit == MIXED or (growth.live_suits >> suit & 1 and growth.deck & card_bit(4 * rank + suit) != 0)


cdef void grow(Tree* tree, const Rows* rows, int first, int second, uint64_t deck) noexcept nogil:
    """`deck` is the set of cards that may become community cards."""
    cdef Growth growth
    cdef int leaf, suit, high, low
    growth.tree, growth.rows, growth.deck = tree, rows, deck
    growth.hole_ranks = rank_pair(first // 4, second // 4)
    growth.hole_suit = first % 4 if first % 4 == second % 4 else -1
    growth.live_suits = 15 if rows.bonus_count > 1 else 0 if growth.hole_suit < 0 else 1 << growth.hole_suit
    growth.node, growth.edge = rows.leaves, 0
    for leaf in range(rows.leaves):
        growth.edge_to_leaf[leaf] = -1
        tree.first_edge[leaf] = 0
    tree.first_edge[rows.leaves] = 0

    tree.start[0], tree.start[1] = 0, growth.node
    for suit in range(5):
        for high in range(13):
            if can_hold(&growth, high, suit):
                for low in range(high + (suit == MIXED)):
                    if can_hold(&growth, low, suit):
                        growth.two[suit][rank_pair(high, low)] = add_node(&growth, 2, high, low, suit)
    tree.start[2] = growth.node
    for suit in range(5):
        for high in range(13):
            if can_hold(&growth, high, suit):
                growth.one[suit][high] = add_node(&growth, 1, high, -1, suit)
    tree.start[3] = growth.node
    add_node(&growth, 0, -1, -1, MIXED)
    tree.start[4] = growth.node
