cimport cython
from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t

from pokercalc.stud.kernels._tree cimport LAYERS, Tree

cdef enum:
    # A fold and ten bets.
    MOST_MOVES = 11
    MOST_STREETS = 5

# A slot is where the betting stands. A move leads to a slot of the next street, and a fold to the slot that it is
# made in. So the slot where a round ends says how it ended.
cdef struct Slot:
    int moves
    int32_t[MOST_MOVES] after
    # The antes put up so far.
    int64_t wager

# What the nodes with one number of known cards hold. They come in at the street `arrive` and go on at `leave`.
# A node's worths are that of the side bets after a fold, and then one for each of those streets' slots.
cdef struct Level:
    int arrive
    int leave
    int first_slot
    int slots
    int choices
    # The ordered deals that complete a node. A worth is a sum over them, in 1/unit antes.
    int64_t deals
    # These point at the layer's first node.
    int first_node
    int64_t* worth
    uint8_t* choice
    int64_t* reach
    int reach_width


cdef class Streets:
    cdef int count
    cdef int[MOST_STREETS] known
    # The slots of street k run from start[k] to start[k + 1]. Those after the last street end a played round.
    cdef int[7] start
    cdef Slot* slots


@cython.final
cdef class Solution:
    cdef readonly Tree tree
    cdef Streets streets
    cdef bytes payoffs
    cdef int64_t unit
    cdef uint64_t deck
    cdef int renaming
    cdef int dealt
    cdef int hole
    cdef bint folds_matter
    cdef bint followed
    cdef Level[LAYERS] levels
    cdef void* memory
    cdef const int64_t* leaf_payoffs
    cdef int64_t* reaches
    # By slot, the deals folded there, if folds do not matter.
    cdef int64_t* early_folds

    cdef int lay_out(self) except -1
    cdef void solve(self) noexcept nogil
    cdef int clear_reaches(self) except -1
    cdef dict counted_endings(self)
    cdef int follow(self) except -1
    cdef void follow_layer(self, int known) noexcept nogil
    cdef const Level* street_level(self, int street) except NULL
    cdef const Level* level_of(self, int street, int node, int slot) except NULL
    cdef tuple move_worths(self, const Level* level, int node, int slot)


cdef inline int64_t* worths_at(const Level* level, int node) noexcept nogil:
    return level.worth + <int64_t>(node - level.first_node) * (level.slots + 1)


cdef inline int64_t* reach_at(const Level* level, int node) noexcept nogil:
    """The deals that come to a node in each of its slots, and then those folded in each earlier slot."""
    return level.reach + <int64_t>(node - level.first_node) * level.reach_width


cdef inline uint8_t* choice_at(const Level* level, int node, int slot) noexcept nogil:
    return level.choice + <int64_t>(node - level.first_node) * level.choices + (slot - level.first_slot)


cdef inline int64_t worth_of_move(const Level* level, const Slot* slots, int64_t unit, int node, int slot,
                                  int move) noexcept nogil:
    cdef const int64_t* worths = worths_at(level, node)
    if slots[slot].after[move] == slot:
        return worths[0] - slots[slot].wager * unit * level.deals
    return worths[1 + slots[slot].after[move] - level.first_slot]
