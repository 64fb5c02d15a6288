"""Sets of hands as graphs with a layer for each rank, from the ace down.

A path says how many cards of each rank are taken, and its weight is the product of its edges' weights. Prefixes that
can be completed in the same ways share a state, so "any hand below ace high" needs ten states a layer at most. The
graph of several hands from one deck is the product of their graphs, less the edges that take too many cards.
"""

from cpython.mem cimport PyMem_RawFree, PyMem_RawMalloc
from libc.stdint cimport int16_t, uint8_t, uint16_t, uint64_t
from libc.string cimport memset

from pokercalc._eval cimport strength_count, strength_of

cdef enum:
    MOST_PREFIXES = 6188  # C(17, 5): a layer, and four ranks or fewer above it
    MOST_HANDS = 6175  # the sets of five ranks with no five alike
    MOST_STATES = 1820  # C(16, 4): the prefixes of the last layer
    FIELD = 12  # bits for each of a state's five successors
    ZERO = 2  # added to a hand's weight, from -1 to 2, so that 0 can mean "no way on"


cdef class Graph:
    def __dealloc__(self):
        for layer in range(LAYERS):
            PyMem_RawFree(self.edges[layer])

    cdef int reserve(self, int layer, Py_ssize_t most) except -1:
        self.edges[layer] = <Edge*>PyMem_RawMalloc((most + 1) * sizeof(Edge))
        if self.edges[layer] == NULL:
            raise MemoryError
        return 0

    def join(self, Graph other not None, tuple suits not None):
        """Deal the hands of both graphs from one deck. The other graph's flushes are in `suits`."""
        cdef Graph joint = Graph()
        cdef int layer, taken = sum([1 << suit for suit in suits])
        if not 0 <= taken < 16:
            raise ValueError(f"{suits} are not suits")
        for layer in range(LAYERS + 1):
            joint.states[layer] = self.states[layer] * other.states[layer]
        for layer in range(LAYERS):
            joint.reserve(layer, self.edge_counts[layer] * other.edge_counts[layer])
        with nogil:
            for layer in range(LAYERS):
                join_layer(joint, self, other, layer, taken)
        return joint


cdef void join_layer(Graph joint, Graph first, Graph second, int layer, int taken) noexcept nogil:
    cdef Edge* out
    cdef Edge one, two
    cdef Py_ssize_t at, other, count = 0
    cdef int suits, room
    for other in range(second.edge_counts[layer]):
        two = second.edges[layer][other]
        suits = taken if two.suits else 0
        room = 4 - bit_count(suits) - two.free
        for at in range(first.edge_counts[layer]):
            one = first.edges[layer][at]
            if one.suits & suits or bit_count(one.suits) + one.free > room:
                continue
            out = &joint.edges[layer][count]
            out.source = two.source * first.states[layer] + one.source
            out.target = two.target * first.states[layer + 1] + one.target
            out.weight = <int16_t>(one.weight * two.weight * choose(one.free + two.free, one.free))
            out.suits = one.suits | suits
            out.free = one.free + two.free
            count += 1
    joint.edge_counts[layer] = count


cdef struct Prefix:
    uint8_t layer
    uint8_t left  # cards still to take
    uint8_t most  # of this layer's rank
    uint16_t[5] next  # by cards taken: a prefix, or MOST_PREFIXES plus a hand; 0 is no way on


cdef struct Merged:
    int[LAYERS] count
    uint64_t[LAYERS][MOST_STATES] keys  # a state's cards left, and below them its five successors


