"""Every hand as a path through the ranks, and the graphs of sets of them.

A plain path takes free cards, and stands for their strength as if they were no flush. A flush path corrects that for
one suit. It names five or more cards of the suit (three, in the three-card game), and any others are free, so they
may be of that suit too. A hand with a longer suit thus lies on several paths, and their weights are those of
inclusion and exclusion: they add up to 1 at the strength of the flush, and to -1 at that of the ranks.
"""

from cpython.mem cimport PyMem_RawFree, PyMem_RawMalloc
from libc.stdint cimport int32_t, int64_t, uint8_t, uint16_t, uint64_t
from libc.string cimport memset

from pokercalc._eval cimport FIVE_CARD_STRENGTHS, MOST_CARDS, TABLES, strength_count, strength_of
from pokercalc.mulligan.kernels._graph cimport LAYERS, Edge, Graph, Share, missing_at, ways_to_take

cdef struct Path:
    uint64_t code  # four bits for each rank: twice its free cards, and 1 for a card of the suit
    int32_t weight
    uint16_t strength


cdef inline int choice_at(const Path* path, int depth) noexcept nogil:
    return path.code >> 4 * (LAYERS - 1 - depth) & 15


cdef int count_bits(int bits) noexcept nogil:
    return (bits & 1) + count_bits(bits >> 1) if bits else 0


cdef int merge(Graph graph, int depth, const Path* paths, Py_ssize_t count, Share* ended, Share* share) except -1 nogil:
    """Add the state that goes on by these paths, which are in order. `ended` notes those with no cards left to take."""
    cdef Edge[6] edges
    cdef Share onward
    cdef int choice, edge_count = 0
    cdef Py_ssize_t stop, start = 0
    cdef uint64_t ranks_left = (<uint64_t>1 << 4 * (LAYERS - depth)) - 1
    cdef bint over = not paths[count - 1].code & ranks_left
    if over and ended[depth].weight:
        share[0] = Share(ended[depth].state, 0)
        for stop in range(count):
            share.weight += paths[stop].weight
        return 0
    while start < count:
        choice, stop = choice_at(&paths[start], depth), start + 1
        while stop < count and choice_at(&paths[stop], depth) == choice:
            stop += 1
        merge(graph, depth + 1, paths + start, stop - start, ended, &onward)
        edges[edge_count] = Edge(0, onward.state, onward.weight, choice & 1, choice >> 1)
        edge_count += 1
        start = stop
    graph.add_state(depth, edges, edge_count, share)
    if over:
        ended[depth] = share[0]
    return 0


