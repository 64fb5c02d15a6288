"""Count the deals that a graph describes, from each of many decks.

A deck is the set of its missing cards, so each rank has four bits. The count is a sum over paths, in which an edge
weighs as many ways as the deck has to supply its cards. One sweep runs down from the ace and one up from the deuce,
and the count is the dot product where they meet. Decks that agree on their high or low ranks share that sweep.

Counts are exact. Three hands of five can be dealt in fewer than 2**62 ways, and no partial sum is larger. Four hands,
or hands of seven, are counted from one deck at a time, with a long dot product.
"""

cimport cython
from cpython.mem cimport PyMem_RawCalloc, PyMem_RawFree
from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memset

from pokercalc.mulligan.kernels._graph cimport (
    LAYERS, Edge, Graph, Layer, bit_count, joined, missing_at, resized, ways_to_take
)

from array import array

cdef uint64_t CLUBS = 0x1111111111111ULL

# By a rank's missing cards, then the suits and the free cards that an edge takes.
cdef int32_t[16][16][8] WAYS


cdef void fill_ways() noexcept:
    cdef int missing, suits, free
    for missing in range(16):
        for suits in range(16):
            for free in range(5):
                WAYS[missing][suits][free] = ways_to_take(missing, suits, free)


fill_ways()


cdef struct Carry:
    # An edge in the direction of a sweep, weighed for one deck.
    uint32_t start
    uint32_t end
    int64_t weight


cdef Py_ssize_t weigh_beside(const Layer* layer, Edge beside, int missing, bint down, Carry* carries) noexcept nogil:
    """List the edges that one rank can supply together with the cards of another graph's edge."""
    cdef Py_ssize_t at, count = 0
    cdef const Edge* edge
    cdef Edge both
    beside.weight = 1
    for at in range(layer.edge_count):
        edge = &layer.edges[at]
        if joined(edge, &beside, &both) and WAYS[missing][both.suits][both.free]:
            carries[count].start = edge.source if down else edge.target
            carries[count].end = edge.target if down else edge.source
            carries[count].weight = <int64_t>both.weight * WAYS[missing][both.suits][both.free]
            count += 1
    return count


cdef inline void carry(
    const Carry* carries, Py_ssize_t count, int64_t weight, const int64_t* before, int64_t* after
) noexcept nogil:
    """Carry the counts of one layer's states across its edges, or those of the next layer back."""
    cdef Py_ssize_t at
    if weight == 1:
        for at in range(count):
            after[carries[at].end] += before[carries[at].start] * carries[at].weight
    else:
        for at in range(count):
            after[carries[at].end] += before[carries[at].start] * carries[at].weight * weight


cdef bint suits_differ(int choice, int count) noexcept nogil:
    """A choice of suits has two bits for each."""
    cdef int at, seen = 0
    for at in range(count):
        seen |= 1 << (choice >> 2 * at & 3)
    return bit_count(seen) == count


cpdef uint64_t seen_by(uint64_t deck, int choice, int count) noexcept nogil:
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
    int32_t next  # that takes the same step from its parent, or -1


cdef struct Meeting:
    int32_t low, high  # the nodes that end the sweep up and the sweep down


cdef struct Numbers:
    # A hash table that numbers keys from 0 as they come.
    Py_ssize_t count, slot_count
    uint64_t* keys
    int32_t* slots  # a key's number, plus 1


@cython.overflowcheck(False)
cdef inline int32_t* slot_of(const Numbers* numbers, uint64_t key) noexcept nogil:
    cdef uint64_t place = (key ^ key >> 29) * 0x9E3779B97F4A7C15ULL >> 32
    cdef int32_t* slot = &numbers.slots[place & (numbers.slot_count - 1)]
    while slot[0] and numbers.keys[slot[0] - 1] != key:
        place += 1
        slot = &numbers.slots[place & (numbers.slot_count - 1)]
    return slot


