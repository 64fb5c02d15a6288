"""Sets of hands as graphs with a layer for each rank, from the ace down.

A path says how many cards of each rank are taken, and its weight is the product of its edges' weights. Prefixes that
can be completed in the same ways share a state, so "any hand below ace high" needs ten states a layer at most. The
graph of several hands from one deck is the product of their graphs, less the edges that take too many cards.
"""

cimport cython
from cpython.mem cimport PyMem_RawFree, PyMem_RawRealloc
from libc.stdint cimport int32_t, uint32_t, uint64_t
from libc.stdlib cimport abs, qsort
from libc.string cimport memcpy, memset


cdef void* resized(void* memory, size_t size) except NULL nogil:
    memory = PyMem_RawRealloc(memory, size + 1)
    if memory == NULL:
        with gil:
            raise MemoryError
    return memory


cdef inline uint64_t order_of(const Edge* edge) noexcept nogil:
    return <uint64_t>edge.free << 40 | <uint64_t>edge.suits << 32 | edge.target


cdef int compare(const void* one, const void* two) noexcept nogil:
    cdef uint64_t first = order_of(<const Edge*>one), second = order_of(<const Edge*>two)
    return (first > second) - (first < second)


cdef Py_ssize_t combine(Edge* edges, Py_ssize_t count) noexcept nogil:
    """Sort edges, add up those that are parallel, and return how many have a weight."""
    cdef Py_ssize_t at, kept = 0
    for at in range(1, count):
        if order_of(&edges[at - 1]) > order_of(&edges[at]):
            qsort(edges, count, sizeof(Edge), compare)
            break
    for at in range(count):
        if kept and order_of(&edges[kept - 1]) == order_of(&edges[at]):
            edges[kept - 1].weight += edges[at].weight
        else:
            edges[kept] = edges[at]
            kept += 1
        kept -= edges[kept - 1].weight == 0
    return kept


cdef int32_t take_out_factor(Edge* edges, Py_ssize_t count) noexcept nogil:
    """Divide the weights by their common factor, which has the sign of the first, and return it."""
    cdef int32_t other, leading = edges[0].weight
    cdef int32_t factor = abs(leading)
    cdef Py_ssize_t at
    for at in range(1, count):
        other = abs(edges[at].weight)
        while other and factor != 1:
            factor, other = other, factor % other
    if edges[0].weight < 0:
        factor = -factor
    if factor != 1:
        for at in range(count):
            edges[at].weight //= factor
    return factor


@cython.overflowcheck(False)
cdef uint32_t* slot_of(const Layer* layer, const Edge* edges, Py_ssize_t count) noexcept nogil:
    """The slot of the state with these edges, or the empty one where it belongs."""
    cdef uint64_t place = 0
    cdef const Edge* known
    cdef uint32_t* slot
    cdef Py_ssize_t at
    for at in range(count):
        place = (place + order_of(&edges[at]) + (<uint64_t>edges[at].weight << 20)) * 0x9E3779B97F4A7C15ULL
        place ^= place >> 32
    while True:
        slot = &layer.slots[place & (layer.slot_count - 1)]
        if not slot[0]:
            return slot
        known, at = layer.edges + layer.starts[slot[0] - 1], 0
        if layer.starts[slot[0]] - layer.starts[slot[0] - 1] == count:
            while at < count and order_of(&known[at]) == order_of(&edges[at]) and known[at].weight == edges[at].weight:
                at += 1
            if at == count:
                return slot
        place += 1


cdef int make_room(Layer* layer, Py_ssize_t edges) except -1 nogil:
    """For one more state, with this many edges."""
    cdef Py_ssize_t state
    if layer.edge_count + edges > layer.edge_room:
        layer.edge_room = 2 * (layer.edge_count + edges) + 16
        layer.edges = <Edge*>resized(layer.edges, layer.edge_room * sizeof(Edge))
    if 2 * layer.states >= layer.slot_count:
        layer.slot_count = max(4 * layer.slot_count, 32)
        layer.starts = <uint32_t*>resized(layer.starts, layer.slot_count * sizeof(uint32_t))
        layer.slots = <uint32_t*>resized(layer.slots, layer.slot_count * sizeof(uint32_t))
        memset(layer.slots, 0, layer.slot_count * sizeof(uint32_t))
        layer.starts[0] = 0
        for state in range(layer.states):
            edges = layer.starts[state + 1] - layer.starts[state]
            slot_of(layer, layer.edges + layer.starts[state], edges)[0] = state + 1
    return 0


