"""Count the deals that a graph describes, from each of many decks.

A deck is the set of its missing cards, so each rank has four bits. The count is a sum over paths, in which an edge
weighs as many ways as the deck has to supply its cards. One sweep runs down from the ace and one up from the deuce,
and the count is the dot product where they meet. Decks that agree on their high or low ranks share that sweep.

Counts are exact. Three hands of five can be dealt in fewer than 2**62 ways, and no partial sum is larger.
"""

from cpython.mem cimport PyMem_RawFree, PyMem_RawMalloc
from libc.stdint cimport int32_t, int64_t, uint64_t
from libc.string cimport memset

from pokercalc.mulligan.engine._graph cimport LAYERS, Edge, Graph, bit_count, choose

from array import array

cdef uint64_t CLUBS = 0x1111111111111ULL

# By a rank's missing cards, then the suits and the free cards that an edge takes.
cdef int32_t[16][16][8] WAYS


cdef void fill_ways() noexcept:
    cdef int missing, suits, free
    for missing in range(16):
        for suits in range(16):
            for free in range(5):
                WAYS[missing][suits][free] = 0 if missing & suits else choose(4 - bit_count(missing | suits), free)


fill_ways()


cdef inline int missing_at(uint64_t deck, int layer) noexcept nogil:
    return deck >> 4 * (LAYERS - 1 - layer) & 15


cdef void step(Graph graph, int layer, int missing, bint down, const int64_t* before, int64_t* after) noexcept nogil:
    """Carry the counts of one layer's states across its edges, or those of the next layer back."""
    cdef const Edge* edge = graph.edges[layer]
    cdef const Edge* end = edge + graph.edge_counts[layer]
    memset(after, 0, graph.states[layer + down] * sizeof(int64_t))
    while edge < end:
        if down:
            after[edge.target] += before[edge.source] * (edge.weight * WAYS[missing][edge.suits][edge.free])
        else:
            after[edge.source] += before[edge.target] * (edge.weight * WAYS[missing][edge.suits][edge.free])
        edge += 1


cdef bint suits_differ(int choice, int count) noexcept nogil:
    """A choice of suits has two bits for each."""
    cdef int at, seen = 0
    for at in range(count):
        seen |= 1 << (choice >> 2 * at & 3)
    return bit_count(seen) == count


cdef uint64_t seen_by(uint64_t deck, int choice, int count) noexcept nogil:
    """Move the chosen suits to the front, and forget all about the others but the ranks that they miss."""
    cdef uint64_t[4] columns = [0, 0, 0, 0]
    cdef uint64_t carry
    cdef int at, suit, chosen = 0
    for at in range(count):
        suit = choice >> 2 * at & 3
        columns[at] = deck >> suit & CLUBS
        chosen |= 1 << suit
    for suit in range(4):
        carry = 0 if chosen >> suit & 1 else deck >> suit & CLUBS
        for at in range(count, 4):
            columns[at], carry = columns[at] | carry, columns[at] & carry
    return columns[0] | columns[1] << 1 | columns[2] << 2 | columns[3] << 3


cdef int meeting_layer(uint64_t deck) noexcept nogil:
    """Just past half of the missing cards, which is where the most decks share their sweeps."""
    cdef int layer, total = 0, passed = 0
    for layer in range(LAYERS):
        total += bit_count(missing_at(deck, layer))
    layer = 0
    while 2 * passed < total:
        passed += bit_count(missing_at(deck, layer))
        layer += 1
    return layer


cdef struct Node:
    int32_t parent  # -1 where a sweep starts
    int32_t layer  # of the states that it counts
    int32_t down
    int32_t missing  # in the rank between it and its parent


