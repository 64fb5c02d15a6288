from libc.stdint cimport int32_t, uint8_t, uint32_t, uint64_t

cdef enum:
    LAYERS = 13

cdef struct Edge:
    uint32_t source
    uint32_t target
    int32_t weight  # a coefficient, times the ways to share the free cards among their hands
    uint8_t suits  # the cards that flushes take, a bit for each suit
    uint8_t free  # how many more cards are taken, of any suit

cdef struct Layer:
    Py_ssize_t states, edge_count
    Edge* edges  # to the states of the next layer
    # Only in a graph that is built by `add_state`:
    Py_ssize_t edge_room, slot_count
    uint32_t* starts  # where each state's edges begin
    uint32_t* slots  # a hash table of states, numbered from 1

cdef struct Share:
    # A multiple of a state. With no weight, it is nothing.
    uint32_t state
    int32_t weight

cdef class Graph:
    cdef Layer[LAYERS + 1] layers

    cdef int add_state(self, int depth, Edge* edges, Py_ssize_t count, Share* share) except -1 nogil


cdef void* resized(void* memory, size_t size) except NULL nogil


cdef inline int bit_count(int nibble) noexcept nogil:
    return (nibble & 1) + (nibble >> 1 & 1) + (nibble >> 2 & 1) + (nibble >> 3 & 1)


cdef inline int choose(int cards, int taken) noexcept nogil:
    """The binomial coefficient, for four cards or fewer."""
    if taken > cards:
        return 0
    if taken == 0 or taken == cards:
        return 1
    return 6 if cards == 4 and taken == 2 else cards


cdef inline int missing_at(uint64_t deck, int depth) noexcept nogil:
    return deck >> 4 * (LAYERS - 1 - depth) & 15


cdef inline int ways_to_take(int missing, int suits, int free) noexcept nogil:
    """From one rank: the cards of these suits, and then so many more."""
    return 0 if missing & suits else choose(4 - bit_count(missing | suits), free)


cdef inline bint joined(const Edge* one, const Edge* two, Edge* both) noexcept nogil:
    """Fill in what two edges take together and weigh, unless one rank cannot supply it."""
    both.suits, both.free = one.suits | two.suits, one.free + two.free
    if one.suits & two.suits or bit_count(both.suits) + both.free > 4:
        return False
    both.weight = one.weight * two.weight * choose(both.free, one.free)
    return True