cdef class Graph:
    def __cinit__(self):
        self.layers[LAYERS].states = 1

    def __dealloc__(self):
        for depth in range(LAYERS + 1):
            PyMem_RawFree(self.layers[depth].edges)
            PyMem_RawFree(self.layers[depth].starts)
            PyMem_RawFree(self.layers[depth].slots)

    cdef int add_state(self, int depth, Edge* edges, Py_ssize_t count, Share* share) except -1 nogil:
        """Find or add the state of which these edges are a multiple. A first state keeps its weights."""
        cdef Layer* layer = &self.layers[depth]
        cdef Py_ssize_t at
        count = combine(edges, count)
        share[0] = Share(0, 0)
        if not count:
            return 0
        share.weight = take_out_factor(edges, count) if depth else 1
        make_room(layer, count)
        cdef uint32_t* slot = slot_of(layer, edges, count)
        if not slot[0]:
            for at in range(count):
                edges[at].source = layer.states
            memcpy(layer.edges + layer.edge_count, edges, count * sizeof(Edge))
            layer.edge_count += count
            layer.states += 1
            layer.starts[layer.states] = layer.edge_count
            slot[0] = layer.states
        share.state = slot[0] - 1
        return 0

    def __bool__(self):
        """Whether any path has a weight."""
        return self.layers[0].states > 0

    @property
    def size(self):
        """The number of edges."""
        return sum([self.layers[depth].edge_count for depth in range(LAYERS)])

    def in_suits(self, tuple suits not None):
        """A copy whose flushes, now in suits 0 and 1, are in these."""
        if len(suits) > 2 or not set(suits) <= {0, 1, 2, 3}:
            raise ValueError(f"{suits} are not suits")
        cdef Graph moved = Graph()
        cdef Layer* layer
        cdef Py_ssize_t at
        cdef int depth, first, second
        first, second = [1 << suit for suit in suits] + [0] * (2 - len(suits))
        for depth in range(LAYERS):
            layer = &moved.layers[depth]
            layer.states, layer.edge_count = self.layers[depth].states, self.layers[depth].edge_count
            layer.edges = <Edge*>resized(NULL, layer.edge_count * sizeof(Edge))
            for at in range(layer.edge_count):
                layer.edges[at] = self.layers[depth].edges[at]
                layer.edges[at].suits = first * (layer.edges[at].suits & 1) | second * (layer.edges[at].suits >> 1)
        return moved

    def join(self, Graph other not None):
        """Deal the hands of both graphs from one deck."""
        cdef Graph joint = Graph()
        cdef int depth
        with nogil:
            for depth in range(LAYERS):
                join_layer(&joint.layers[depth], &self.layers[depth], &other.layers[depth])
        return joint


cdef int join_layer(Layer* joint, const Layer* first, const Layer* second) except -1 nogil:
    cdef Py_ssize_t at, other, next_states = first[1].states
    cdef Edge* both
    joint.states = first.states * second.states
    joint.edges = <Edge*>resized(NULL, (first.edge_count * second.edge_count + 1) * sizeof(Edge))
    for other in range(second.edge_count):
        for at in range(first.edge_count):
            both = &joint.edges[joint.edge_count]
            if joined(&first.edges[at], &second.edges[other], both):
                both.source = second.edges[other].source * first.states + first.edges[at].source
                both.target = second.edges[other].target * next_states + first.edges[at].target
                joint.edge_count += 1
    return 0