cdef class RankTree:
    """Every way to choose the ranks of a hand, as a tree of prefixes."""

    cdef int size, alike, prefix_count, hand_count
    cdef Prefix[MOST_PREFIXES + 1] prefixes
    cdef uint64_t[MOST_HANDS] cards
    cdef uint16_t[MOST_HANDS] plain
    cdef uint16_t[MOST_HANDS] suited

    def __cinit__(self, int size, bint distinct):
        cdef uint8_t[5] ranks
        if size not in (3, 5):
            raise ValueError(f"a hand has 3 or 5 cards, not {size}")
        self.size, self.alike = size, 1 if distinct else 4
        self.grow(0, size, ranks)

    cdef int add_hand(self, const uint8_t* ranks) noexcept:
        cdef uint8_t[5] mixed, clubs
        cdef int at, hand = self.hand_count
        for at in range(self.size):
            mixed[at], clubs[at] = 4 * ranks[at] + at % 4, 4 * ranks[at]
            self.cards[hand] |= <uint64_t>1 << mixed[at]
        self.plain[hand] = strength_of(mixed, self.size)
        self.suited[hand] = strength_of(clubs, self.size) if self.alike == 1 else 0
        self.hand_count += 1
        return MOST_PREFIXES + self.hand_count

    cdef int grow(self, int layer, int left, uint8_t* ranks) noexcept:
        """Add a prefix after all that follow it, and return its number."""
        cdef Prefix prefix
        cdef int taken
        if left == 0:
            return self.add_hand(ranks)
        if layer == LAYERS:
            return 0
        memset(&prefix, 0, sizeof(prefix))
        prefix.layer, prefix.left, prefix.most = layer, left, min(left, self.alike)
        for taken in range(prefix.most + 1):
            if taken:
                ranks[self.size - left + taken - 1] = 12 - layer
            prefix.next[taken] = self.grow(layer + 1, left - taken, ranks)
        self.prefix_count += 1
        self.prefixes[self.prefix_count] = prefix
        return self.prefix_count

    def hands(self):
        """For each choice of ranks: cards that are no flush, as bits; their strength; and that of the flush, or 0."""
        return [(self.cards[at], self.plain[at], self.suited[at]) for at in range(self.hand_count)]

    def graph(self, const uint8_t[::1] inside not None, int plain, int suited, int flushes, int free):
        """The graph of `flushes` flushes and `free` hands of any suits, one or two in all, that have the same ranks.

        Ranks weigh `plain` if their strength without a flush is `inside`, plus `suited` if that with one is.
        Returns None if no ranks have a weight.
        """
        if inside.shape[0] != strength_count(self.size) or not (-1 <= plain <= 1 and 0 <= suited <= 1):
            raise ValueError("the weights are out of range")
        if min(flushes, free) < 0 or not 1 <= flushes + free <= 2 or (flushes and self.alike > 1):
            raise ValueError("the tree does not fit these hands")
        cdef Merged* merged = <Merged*>PyMem_RawMalloc(sizeof(Merged))
        if merged == NULL:
            raise MemoryError
        try:
            with nogil:
                self.merge(merged, &inside[0], plain, suited)
            return connect(merged, flushes, free) if merged.count[0] else None
        finally:
            PyMem_RawFree(merged)

    cdef void merge(self, Merged* merged, const uint8_t* inside, int plain, int suited) noexcept nogil:
        """Give one state, numbered from 1, to the prefixes of a layer that have the same successors."""
        cdef uint16_t[MOST_PREFIXES + MOST_HANDS + 1] codes
        cdef const Prefix* prefix
        cdef uint64_t* keys
        cdef uint64_t key
        cdef int at, taken, state, weight
        memset(merged.count, 0, sizeof(merged.count))
        codes[0] = 0
        for at in range(self.hand_count):
            weight = plain * (inside[self.plain[at]] != 0) + suited * (inside[self.suited[at]] != 0)
            codes[MOST_PREFIXES + 1 + at] = weight + ZERO if weight else 0
        for at in range(1, self.prefix_count + 1):
            prefix, key, state = &self.prefixes[at], 0, 0
            for taken in range(5):
                key |= <uint64_t>codes[prefix.next[taken]] << FIELD * taken
            if key:
                key |= <uint64_t>prefix.left << FIELD * 5
                keys = merged.keys[prefix.layer]
                while state < merged.count[prefix.layer] and keys[state] != key:
                    state += 1
                keys[state] = key
                state += 1
                merged.count[prefix.layer] = max(merged.count[prefix.layer], state)
            codes[at] = state


cdef inline Edge* next_edge(Graph graph, int layer) noexcept:
    graph.edge_counts[layer] += 1
    return &graph.edges[layer][graph.edge_counts[layer] - 1]


cdef Graph connect(const Merged* merged, int flushes, int free):
    """Turn successors into edges. Once a hand can be complete, each layer has one more state, for "complete"."""
    cdef Graph graph = Graph()
    cdef Edge* edge
    cdef bint complete = False
    cdef int layer, state, taken, code, left, last
    graph.states[0] = 1
    for layer in range(LAYERS):
        graph.reserve(layer, 5 * merged.count[layer] + 1)
        last = merged.count[layer + 1] if layer + 1 < LAYERS else 0
        if complete:
            next_edge(graph, layer)[0] = Edge(merged.count[layer], last, 1, 0, 0)
        for state in range(merged.count[layer]):
            left = merged.keys[layer][state] >> FIELD * 5
            for taken in range(5):
                code = merged.keys[layer][state] >> FIELD * taken & ((1 << FIELD) - 1)
                if code and taken * (flushes + free) <= 4:
                    edge = next_edge(graph, layer)
                    edge[0] = Edge(state, code - 1, choose(taken * free, taken) if free else 1, 0, taken * free)
                    edge.suits = (1 << flushes) - 1 if taken else 0
                    if taken == left:
                        edge.target, edge.weight, complete = last, edge.weight * (code - ZERO), True
        graph.states[layer + 1] = last + (complete or layer + 1 == LAYERS)
    return graph
