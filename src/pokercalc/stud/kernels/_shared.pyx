"""One hand's tree solved for many decks, each without some shared cards.

Only the weights differ, so the decks run side by side in lanes, which the compiler turns into vector code. A lane holds
whole numbers, in the narrowest type that keeps every sum exact.
"""

cimport cython
from cpython.mem cimport PyMem_Calloc, PyMem_Free
from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from pokercalc.core._shoe cimport Shoe, open_shoe, random_bits
from pokercalc.games._judge cimport DECK_SIZE, card_bit, card_count
from pokercalc.stud.kernels._solver cimport Level, Slot, Solution, reach_at, worths_at
from pokercalc.stud.kernels._tree cimport LAYERS, Tree

from array import array

cdef extern from *:
    """
    /* Where the loader can choose between builds of a function, there is one for AVX2, with twice the lanes. */
    #if defined(__x86_64__) && defined(__GLIBC__) && defined(__GNUC__) && !defined(__clang__)
    #define VECTOR_VOID __attribute__((target_clones("avx2", "default"), flatten)) void
    #else
    #define VECTOR_VOID void
    #endif
    """
    ctypedef void vector_void "VECTOR_VOID"

cdef enum:
    LANES = 32
    # Each rank's cards: that of the flush suit, the others, and all of them.
    PARTS = 39
    MOST_GROUPS = 13

ctypedef fused whole:
    float
    double
    int64_t

cdef struct Choice:
    uint64_t cards
    int64_t ways
    int size

# An edge, by the number of its weight. Weight k is the sum of the parts from first_part[k] on, less taken[k].
# Lists of links and of parts have an end mark. Given a count, GCC merges passes of the loop and drops the vector code.
cdef struct Link:
    int32_t child
    int32_t weight

cdef struct Sweep:
    const Level* levels
    const Slot* slots
    int hole
    int dealt
    bint folds_matter
    int64_t unit
    # What the side bets lose on a fold, if folds do not matter.
    int64_t lost_sides
    int cards_left
    int64_t[LAYERS] deals
    int64_t* early_folds

    # A node above the leaves lists its commonest leaf first, and that one takes whatever the others leave.
    const int32_t* first_link
    const Link* links
    int weights
    const int32_t* first_part
    const int32_t* parts
    const int32_t* taken
    int flush_suit

    # Rows of lanes: the parts, the weights, and from these places each layer's worths and reaches.
    void* rows
    int64_t[LAYERS] first_worth
    int64_t[LAYERS] first_reach
    # Whether a row of reaches has been written. One that has not is zero, and is passed over.
    uint8_t* written
    int64_t row_count
    int kind

    # Group g has the choices from first_choice[g] on, smallest first; later groups can give room[g] more cards.
    Choice* choices
    int groups
    int[14] first_choice
    int[14] room
    int filled
    uint64_t[LANES] decks
    int64_t[LANES] ways


cdef inline int64_t worth_row(const Sweep* sweep, int known, int node) noexcept nogil:
    return sweep.first_worth[known] + (node - sweep.levels[known].first_node) * (sweep.levels[known].slots + 1)


cdef inline int64_t reach_row(const Sweep* sweep, int known, int node) noexcept nogil:
    return sweep.first_reach[known] + (node - sweep.levels[known].first_node) * sweep.levels[known].reach_width


cdef inline void fill(whole* lanes, whole value) noexcept nogil:
    cdef Py_ssize_t lane
    for lane in range(LANES):
        lanes[lane] = value


cdef inline void copy(whole* lanes, const whole* values) noexcept nogil:
    cdef Py_ssize_t lane
    for lane in range(LANES):
        lanes[lane] = values[lane]