@cython.final
@cython.internal
cdef class Pairing:
    """Adds up products of two graphs' states. The sums are kept as states of `sums`, so that each is worked out once.

    A term of a sum is an edge whose target numbers the two states, as in a join.
    """

    cdef Graph first, second, sums, result
    cdef Share* shares[LAYERS]  # what each sum is in the result
    cdef Edge* steps[LAYERS]
    cdef int shift  # of the second hand's suit

    def __dealloc__(self):
        for depth in range(LAYERS):
            PyMem_RawFree(self.shares[depth])
            PyMem_RawFree(self.steps[depth])

    cdef int add(self, int depth, Edge* terms, Py_ssize_t count, Share* share) except -1 nogil:
        cdef Py_ssize_t known = self.sums.layers[depth].states
        cdef Share total
        count = combine(terms, count)
        if depth == LAYERS or not count:
            share[0] = Share(0, terms[0].weight if count else 0)
            return 0
        self.sums.add_state(depth, terms, count, &total)
        if total.state == known:
            self.shares[depth] = <Share*>resized(self.shares[depth], self.sums.layers[depth].slot_count * sizeof(Share))
            self.branch(depth, terms, count, &self.shares[depth][known])
        share[0] = Share(self.shares[depth][total.state].state, self.shares[depth][total.state].weight * total.weight)
        return 0

    cdef int branch(self, int depth, const Edge* terms, Py_ssize_t count, Share* share) except -1 nogil:
        """Follow every term by each choice of cards for the two hands."""
        cdef const Layer* first = &self.first.layers[depth]
        cdef const Layer* second = &self.second.layers[depth]
        cdef Edge[36] edges  # a hand has six choices at most
        cdef Edge one, two
        cdef Share onward
        cdef Py_ssize_t at, left, right, start = 0, step_count = 0, edge_count = 0, next_states = first[1].states
        cdef Edge* steps = <Edge*>resized(self.steps[depth], 36 * count * sizeof(Edge))
        self.steps[depth] = steps
        for at in range(count):
            one.source, two.source = terms[at].target % first.states, terms[at].target // first.states
            for left in range(first.starts[one.source], first.starts[one.source + 1]):
                for right in range(second.starts[two.source], second.starts[two.source + 1]):
                    steps[step_count] = Edge(
                        0,
                        second.edges[right].target * next_states + first.edges[left].target,
                        terms[at].weight * first.edges[left].weight * second.edges[right].weight,
                        first.edges[left].suits | second.edges[right].suits << 4,
                        first.edges[left].free | second.edges[right].free << 4,
                    )
                    step_count += 1
        step_count = combine(steps, step_count)
        while start < step_count:
            one = Edge(0, 0, 1, steps[start].suits & 15, steps[start].free & 15)
            two = Edge(0, 0, 1, steps[start].suits >> 4 << self.shift, steps[start].free >> 4)
            at = start + 1
            while at < step_count and steps[at].suits == steps[start].suits and steps[at].free == steps[start].free:
                steps[at].suits = steps[at].free = 0
                at += 1
            steps[start].suits = steps[start].free = 0
            if joined(&one, &two, &edges[edge_count]):
                self.add(depth + 1, steps + start, at - start, &onward)
                edges[edge_count].target = onward.state
                edges[edge_count].weight *= onward.weight
                edge_count += 1
            start = at
        return self.result.add_state(depth, edges, edge_count, share)


def no_hands():
    """The graph that takes no cards, and so changes nothing in a join."""
    cdef Graph graph = Graph()
    cdef Share share
    cdef Edge edge = Edge(0, 0, 1, 0, 0)
    for depth in range(LAYERS):
        graph.add_state(depth, &edge, 1, &share)
    return graph


def paired(Graph first not None, Graph second not None, list starts not None, bint same_suit):
    """The graph of two hands, summed over pairs of first states. It is far smaller than the sum of their joins.

    A flush of the first hand is in suit 0, and one of the second in suit 0 or 1.
    """
    cdef Pairing pairing = Pairing()
    cdef Share share
    cdef Py_ssize_t at, count = len(starts)
    pairing.first, pairing.second, pairing.sums, pairing.result = first, second, Graph(), Graph()
    pairing.shift = not same_suit
    if not count:
        return pairing.result
    if first.layers[0].starts == NULL or second.layers[0].starts == NULL:
        raise ValueError("only the graphs of single hands can be paired")
    cdef Edge* terms = <Edge*>resized(NULL, count * sizeof(Edge))
    try:
        for at, (one, two) in enumerate(starts):
            if not (0 <= one < first.layers[0].states and 0 <= two < second.layers[0].states):
                raise ValueError("there is no such state")
            terms[at] = Edge(0, two * first.layers[0].states + one, 1, 0, 0)
        with nogil:
            pairing.add(0, terms, count, &share)
    finally:
        PyMem_RawFree(terms)
    return pairing.result
