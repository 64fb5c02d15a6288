from libc.stdint cimport int16_t, uint8_t, uint32_t

cdef enum:
    LAYERS = 13

cdef struct Edge:
    uint32_t source
    uint32_t target
    int16_t weight  # a sign, times the ways to share the free cards among their hands
    uint8_t suits  # the cards that flushes take, a bit for each suit
    uint8_t free  # how many more cards are taken, of any suit

cdef class Graph:
    cdef Py_ssize_t[LAYERS + 1] states
    cdef Py_ssize_t[LAYERS] edge_counts
    cdef Edge* edges[LAYERS]

    cdef int reserve(self, int layer, Py_ssize_t most) except -1


cdef inline int bit_count(int nibble) noexcept nogil:
    return (nibble & 1) + (nibble >> 1 & 1) + (nibble >> 2 & 1) + (nibble >> 3 & 1)


cdef inline int choose(int cards, int taken) noexcept nogil:
    """The binomial coefficient, for four cards or fewer."""
    if taken > cards:
        return 0
    if taken == 0 or taken == cards:
        return 1
    return 6 if cards == 4 and taken == 2 else cards
