from libc.stdint cimport int8_t, int32_t, int64_t, uint8_t, uint32_t, uint64_t

from pokercalc.games._judge cimport Rows, row_of

cdef enum:
    # The main game's three, and eight side bets.
    MOST_TABLES = 11
    # From no card known to seven, and an end mark.
    LAYERS = 9
    # A renaming of suits holds the new name of each suit in two bits.
    SAME_SUITS = 0b11100100

# What the wagers of a game look at. A leaf's code has a digit for each table: the row that pays.
cdef struct Layout:
    int hole
    int size
    int dealt
    uint64_t wilds
    int tables
    const Rows* rows[MOST_TABLES]
    uint64_t[MOST_TABLES] digit
    bint has_community_bet

# Any of `cards` leads to `child`, once the suits are renamed. The parent already holds `taken` of them.
cdef struct Edge:
    uint64_t cards
    int32_t child
    int8_t taken
    int8_t weight
    uint8_t renaming

cdef struct Node:
    uint8_t[7] example
    # Puts the example's suits in their standard order.
    uint8_t order
    int64_t ways
    uint32_t first_edge
    # In the last layer, the leaf's number in the shape.
    int32_t leaf


cdef class Shape:
    cdef Layout layout
    cdef readonly tuple judges
    cdef readonly uint64_t deck
    cdef int[4] suit_kinds
    cdef readonly list leaves
    cdef dict leaf_numbers
    cdef dict hand_trees
    cdef int64_t kept_edges

    cdef int number_leaf(self, uint64_t code) except -1
    cdef Tree tree_of_hand(self, const uint8_t* cards, int* renaming)


cdef class Tree:
    cdef readonly Shape shape
    cdef readonly uint64_t deck
    cdef readonly bint hole_apart
    cdef readonly int root_cards
    cdef readonly int leaves_needed
    cdef int[4] suit_kinds
    # The nodes with k known cards run from start[k] to start[k + 1]. The root is node 0.
    cdef int[LAYERS] start
    cdef Node* nodes
    cdef Edge* edges
    cdef int64_t edge_count

    cdef int grow(self, const uint8_t* root, int count) except -1
    cdef int layer_of(self, int node) except -1
    cdef int follow_cards(self, const uint8_t* cards, int count, int renaming) noexcept nogil


cdef inline int rename(int renaming, int card) noexcept nogil:
    """A joker stays among the codes 52 to 55, all of which its edge has."""
    return (card & ~3) | (renaming >> 2 * (card & 3) & 3)


cdef inline int rename_twice(int first, int second) noexcept nogil:
    cdef int suit, both = 0
    for suit in range(4):
        both |= rename(second, rename(first, suit)) << 2 * suit
    return both


cdef inline uint64_t rename_cards(int renaming, uint64_t cards) noexcept nogil:
    cdef uint64_t renamed = 0
    cdef int suit
    for suit in range(4):
        renamed |= (cards >> suit & 0x11111111111111ULL) << rename(renaming, suit)
    return renamed


cdef inline uint64_t leaf_code(const Layout* layout, const uint8_t* deal) noexcept nogil:
    cdef uint64_t code = 0
    cdef int table
    for table in range(layout.tables):
        code += layout.digit[table] * row_of(layout.rows[table], deal)
    return code