cdef int32_t number_of(Numbers* numbers, uint64_t key) except -1 nogil:
    cdef Py_ssize_t at
    if 2 * numbers.count >= numbers.slot_count:
        numbers.slot_count = max(4 * numbers.slot_count, 64)
        numbers.keys = <uint64_t*>resized(numbers.keys, numbers.slot_count // 2 * sizeof(uint64_t))
        numbers.slots = <int32_t*>resized(numbers.slots, numbers.slot_count * sizeof(int32_t))
        memset(numbers.slots, 0, numbers.slot_count * sizeof(int32_t))
        for at in range(numbers.count):
            slot_of(numbers, numbers.keys[at])[0] = at + 1
    cdef int32_t* slot = slot_of(numbers, key)
    if not slot[0]:
        numbers.keys[numbers.count] = key
        numbers.count += 1
        slot[0] = numbers.count
    return slot[0] - 1


@cython.final
cdef class Sweeps:
    """The sweeps for some decks, each with every choice of `suits` suits for the flushes. They suit any graph.

    If the decks have `limits`, each sweep runs all the way up, so that a graph's first states are counted apart.
    """

    cdef Numbers views, keys  # of the decks as the flushes see them, and of the nodes
    cdef Node* nodes
    cdef int32_t[2] origins  # where the sweeps up and down start
    cdef int32_t[2][LAYERS][16] firsts  # by direction, layer and missing cards: a node of that step, plus 1
    cdef Meeting* meetings  # for each view
    cdef int32_t[::1] places  # for each deck and choice of suits, its view
    cdef const int32_t[::1] limits
    cdef int choices
    cdef int64_t* sums  # kept from one count to the next, since fresh memory costs as much as the sweeps
    cdef Py_ssize_t room

    def __cinit__(self, const uint64_t[::1] decks not None, int suits, const int32_t[::1] limits not None):
        if not (0 <= suits <= 4 and decks.shape[0] and limits.shape[0] in (0, decks.shape[0])):
            raise ValueError("sweeps need a deck, up to four suits, and a limit for every deck or for none")
        cdef int choice, layer
        cdef uint64_t seen
        cdef Py_ssize_t at
        self.limits, self.choices = limits, 1 << 2 * suits
        self.places = array("i", [-1]) * (decks.shape[0] * self.choices)
        with nogil:
            for choice in range(self.choices):
                if suits_differ(choice, suits):
                    for at in range(decks.shape[0]):
                        seen = seen_by(decks[at], choice, suits)
                        self.places[at * self.choices + choice] = number_of(&self.views, seen)
            self.meetings = <Meeting*>resized(NULL, self.views.count * sizeof(Meeting))
            self.nodes = <Node*>resized(NULL, self.views.count * (LAYERS + 2) * sizeof(Node))
            for at in range(self.views.count):
                layer = 0 if limits.shape[0] else meeting_layer(self.views.keys[at])
                self.meetings[at].low = self.node(self.views.keys[at], layer, False)
                self.meetings[at].high = self.node(self.views.keys[at], layer, True)

    def __dealloc__(self):
        PyMem_RawFree(self.views.keys)
        PyMem_RawFree(self.views.slots)
        PyMem_RawFree(self.keys.keys)
        PyMem_RawFree(self.keys.slots)
        PyMem_RawFree(self.nodes)
        PyMem_RawFree(self.meetings)
        PyMem_RawFree(self.sums)

    cdef int32_t node(self, uint64_t deck, int layer, int down) except -1 nogil:
        """Find a node, or add it after its parent."""
        cdef uint64_t below = (<uint64_t>1 << 4 * (LAYERS - layer)) - 1
        cdef uint64_t key = (deck & ~below if down else deck & below) << 5 | layer << 1 | down
        cdef int32_t parent = -1
        cdef int32_t* first
        if self.keys.count and slot_of(&self.keys, key)[0]:
            return slot_of(&self.keys, key)[0] - 1
        if layer == (0 if down else LAYERS):
            self.nodes[self.keys.count] = Node(parent, layer, -1)
            self.origins[down] = self.keys.count
        else:
            parent = self.node(deck, layer - 1 if down else layer + 1, down)
            first = &self.firsts[down][layer - down][missing_at(deck, layer - down)]
            self.nodes[self.keys.count] = Node(parent, layer, first[0] - 1)
            first[0] = self.keys.count + 1
        return number_of(&self.keys, key)

    def count(self, Graph graph not None, const int32_t[::1] strengths not None):
        """Count a graph of up to three hands. The result has an entry for each deck and choice of suits.

        If its first states have `strengths`, in rising order, a deck takes those that are below its limit.
        """
        cdef int64_t[::1] counts = array("q", [0]) * self.places.shape[0]
        if not graph:
            return counts.base
        if graph.layers[0].states != max(strengths.shape[0], 1) or (strengths.shape[0] and not self.limits.shape[0]):
            raise ValueError("the strengths do not fit the graph and the decks")
        cdef int64_t[::1] starts = array("q", [0]) * (self.keys.count + 1)
        cdef Py_ssize_t at
        with nogil:
            starts[0] = self.views.count
            for at in range(self.keys.count):
                starts[at + 1] = starts[at] + graph.layers[self.nodes[at].layer].states
            if self.room < starts[self.keys.count]:
                self.sums = <int64_t*>resized(self.sums, starts[self.keys.count] * sizeof(int64_t))
                self.room = starts[self.keys.count]
            self.sweep(graph, self.sums, &starts[0])
            if strengths.shape[0]:
                self.add_under_limits(strengths, self.sums, &starts[0], &counts[0])
            else:
                self.meet(graph, self.sums, &starts[0], &counts[0])
        return counts.base

    cdef int sweep(self, Graph graph, int64_t* sums, const int64_t* starts) except -1 nogil:
        """Take the nodes a step at a time, so that each step's edges are weighed once for all that share it."""
        cdef Py_ssize_t count, most = 0
        cdef int32_t at, layer, down, passed, missing
        for layer in range(LAYERS):
            most = max(most, graph.layers[layer].edge_count)
        cdef Carry* carries = <Carry*>zeros(most * sizeof(Carry))
        for down in range(2):
            sums[starts[self.origins[down]]] = 1
            for passed in range(LAYERS):
                layer = passed if down else LAYERS - 1 - passed
                for missing in range(16):
                    at = self.firsts[down][layer][missing] - 1
                    if at >= 0:
                        count = weigh_beside(&graph.layers[layer], Edge(0, 0, 1, 0, 0), missing, down, carries)
                    while at >= 0:
                        memset(sums + starts[at], 0, (starts[at + 1] - starts[at]) * sizeof(int64_t))
                        carry(carries, count, 1, sums + starts[self.nodes[at].parent], sums + starts[at])
                        at = self.nodes[at].next
        PyMem_RawFree(carries)
        return 0

    cdef void meet(self, Graph graph, int64_t* sums, const int64_t* starts, int64_t* counts) noexcept nogil:
        cdef Py_ssize_t at, state
        cdef const int64_t* high
        cdef const int64_t* low
        cdef int64_t total
        for at in range(self.views.count):
            low, high, total = sums + starts[self.meetings[at].low], sums + starts[self.meetings[at].high], 0
            for state in range(graph.layers[self.nodes[self.meetings[at].low].layer].states):
                total += high[state] * low[state]
            sums[at] = total
        for at in range(self.places.shape[0]):
            if self.places[at] >= 0:
                counts[at] = sums[self.places[at]]

    cdef void add_under_limits(
        self, const int32_t[::1] strengths, const int64_t* sums, const int64_t* starts, int64_t* counts
    ) noexcept nogil:
        cdef Py_ssize_t at, state
        cdef const int64_t* firsts
        for at in range(self.places.shape[0]):
            if self.places[at] >= 0:
                firsts = sums + starts[self.meetings[self.places[at]].low]
                for state in range(strengths.shape[0]):
                    counts[at] += firsts[state] if strengths[state] < self.limits[at // self.choices] else 0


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
    if sum([abs(weight) for weight, _ in terms]) >= 1 << 30:
        highs = weighted_sums(decks, [(weight >> 16, column) for weight, column in terms])
        lows = weighted_sums(decks, [(weight & 0xFFFF, column) for weight, column in terms])
        return [(high << 16) + low for high, low in zip(highs, lows)]
    # Each count is split at bit 32, so that neither sum can overflow.
    cdef int64_t[::1] halves = array("q", [0]) * (2 * decks)
    cdef const int64_t[::1] counts
    cdef int64_t factor
    cdef Py_ssize_t deck
    for factor, counts in terms:
        for deck in range(min(decks, counts.shape[0])):
            halves[2 * deck] += factor * (counts[deck] >> 32)
            halves[2 * deck + 1] += factor * (counts[deck] & 0xFFFFFFFFLL)
    return [(<object>halves[2 * deck] << 32) + halves[2 * deck + 1] for deck in range(decks)]


cdef int step_both(
    const Layer* outer, const Layer* inner, int missing, bint down, const int64_t* before, int64_t* after
) except -1 nogil:
    """Carry counts across the join of two layers, which is never built. A row of counts is one state of the outer."""
    cdef Py_ssize_t first, other, count, width_before = inner[not down].states, width_after = inner[down].states
    cdef uint8_t[16][8] done
    cdef const Edge* edge
    cdef const int64_t* starts
    cdef int64_t* ends
    cdef Carry* carries = <Carry*>zeros(inner.edge_count * sizeof(Carry))
    memset(done, 0, sizeof(done))
    for first in range(outer.edge_count):
        if done[outer.edges[first].suits][outer.edges[first].free]:
            continue
        done[outer.edges[first].suits][outer.edges[first].free] = True
        count = weigh_beside(inner, outer.edges[first], missing, down, carries)
        for other in range(first, outer.edge_count):
            edge = &outer.edges[other]
            if edge.suits != outer.edges[first].suits or edge.free != outer.edges[first].free:
                continue
            starts = before + (edge.source if down else edge.target) * width_before
            ends = after + (edge.target if down else edge.source) * width_after
            carry(carries, count, edge.weight, starts, ends)
    PyMem_RawFree(carries)
    return 0


cdef void* zeros(size_t size) except NULL nogil:
    cdef void* memory = PyMem_RawCalloc(size + 1, 1)
    if memory == NULL:
        with gil:
            raise MemoryError
    return memory


cdef object long_dot(const int64_t* high, const int64_t* low, Py_ssize_t count):
    """The dot product of numbers below 2**61, added up in digits of 30 bits."""
    cdef int64_t[4] digits = [0, 0, 0, 0]
    cdef int64_t mask = (1 << 30) - 1, too_large = 0
    cdef Py_ssize_t at
    cdef int place
    with nogil:
        for at in range(count):
            too_large |= (high[at] ^ high[at] >> 1 | low[at] ^ low[at] >> 1) >> 61
            digits[0] += (high[at] & mask) * (low[at] & mask)
            digits[1] += (high[at] >> 30) * (low[at] & mask) + (high[at] & mask) * (low[at] >> 30)
            digits[2] += (high[at] >> 30) * (low[at] >> 30)
            for place in range(3):
                digits[place + 1] += digits[place] >> 30
                digits[place] &= mask
    if too_large:
        raise OverflowError("half of a sweep passed 2**61")
    return sum([<object>digits[place] << 30 * place for place in range(4)])


def count_once(Graph outer not None, Graph inner not None, uint64_t deck):
    """Count the join of two graphs, of up to four hands in all, from one deck, whose first suits the flushes take.

    Seven ranks can supply four hands in fewer than 2**56 ways, so only the dot product needs long integers.
    """
    cdef int64_t* halves[2]
    cdef int64_t* before = NULL
    cdef Py_ssize_t cells
    cdef int down, passed, layer
    if not (outer and inner):
        return 0
    halves[0] = halves[1] = NULL
    try:
        with nogil:
            for down in range(2):
                halves[down] = <int64_t*>zeros(outer.layers[0].states * inner.layers[0].states * sizeof(int64_t))
                halves[down][0] = 1
                for passed in range(6 + down):
                    layer = passed if down else LAYERS - 1 - passed
                    cells = outer.layers[layer + down].states * inner.layers[layer + down].states
                    PyMem_RawFree(before)
                    before, halves[down] = halves[down], NULL
                    halves[down] = <int64_t*>zeros(cells * sizeof(int64_t))
                    step_both(
                        &outer.layers[layer], &inner.layers[layer], missing_at(deck, layer), down, before, halves[down]
                    )
        return long_dot(halves[1], halves[0], cells)
    finally:
        PyMem_RawFree(before)
        PyMem_RawFree(halves[0])
        PyMem_RawFree(halves[1])