cdef class Paths:
    """The plain paths of a hand of this many cards, or its flush paths."""

    cdef int cards, most_free, most_suited
    cdef Py_ssize_t count
    cdef Path* paths

    def __cinit__(self, int cards, bint flush):
        cdef uint8_t[MOST_CARDS] hand
        if cards not in (3, 5, 7):
            raise ValueError(f"a hand has 3, 5 or 7 cards, not {cards}")
        self.cards, self.most_free, self.most_suited = cards, cards - min(cards, 5) if flush else cards, flush
        self.grow(0, hand, 0, 0, 0)  # only to count them
        self.paths, self.count = new_paths(self.count), 0
        self.grow(0, hand, 0, 0, 0)

    def __dealloc__(self):
        PyMem_RawFree(self.paths)

    cdef void grow(self, int depth, uint8_t* hand, int held, uint64_t code, int suited) noexcept:
        """`hand` has the ranks so far in mixed suits, and `suited` a bit for each that the flush takes."""
        cdef int free, named, at, rank = LAYERS - 1 - depth
        if held == self.cards:
            self.add_hand(code, strength_of(hand, self.cards), suited)
        elif depth < LAYERS:
            for free in range(min(self.most_free - held + count_bits(suited), 4) + 1):
                for named in range(min(self.most_suited, self.cards - held - free) + 1):
                    for at in range(held, held + free + named):
                        hand[at] = 4 * rank + at % 4
                    self.grow(
                        depth + 1,
                        hand,
                        held + free + named,
                        code | <uint64_t>(2 * free + named) << 4 * rank,
                        suited | named << rank,
                    )

    cdef void add_hand(self, uint64_t code, int plain, int suited) noexcept:
        cdef int sign, signs = 0, part = suited
        while part:
            if count_bits(part) >= self.cards - self.most_free:
                sign = -1 if count_bits(suited ^ part) % 2 else 1
                self.add_path(Path(code, sign, TABLES[self.cards].strengths[part]))
                signs += sign
            part = (part - 1) & suited
        self.add_path(Path(code, -signs if suited else 1, plain))

    cdef void add_path(self, Path path) noexcept:
        if self.paths != NULL:
            self.paths[self.count] = path
        self.count += 1

    def graph(self, const uint8_t[::1] inside not None):
        """The graph of the hands whose strengths are `inside`, which has a byte for each strength."""
        return self.forest(inside, False)[0]

    def forest(self, const uint8_t[::1] inside not None, bint apart=True):
        """A graph with a first state for each strength that is `inside` and has paths, and those states by strength."""
        if inside.shape[0] != strength_count(self.cards):
            raise ValueError("the set does not fit the size of a hand")
        cdef Graph graph = Graph()
        cdef Py_ssize_t[FIVE_CARD_STRENGTHS + 1] starts
        cdef Share[LAYERS + 1] ended
        cdef Share share
        cdef Py_ssize_t at, group, start = 0, groups = inside.shape[0] if apart else 1
        cdef Path* chosen = new_paths(self.count)
        cdef dict firsts = {}
        memset(starts, 0, (groups + 1) * sizeof(Py_ssize_t))
        memset(ended, 0, sizeof(ended))
        ended[LAYERS].weight = 1
        try:
            # A counting sort, which keeps each group's paths in order and leaves `starts` at the groups' ends.
            if apart:
                for at in range(self.count):
                    starts[self.paths[at].strength + 1] += inside[self.paths[at].strength] != 0
                for group in range(groups):
                    starts[group + 1] += starts[group]
            for at in range(self.count):
                if inside[self.paths[at].strength]:
                    group = self.paths[at].strength if apart else 0
                    chosen[starts[group]] = self.paths[at]
                    starts[group] += 1
            for group in range(groups):
                if starts[group] > start:
                    merge(graph, 0, chosen + start, starts[group] - start, ended, &share)
                    if share.weight:
                        firsts[group] = share.state
                start = starts[group]
        finally:
            PyMem_RawFree(chosen)
        return graph, firsts

    def strengths(self):
        """Those that have a path, in order."""
        cdef uint8_t[FIVE_CARD_STRENGTHS] found
        cdef Py_ssize_t at
        memset(found, 0, sizeof(found))
        for at in range(self.count):
            found[self.paths[at].strength] = True
        return [at for at in range(FIVE_CARD_STRENGTHS) if found[at]]

    def hands(self, uint64_t missing):
        """The weighted number of hands of each strength, from a deck without these cards. A flush is in suit 0."""
        cdef int64_t[FIVE_CARD_STRENGTHS] totals
        cdef int64_t ways
        cdef Py_ssize_t at
        cdef int depth, choice
        memset(totals, 0, sizeof(totals))
        for at in range(self.count):
            ways = self.paths[at].weight
            for depth in range(LAYERS):
                choice = choice_at(&self.paths[at], depth)
                ways *= ways_to_take(missing_at(missing, depth), choice & 1, choice >> 1)
            totals[self.paths[at].strength] += ways
        return [totals[at] for at in range(strength_count(self.cards))]


cdef Path* new_paths(Py_ssize_t count) except NULL:
    cdef Path* paths = <Path*>PyMem_RawMalloc(count * sizeof(Path))
    if paths == NULL:
        raise MemoryError
    return paths