cdef void count_weights(const Sweep* sweep, whole* rows) noexcept nogil:
    cdef whole[LANES] sums
    cdef uint32_t[2][LANES] halves
    cdef whole* part
    cdef int32_t cards, flush_suit = sweep.flush_suit
    cdef Py_ssize_t lane, rank, weight, at
    for lane in range(LANES):
        halves[0][lane], halves[1][lane] = <uint32_t>sweep.decks[lane], sweep.decks[lane] >> 32
    for rank in range(13):
        part = rows + 3 * rank * LANES
        for lane in range(LANES):
            cards = halves[rank // 8][lane] >> <int>(4 * (rank % 8))
            part[lane] = (cards & flush_suit) != 0
            part[2 * LANES + lane] = (cards & 1) + (cards >> 1 & 1) + (cards >> 2 & 1) + (cards >> 3 & 1)
            part[LANES + lane] = part[2 * LANES + lane] - part[lane]
    for weight in range(sweep.weights):
        fill(&sums[0], <whole>-sweep.taken[weight])
        at = sweep.first_part[weight]
        while sweep.parts[at] >= 0:
            part = rows + sweep.parts[at] * LANES
            at += 1
            for lane in range(LANES):
                sums[lane] += part[lane]
        copy(rows + (PARTS + weight) * LANES, &sums[0])


cdef inline void sum_children(const Sweep* sweep, whole* rows, int known, int node, int place,
                              int64_t row) noexcept nogil:
    """Write in a row the weighted sum of the children's worths at one place."""
    cdef const Link* link = sweep.links + sweep.first_link[node]
    cdef const Level* below = &sweep.levels[known + 1]
    cdef whole[LANES] sums
    cdef const whole* weights
    cdef const whole* child
    cdef whole gain
    cdef int64_t usual
    cdef Py_ssize_t lane
    if known + 1 == sweep.dealt:
        usual = worths_at(below, link.child)[place]
        fill(&sums[0], <whole>(usual * (sweep.cards_left - known)))
        link += 1
        while link.child:
            weights, gain = rows + link.weight * LANES, <whole>(worths_at(below, link.child)[place] - usual)
            for lane in range(LANES):
                sums[lane] += weights[lane] * gain
            link += 1
    else:
        fill(&sums[0], <whole>0)
        while link.child:
            weights = rows + link.weight * LANES
            child = rows + (worth_row(sweep, known + 1, link.child) + place) * LANES
            for lane in range(LANES):
                sums[lane] += weights[lane] * child[lane]
            link += 1
    copy(rows + row * LANES, &sums[0])


cdef inline void weigh_move(const Sweep* sweep, const whole* worths, int known, int slot, int move,
                            whole* lanes) noexcept nogil:
    cdef Py_ssize_t lane, after = sweep.slots[slot].after[move]
    cdef int64_t lost = sweep.slots[slot].wager * sweep.unit * sweep.deals[known]
    if after != slot:
        copy(lanes, worths + (1 + after - sweep.levels[known].first_slot) * LANES)
    elif sweep.folds_matter:
        for lane in range(LANES):
            lanes[lane] = worths[lane] - <whole>lost
    else:
        fill(lanes, <whole>(sweep.lost_sides * sweep.deals[known] - lost))


cdef void solve_layer(const Sweep* sweep, whole* rows, int known) noexcept nogil:
    cdef const Level* level = &sweep.levels[known]
    cdef whole[LANES] best
    cdef const whole* other
    cdef Py_ssize_t node, at, move, lane, slot
    cdef int64_t row
    for node in range(level.first_node, (level + 1).first_node):
        row = worth_row(sweep, known, node)
        if sweep.folds_matter:
            sum_children(sweep, rows, known, node, 0, row)
        for at in range(level.slots - level.choices):
            sum_children(sweep, rows, known, node, 1 + at, row + 1 + level.choices + at)
        for at in range(level.choices - 1, -1, -1):
            slot = level.first_slot + at
            weigh_move(sweep, rows + row * LANES, known, slot, 0, &best[0])
            # Only the first move can be a fold.
            for move in range(1, sweep.slots[slot].moves):
                other = rows + (row + 1 + sweep.slots[slot].after[move] - level.first_slot) * LANES
                for lane in range(LANES):
                    best[lane] = best[lane] if best[lane] > other[lane] else other[lane]
            copy(rows + (row + 1 + at) * LANES, &best[0])


cdef inline void add_to(const Sweep* sweep, whole* rows, int64_t row, const whole* values) noexcept nogil:
    cdef Py_ssize_t lane
    cdef whole* lanes = rows + row * LANES
    if sweep.written[row]:
        for lane in range(LANES):
            lanes[lane] += values[lane]
    else:
        copy(lanes, values)
        sweep.written[row] = True


cdef inline bint is_empty(const whole* lanes) noexcept nogil:
    """Goes by the bytes, which is quickest. A negative zero then counts as filled, and that only costs time."""
    cdef uint64_t word, filled = 0
    cdef size_t at
    for at in range(LANES * sizeof(whole) // 8):
        memcpy(&word, <const char*>lanes + 8 * at, 8)
        filled |= word
    return not filled


cdef inline void choose(const Sweep* sweep, whole* rows, int known, int node, int at) noexcept nogil:
    """Send the deals in a slot along the last of its best moves."""
    cdef const Level* level = &sweep.levels[known]
    cdef int64_t reach = reach_row(sweep, known, node), row
    cdef const whole* worths = rows + worth_row(sweep, known, node) * LANES
    cdef const whole* best = worths + (1 + at) * LANES
    cdef const whole* other
    cdef whole[LANES] left, taken
    cdef whole deals, none = 0
    cdef Py_ssize_t lane, move, after, slot = level.first_slot + at
    copy(&left[0], rows + (reach + at) * LANES)
    for move in range(sweep.slots[slot].moves - 1, 0, -1):
        after = sweep.slots[slot].after[move] - level.first_slot
        other = worths + (1 + after) * LANES
        for lane in range(LANES):
            deals = left[lane]
            taken[lane] = deals if other[lane] == best[lane] else none
        if not is_empty(&taken[0]):
            add_to(sweep, rows, reach + after, &taken[0])
            for lane in range(LANES):
                left[lane] -= taken[lane]
            if is_empty(&left[0]):
                return
    after = sweep.slots[slot].after[0]
    if after != slot:
        row = reach + after - level.first_slot
    elif sweep.folds_matter:
        row = reach + level.slots + slot
    else:
        row = sweep.first_reach[sweep.dealt + 1] + slot
    add_to(sweep, rows, row, &left[0])


cdef inline void pass_on(const Sweep* sweep, whole* rows, int known, int node, int64_t row, int place) noexcept nogil:
    """Deal the next card to the deals in a row of reaches. They come to the same place in each child."""
    cdef const Link* first = sweep.links + sweep.first_link[node]
    cdef bint to_leaves = known + 1 == sweep.dealt
    cdef const Link* link = first + to_leaves
    cdef const whole* reach = rows + row * LANES
    cdef const whole* weights
    cdef whole[LANES] dealt, rest
    cdef Py_ssize_t lane
    if not sweep.written[row]:
        return
    for lane in range(LANES):
        rest[lane] = reach[lane] * <whole>(sweep.cards_left - known)
    while link.child:
        weights = rows + link.weight * LANES
        for lane in range(LANES):
            dealt[lane] = reach[lane] * weights[lane]
        if to_leaves:
            for lane in range(LANES):
                rest[lane] -= dealt[lane]
        add_to(sweep, rows, reach_row(sweep, known + 1, link.child) + place, &dealt[0])
        link += 1
    if to_leaves:
        add_to(sweep, rows, reach_row(sweep, known + 1, first.child) + place, &rest[0])


cdef void follow_layer(const Sweep* sweep, whole* rows, int known) noexcept nogil:
    cdef const Level* level = &sweep.levels[known]
    cdef int node, at
    cdef int64_t row
    for node in range(level.first_node, (level + 1).first_node):
        row = reach_row(sweep, known, node)
        for at in range(level.choices):
            if sweep.written[row + at]:
                choose(sweep, rows, known, node, at)
        for at in range(level.slots - level.choices):
            pass_on(sweep, rows, known, node, row + level.choices + at, at)
        for at in range(level.reach_width - level.slots):
            pass_on(sweep, rows, known, node, row + level.slots + at, (level + 1).slots + at)
    for at in range(level.choices):
        row = sweep.first_reach[sweep.dealt + 1] + level.first_slot + at
        sweep.early_folds[level.first_slot + at] += total_of(sweep, rows, row) * sweep.deals[known]


cdef inline int64_t total_of(const Sweep* sweep, const whole* rows, int64_t row) noexcept nogil:
    """A row of reaches, summed over the sets of shared cards that the lanes stand for."""
    cdef int64_t total = 0
    cdef Py_ssize_t lane
    if sweep.written[row]:
        for lane in range(LANES):
            total += sweep.ways[lane] * <int64_t>rows[row * LANES + lane]
    return total


cdef void solve_lanes(const Sweep* sweep, whole* rows) noexcept nogil:
    cdef const Level* leaves = &sweep.levels[sweep.dealt]
    cdef int known
    cdef int64_t row, first = sweep.first_reach[sweep.dealt]
    count_weights(sweep, rows)
    for known in range(sweep.dealt - 1, sweep.hole - 1, -1):
        solve_layer(sweep, rows, known)
    memset(sweep.written, 0, sweep.row_count)
    fill(rows + sweep.first_reach[sweep.hole] * LANES, <whole>1)
    sweep.written[sweep.first_reach[sweep.hole]] = True
    for known in range(sweep.hole, sweep.dealt):
        follow_layer(sweep, rows, known)
    for row in range(first, sweep.first_reach[sweep.dealt + 1]):
        reach_at(leaves, leaves.first_node)[row - first] += total_of(sweep, rows, row)


cdef vector_void flush(Sweep* sweep) noexcept nogil:
    cdef Py_ssize_t lane
    for lane in range(sweep.filled, LANES):
        sweep.decks[lane], sweep.ways[lane] = sweep.decks[0], 0
    if sweep.kind == 0:
        solve_lanes(sweep, <float*>sweep.rows)
    elif sweep.kind == 1:
        solve_lanes(sweep, <double*>sweep.rows)
    else:
        solve_lanes(sweep, <int64_t*>sweep.rows)
    sweep.filled = 0


cdef void sweep_from(Sweep* sweep, int group, uint64_t deck, int64_t ways, int wanted) noexcept nogil:
    cdef int at
    cdef const Choice* choice
    if not wanted:
        sweep.decks[sweep.filled], sweep.ways[sweep.filled] = deck, ways
        sweep.filled += 1
        if sweep.filled == LANES:
            flush(sweep)
    elif group < sweep.groups:
        for at in range(sweep.first_choice[group], sweep.first_choice[group + 1]):
            choice = &sweep.choices[at]
            if choice.size > wanted:
                return
            if choice.size + sweep.room[group] >= wanted:
                sweep_from(sweep, group + 1, deck & ~choice.cards, ways * choice.ways, wanted - choice.size)


cdef list parts_of(uint64_t cards, int flush_suit):
    cdef int rank, suits
    parts = []
    for rank in range(13):
        suits = cards >> 4 * rank & 15
        if suits:
            parts.append(3 * rank + [flush_suit, 15 - flush_suit, 15].index(suits))
    return parts


@cython.final
cdef class Lanes:
    """The links and weights of one hand's tree, in which only one suit matters. `flush_suit` is its bit, or 0."""

    cdef Tree tree
    cdef int flush_suit
    cdef bytes first_link, links, first_part, parts, taken

    def __cinit__(self, Tree tree not None, int flush_suit):
        cdef int node, at, dealt = tree.shape.layout.dealt
        if not tree.root_cards or tree.shape.layout.wilds:
            raise ValueError("lanes need the tree of one hand, with no wild card")
        self.tree, self.flush_suit = tree, flush_suit
        first_link, links, weights = [0], [], {}
        for node in range(tree.start[dealt]):
            edges = [
                (tree.edges[at].weight, tree.edges[at].child, tree.edges[at].cards, tree.edges[at].taken)
                for at in range(tree.nodes[node].first_edge, tree.nodes[node + 1].first_edge)
            ]
            if node >= tree.start[dealt - 1]:
                edges.sort(reverse=True)
                links += edges.pop(0)[1], 0
            for _, child, cards, taken in edges:
                links += child, PARTS + weights.setdefault((cards, taken), len(weights))
            links += 0, 0
            first_link.append(len(links) // 2)
        first_part, parts = [0], []
        for cards, _ in weights:
            parts += *parts_of(cards, flush_suit), -1
            first_part.append(len(parts))
        self.first_link, self.links, self.first_part, self.parts, self.taken = [
            array("i", numbers).tobytes()
            for numbers in (first_link, links, first_part, parts, [taken for _, taken in weights])
        ]

    cdef int lay_out(self, Sweep* sweep, Solution solution) except -1:
        cdef const Level* level
        cdef int known
        sweep.levels, sweep.slots, sweep.unit = solution.levels, solution.streets.slots, solution.unit
        sweep.hole, sweep.dealt, sweep.folds_matter = solution.hole, solution.dealt, solution.folds_matter
        sweep.lost_sides = worths_at(&solution.levels[sweep.dealt], self.tree.start[sweep.dealt])[0]
        sweep.early_folds, sweep.flush_suit = solution.early_folds, self.flush_suit
        sweep.first_link, sweep.links = <const int32_t*><char*>self.first_link, <const Link*><char*>self.links
        sweep.first_part, sweep.parts = <const int32_t*><char*>self.first_part, <const int32_t*><char*>self.parts
        sweep.taken, sweep.weights = <const int32_t*><char*>self.taken, len(self.taken) // sizeof(int32_t)
        sweep.deals[sweep.dealt], sweep.row_count = 1, PARTS + sweep.weights
        for known in range(sweep.dealt - 1, sweep.hole - 1, -1):
            level = &solution.levels[known]
            sweep.deals[known] = sweep.deals[known + 1] * (sweep.cards_left - known)
            sweep.first_worth[known] = sweep.row_count
            sweep.row_count += ((level + 1).first_node - level.first_node) * (level.slots + 1)
        for known in range(sweep.hole, sweep.dealt + 1):
            level = &solution.levels[known]
            sweep.first_reach[known] = sweep.row_count
            sweep.row_count += ((level + 1).first_node - level.first_node) * level.reach_width
        # After the leaves come the folds, where they do not matter.
        sweep.first_reach[sweep.dealt + 1] = sweep.row_count
        sweep.row_count += solution.streets.start[solution.streets.count]
        return 0

    cdef object largest_sum(self, Solution solution):
        """No sum of a lane is further from zero: the deals all lose the most, or each gets its best result."""
        cdef const Level* level = &solution.levels[solution.dealt]
        cdef int node, at
        lost = solution.streets.slots[level.first_slot + level.slots - 1].wager * solution.unit
        largest = total = 0
        for node in range(level.first_node, (level + 1).first_node):
            most = max([abs(worths_at(level, node)[at]) for at in range(level.slots + 1)])
            largest, total = max(largest, most), total + (most + lost) * self.tree.nodes[node].ways
        return max(total, 3 * DECK_SIZE * largest)

    def count(self, Solution solution not None, uint64_t deck, groups, int size):
        """Count the endings, as `Solution.endings` does, over each way to take `size` cards out of a deck by one choice
        from every group. A choice is a number of cards, those cards as a set, and the number of like sets.
        """
        cdef Sweep sweep
        cdef int group, at = 0
        if solution.tree is not self.tree or deck & ~self.tree.deck or len(groups) > MOST_GROUPS:
            raise ValueError("the cards do not fit the tree")
        if not 0 <= size <= card_count(deck) - solution.dealt:
            raise ValueError("too many cards")
        memset(&sweep, 0, sizeof(Sweep))
        sweep.cards_left, sweep.groups = card_count(deck) - size, len(groups)
        solution.clear_reaches()
        self.lay_out(&sweep, solution)
        largest = self.largest_sum(solution)
        sweep.kind = 0 if largest < 2**24 else 1 if largest < 2**53 else 2
        # Rows start on a cache line.
        cdef char* memory = <char*>PyMem_Calloc(sweep.row_count + 1, LANES * sizeof(int64_t))
        sweep.rows = memory + (64 - <size_t>memory % 64)
        sweep.written = <uint8_t*>PyMem_Calloc(sweep.row_count, 1)
        sweep.choices = <Choice*>PyMem_Calloc(sum(map(len, groups)) + 1, sizeof(Choice))
        try:
            if not memory or not sweep.written or not sweep.choices:
                raise MemoryError
            for group in range(sweep.groups):
                for count, cards, ways in groups[group]:
                    sweep.choices[at] = Choice(cards, ways, count)
                    at += 1
                sweep.first_choice[group + 1] = at
            for group in range(sweep.groups - 1, 0, -1):
                largest = max(sweep.first_choice[group + 1] - 1, 0)
                sweep.room[group - 1] = sweep.room[group] + sweep.choices[largest].size
            with nogil:
                sweep_from(&sweep, 0, deck, 1, size)
                if sweep.filled:
                    flush(&sweep)
        finally:
            PyMem_Free(memory)
            PyMem_Free(sweep.written)
            PyMem_Free(sweep.choices)
        solution.follow_layer(sweep.dealt)
        return solution.counted_endings()


@cython.overflowcheck(False)
def sample_shared(Solution solution not None, hole, int size, uint64_t seed, uint64_t stream, int samples):
    """Solve one hand's tree without random sets of `size` cards. The solution's own deck must be one such deck.

    Return the mean EV in antes, and the sum of squared deviations.
    """
    cdef const Level* root = &solution.levels[solution.hole]
    cdef uint64_t left, deck = solution.tree.deck, held = sum([1 << card for card in hole])
    cdef Shoe shoe
    cdef int sample, kept = card_count(deck) - size
    cdef double ev, gap, mean = 0, squares = 0
    if not solution.deck or card_count(solution.deck) != kept or card_count(held) > kept:
        raise ValueError("the solution's deck does not fit")
    with nogil:
        open_shoe(&shoe, seed, stream)
        for sample in range(samples):
            left = deck
            while card_count(left) > kept:
                left &= ~card_bit(random_bits(&shoe) >> 58) | held
            solution.deck = left
            solution.solve()
            ev = <double>worths_at(root, 0)[1] / (solution.unit * root.deals)
            gap = ev - mean
            mean += gap / (sample + 1)
            squares += gap * (ev - mean)
    return mean, squares