cdef class Sweeps:
    """The sweeps for some decks, each with every choice of `suits` suits for the flushes. They suit any graph."""

    cdef object nodes, meetings, places

    def __cinit__(self, const uint64_t[::1] decks not None, int suits):
        if not 0 <= suits <= 4:
            raise ValueError(f"there are not {suits} suits")
        self.nodes, self.meetings = array("i"), array("i")
        cdef int choice, layer, choices = 1 << 2 * suits
        cdef Py_ssize_t at
        cdef uint64_t seen
        cdef dict numbers = {}, nodes = {}
        self.places = array("i", [-1]) * (decks.shape[0] * choices)
        cdef int32_t[::1] places = self.places
        for at in range(decks.shape[0]):
            for choice in range(choices):
                if suits_differ(choice, suits):
                    seen = seen_by(decks[at], choice, suits)
                    number = numbers.get(seen)
                    if number is None:
                        number = numbers[seen] = len(numbers)
                        layer = meeting_layer(seen)
                        self.meetings.extend((self.node(nodes, seen, layer, 1), self.node(nodes, seen, layer, 0)))
                    places[at * choices + choice] = number

    cdef int node(self, dict nodes, uint64_t deck, int layer, int down) except -1:
        cdef uint64_t below = (<uint64_t>1 << 4 * (LAYERS - layer)) - 1
        key = (deck & ~below if down else deck & below) << 5 | layer << 1 | down
        number = nodes.get(key)
        if number is None:
            if layer == (0 if down else LAYERS):
                self.nodes.extend((-1, layer, down, 0))
            else:
                parent = self.node(nodes, deck, layer - 1 if down else layer + 1, down)
                self.nodes.extend((parent, layer, down, missing_at(deck, layer - down)))
            number = nodes[key] = len(nodes)
        return number

    def count(self, Graph graph not None):
        """Count a graph of up to three hands. The result has an entry for each deck and choice of suits."""
        cdef const int32_t[::1] fields = self.nodes, meetings = self.meetings, places = self.places
        result = array("q", [0]) * places.shape[0]
        if not places.shape[0]:
            return result
        cdef const Node* nodes = <const Node*>&fields[0]
        cdef Py_ssize_t at, state, node_count = fields.shape[0] // 4, meeting_count = meetings.shape[0] // 2
        cdef int64_t[::1] counts = result, starts = array("q", [0]) * (node_count + 1)
        cdef int64_t total
        cdef const int64_t* high
        cdef const int64_t* low
        cdef Node node
        starts[0] = meeting_count
        for at in range(node_count):
            starts[at + 1] = starts[at] + graph.states[nodes[at].layer]
        cdef int64_t* sums = <int64_t*>PyMem_RawMalloc(starts[node_count] * sizeof(int64_t))
        if sums == NULL:
            raise MemoryError
        with nogil:
            for at in range(node_count):
                node = nodes[at]
                if node.parent < 0:
                    sums[starts[at]] = 1
                else:
                    high = sums + starts[node.parent]
                    step(graph, node.layer - node.down, node.missing, node.down, high, sums + starts[at])
            for at in range(meeting_count):
                high, low, total = sums + starts[meetings[2 * at]], sums + starts[meetings[2 * at + 1]], 0
                for state in range(graph.states[nodes[meetings[2 * at]].layer]):
                    total += high[state] * low[state]
                sums[at] = total
            for at in range(places.shape[0]):
                if places[at] >= 0:
                    counts[at] = sums[places[at]]
        PyMem_RawFree(sums)
        return result


def add_term(int64_t[::1] totals not None, int64_t weight, int suits, list factors not None):
    """Add to each deck's total, for every choice of `suits` different suits, the product of the factors' counts.

    A factor is a result of `Sweeps.count`, and which of the chosen suits are its own.
    """
    cdef const int64_t[::1] counts
    cdef const int64_t* tables[4]
    cdef int[4] shifts, offsets
    cdef int[4][4] owned
    cdef int at, place, choice, factor_count = len(factors)
    cdef Py_ssize_t deck
    cdef int64_t product
    if not (0 <= suits <= 4 and factor_count <= 4 and totals.shape[0]):
        raise ValueError("a term needs a deck, and has up to four suits and four factors")
    for at, (counts, own) in enumerate(factors):
        if len(own) > 4 or counts.shape[0] != totals.shape[0] << 2 * len(own) or not set(own) <= set(range(suits)):
            raise ValueError("a factor does not fit its decks")
        tables[at], shifts[at] = &counts[0], 2 * len(own)
        for place in range(len(own)):
            owned[at][place] = own[place]
    with nogil:
        for choice in range(1 << 2 * suits):
            if not suits_differ(choice, suits):
                continue
            for at in range(factor_count):
                offsets[at] = 0
                for place in range(shifts[at] // 2):
                    offsets[at] |= (choice >> 2 * owned[at][place] & 3) << 2 * place
            for deck in range(totals.shape[0]):
                product = weight
                for at in range(factor_count):
                    product *= tables[at][(deck << shifts[at]) + offsets[at]]
                totals[deck] += product


def weighted_sums(Py_ssize_t decks, list terms not None):
    """For each deck, the sum of weight times count over the terms, in long integers."""
    cdef list totals = [0] * decks
    cdef const int64_t[::1] counts
    cdef Py_ssize_t deck
    for weight, counts in terms:
        for deck in range(min(decks, counts.shape[0])):
            totals[deck] += weight * <object>counts[deck]
    return totals


def count_once(Graph graph not None, uint64_t deck):
    """Count a graph of up to four hands from one deck, whose first suits the flushes take.

    Seven ranks can supply four hands in fewer than 2**56 ways, so only the dot product needs long integers.
    """
    cdef int64_t[::1] before, after
    cdef int down, passed, layer
    halves = []
    for down in range(2):
        before = array("q", [1])
        for passed in range(6 + down):
            layer = passed if down else LAYERS - 1 - passed
            after = array("q", [0]) * (graph.states[layer + down] + 1)
            with nogil:
                step(graph, layer, missing_at(deck, layer), down, &before[0], &after[0])
            before = after
        halves.append(before.base)
    return sum([high * low for high, low in zip(*halves)])
