"""Backward induction over a tree of cards and a table of bets, in 64-bit integers.

Each node keeps a worth for every state of the betting, since under a cap the worth is not linear in the wager. Exposed
cards only change how many cards are known at each street. A forward pass then counts how the deals end.
"""

cimport cython
from cpython.mem cimport PyMem_Calloc, PyMem_Free, PyMem_Malloc
from libc.stdint cimport int64_t, uint8_t, uint64_t
from libc.string cimport memcpy, memset

from pokercalc.games._judge cimport card_count, read_deal
from pokercalc.stud.kernels._tree cimport SAME_SUITS, Edge, Node, Shape, Tree, rename_cards

from pokercalc.stud.kernels._tree import TreeTooLargeError

cdef enum:
    # Of eight bytes each, for the worths and again for the forward pass.
    MOST_CELLS = 20_000_000


cdef class Streets:
    """The betting of a game: the cards known at each street, and for each street and the end, its slots.

    A slot is given as its wager and the slots that its moves lead to, the smallest wager first.
    """

    def __cinit__(self, known, list streets not None):
        cdef int street, slot = 0
        self.count = len(known)
        if not 0 < self.count <= MOST_STREETS or len(streets) != self.count + 1 or len(streets[0]) != 1:
            raise ValueError("the slots do not fit the streets")
        if list(known) != sorted(known):
            raise ValueError("a known card stays known")
        for street in range(self.count + 1):
            self.start[street + 1] = self.start[street] + len(streets[street])
        self.slots = <Slot*>PyMem_Calloc(self.start[self.count + 1], sizeof(Slot))
        if not self.slots:
            raise MemoryError
        for street in range(self.count + 1):
            if street < self.count:
                self.known[street] = known[street]
            for wager, moves in streets[street]:
                if len(moves) > MOST_MOVES or bool(moves) != (street < self.count):
                    raise ValueError("a slot has too many moves or too few")
                self.slots[slot].wager, self.slots[slot].moves = wager, len(moves)
                for move, after in enumerate(moves):
                    if (after != slot or move) and not self.start[street + 1] <= after < self.start[street + 2]:
                        raise ValueError("a move leads nowhere")
                    self.slots[slot].after[move] = after
                slot += 1

    def __dealloc__(self):
        PyMem_Free(self.slots)


cdef inline void sum_children(const Level* level, const Level* below, const Node* nodes, const Edge* edges,
                              uint64_t other_deck, int width) noexcept nogil:
    """Where `width` is a constant, the inner loop unrolls. With `other_deck` the weights are counted afresh."""
    cdef int64_t[8] few
    cdef int64_t* sums
    cdef int64_t* worths
    cdef const int64_t* child
    cdef int64_t at, weight, sides
    cdef int node, slot
    for node in range(level.first_node, below.first_node):
        worths = worths_at(level, node)
        sums = &few[0] if width <= 8 else worths + 1 + level.choices
        sides = 0
        for slot in range(width):
            sums[slot] = 0
        for at in range(nodes[node].first_edge, nodes[node + 1].first_edge):
            weight = edges[at].weight
            if other_deck:
                weight = max(card_count(edges[at].cards & other_deck) - edges[at].taken, 0)
            child = worths_at(below, edges[at].child)
            sides += weight * child[0]
            for slot in range(width):
                sums[slot] += weight * child[1 + slot]
        worths[0] = sides
        for slot in range(width):
            worths[1 + level.choices + slot] = sums[slot]


cdef void average(const Level* level, const Level* below, const Node* nodes, const Edge* edges,
                  uint64_t other_deck) noexcept nogil:
    cdef int width = level.slots - level.choices
    if width == 3:
        sum_children(level, below, nodes, edges, other_deck, 3)
    elif width == 5:
        sum_children(level, below, nodes, edges, other_deck, 5)
    elif width == 7:
        sum_children(level, below, nodes, edges, other_deck, 7)
    else:
        sum_children(level, below, nodes, edges, other_deck, width)


cdef void decide(const Level* level, int stop, const Slot* slots, int64_t unit) noexcept nogil:
    """Of equal moves the last is taken, which is the largest wager."""
    cdef int node, slot, move, chosen
    cdef int64_t worth, best
    # Later slots come first, since earlier ones may lead to them.
    for slot in range(level.first_slot + level.choices - 1, level.first_slot - 1, -1):
        for node in range(level.first_node, stop):
            best, chosen = worth_of_move(level, slots, unit, node, slot, 0), 0
            for move in range(1, slots[slot].moves):
                worth = worth_of_move(level, slots, unit, node, slot, move)
                chosen = move if worth >= best else chosen
                best = max(best, worth)
            worths_at(level, node)[1 + slot - level.first_slot] = best
            choice_at(level, node, slot)[0] = chosen


cdef inline void pass_on(const Level* below, const Edge* edge, const Edge* last, int place,
                         int64_t reach) noexcept nogil:
    while reach and edge < last:
        reach_at(below, edge.child)[place] += reach * edge.weight
        edge += 1


@cython.final
cdef class Solution:
    """Best play over a tree. `payoffs` holds 64-bit results in 1/`unit` antes for each leaf of the tree's shape: that
    of the side bets after a fold, then that of the round in each last slot.

    `folds_matter` says that the cards must be dealt out after a fold. A tree that starts from hole cards may be given
    a smaller `deck`, and a `renaming` from the suits of the caller's cards to its own.
    """

    def __cinit__(self, Tree tree not None, Streets streets not None, bytes payoffs not None, int64_t unit,
                  bint folds_matter, uint64_t deck=0, uint8_t renaming=SAME_SUITS):
        cdef size_t width = 1 + streets.start[streets.count + 1] - streets.start[streets.count]
        self.tree, self.streets, self.payoffs, self.unit = tree, streets, payoffs, unit
        self.folds_matter, self.deck, self.renaming = folds_matter, deck, renaming
        self.hole, self.dealt = tree.shape.layout.hole, tree.shape.layout.dealt
        if <size_t>len(payoffs) < tree.leaves_needed * width * sizeof(int64_t):
            raise ValueError("the payoffs do not fit the leaves")
        if streets.known[0] < self.hole or streets.known[streets.count - 1] > self.dealt:
            raise ValueError("the streets do not fit the cards")
        if deck and (not tree.root_cards or card_count(deck) < self.dealt):
            raise ValueError("this tree cannot serve that deck")
        self.lay_out()
        if tree.edge_count < 10_000:
            self.solve()
        else:
            with nogil:
                self.solve()

    def __dealloc__(self):
        PyMem_Free(self.memory)
        PyMem_Free(self.reaches)

    cdef int lay_out(self) except -1:
        cdef Level* level
        cdef int64_t* worth
        cdef uint8_t* choice
        cdef int64_t nodes, cells = 0, choices = 0, deals = 1
        cdef int known, street, cards = card_count(self.deck or self.tree.deck)
        self.levels[self.dealt + 1].first_node = self.tree.start[self.dealt + 1]
        for known in range(self.dealt, self.tree.root_cards - 1, -1):
            level = &self.levels[known]
            for street in range(self.streets.count):
                level.arrive += self.streets.known[street] < known
                level.leave += self.streets.known[street] <= known
            level.first_node, level.first_slot = self.tree.start[known], self.streets.start[level.arrive]
            level.choices = self.streets.start[level.leave] - level.first_slot
            level.slots = self.streets.start[level.leave + 1] - level.first_slot
            level.reach_width = level.slots + self.streets.start[level.leave] * self.folds_matter
            level.deals = deals
            deals *= cards - known + 1
            nodes = self.tree.start[known + 1] - level.first_node
            cells += nodes * (level.slots + 1)
            choices += nodes * level.choices
        if cells > MOST_CELLS:
            raise TreeTooLargeError
        self.memory = PyMem_Malloc(cells * sizeof(int64_t) + choices)
        if not self.memory:
            raise MemoryError
        worth = <int64_t*>self.memory
        choice = <uint8_t*>(worth + cells)
        for known in range(self.tree.root_cards, self.dealt + 1):
            level, nodes = &self.levels[known], self.tree.start[known + 1] - self.tree.start[known]
            level.worth, level.choice = worth, choice
            worth += nodes * (level.slots + 1)
            choice += nodes * level.choices
        self.leaf_payoffs = <const int64_t*><const char*>self.payoffs
        return 0

    cdef void solve(self) noexcept nogil:
        cdef const Level* level = &self.levels[self.dealt]
        cdef const int64_t* payoffs
        cdef int known, node, finals = level.slots - level.choices
        for node in range(level.first_node, self.tree.start[self.dealt + 1]):
            payoffs = self.leaf_payoffs + <int64_t>self.tree.nodes[node].leaf * (finals + 1)
            worths_at(level, node)[0] = payoffs[0]
            memcpy(worths_at(level, node) + 1 + level.choices, payoffs + 1, finals * sizeof(int64_t))
        for known in range(self.dealt, self.hole - 1, -1):
            level = &self.levels[known]
            if known < self.dealt:
                average(level, level + 1, self.tree.nodes, self.tree.edges, self.deck)
            decide(level, self.tree.start[known + 1], self.streets.slots, self.unit)

    cdef int clear_reaches(self) except -1:
        cdef Level* level
        cdef int64_t cells = 0
        cdef int known
        self.followed = False
        for known in range(self.tree.root_cards, self.dealt + 1):
            cells += <int64_t>(self.tree.start[known + 1] - self.tree.start[known]) * self.levels[known].reach_width
        if cells > MOST_CELLS:
            raise TreeTooLargeError
        PyMem_Free(self.reaches)
        self.reaches = <int64_t*>PyMem_Calloc(cells + self.streets.start[self.streets.count], sizeof(int64_t))
        if not self.reaches:
            raise MemoryError
        self.early_folds, cells = self.reaches + cells, 0
        for known in range(self.tree.root_cards, self.dealt + 1):
            level = &self.levels[known]
            level.reach = self.reaches + cells
            cells += <int64_t>(self.tree.start[known + 1] - self.tree.start[known]) * level.reach_width
        return 0

    cdef int follow(self) except -1:
        """Count the ordered deals that reach each node in each slot."""
        cdef int known
        if self.followed:
            return 0
        if self.deck:
            raise ValueError("deals are counted on the tree's own deck")
        self.clear_reaches()
        self.reaches[0] = 1
        for known in range(self.tree.root_cards, self.dealt + 1):
            self.follow_layer(known)
        self.followed = True
        return 0

    cdef void follow_layer(self, int known) noexcept nogil:
        cdef const Level* level = &self.levels[known]
        cdef const Level* below = level + 1
        cdef const Edge* edge
        cdef const Edge* last
        cdef int64_t* reach
        cdef int node, at, slot, after
        for node in range(level.first_node, below.first_node):
            reach = reach_at(level, node)
            for at in range(level.choices):
                if reach[at]:
                    slot = level.first_slot + at
                    after = self.streets.slots[slot].after[choice_at(level, node, slot)[0]]
                    if after != slot:
                        reach[after - level.first_slot] += reach[at]
                    elif self.folds_matter:
                        reach[level.slots + slot] += reach[at]
                    else:
                        self.early_folds[slot] += reach[at] * level.deals
            edge = &self.tree.edges[self.tree.nodes[node].first_edge]
            last = &self.tree.edges[self.tree.nodes[node + 1].first_edge]
            for at in range(level.slots - level.choices):
                pass_on(below, edge, last, at, reach[level.choices + at])
            for slot in range(level.reach_width - level.slots):
                pass_on(below, edge, last, below.slots + slot, reach[level.slots + slot])

    cdef const Level* level_of(self, int street, int node, int slot) except NULL:
        cdef const Level* level = self.street_level(street)
        if not level.first_node <= node < (level + 1).first_node:
            raise ValueError("the cards do not fit the street")
        if not self.streets.start[street] <= slot < self.streets.start[street + 1]:
            raise ValueError("the slot does not fit the street")
        return level

    cdef const Level* street_level(self, int street) except NULL:
        if not 0 <= street < self.streets.count:
            raise ValueError("there is no such street")
        return &self.levels[self.streets.known[street]]

    cdef tuple move_worths(self, const Level* level, int node, int slot):
        cdef int move
        cdef const Slot* slots = self.streets.slots
        return tuple([worth_of_move(level, slots, self.unit, node, slot, move) for move in range(slots[slot].moves)])

    def scale(self, int street):
        """What a worth at a street is divided by to give antes."""
        return self.unit * self.street_level(street).deals

    def worths(self, cards, int street, int slot):
        """The worth of each move, given all the cards that are known at a street, hole cards first."""
        cdef uint8_t[7] codes
        cdef int count = read_deal(cards, codes, self.tree.shape.deck)
        cdef int node = self.tree.follow_cards(codes, count, self.renaming)
        return self.move_worths(self.level_of(street, node, slot), node, slot)

    def total(self):
        """The sum of the best-played results of all the ordered deals, in 1/unit antes."""
        cdef const Level* level = &self.levels[self.hole]
        cdef int node
        cdef int64_t worth, high = 0, low = 0
        # The sum can pass 63 bits, so its high and low parts are kept apart.
        for node in range(level.first_node, (level + 1).first_node):
            worth = worths_at(level, node)[1]
            high += self.tree.nodes[node].ways * (worth // (1 << 30))
            low += self.tree.nodes[node].ways * (worth % (1 << 30))
        return (<object>high << 30) + low

    def endings(self):
        """Map each leaf and last slot to its number of ordered deals. If folds do not matter they share one leaf."""
        self.follow()
        return self.counted_endings()

    cdef dict counted_endings(self):
        cdef const Level* level = &self.levels[self.dealt]
        cdef const int64_t* reach
        cdef int node, slot, leaf = 0, folds = self.streets.start[self.streets.count]
        found = {}
        for node in range(level.first_node, (level + 1).first_node):
            reach, leaf = reach_at(level, node), self.tree.nodes[node].leaf
            for slot in range(folds, level.first_slot + level.slots):
                if reach[slot - level.first_slot]:
                    found[leaf, slot] = reach[slot - level.first_slot]
            for slot in range(level.reach_width - level.slots):
                if reach[level.slots + slot]:
                    found[leaf, slot] = reach[level.slots + slot]
        for slot in range(folds):
            if self.early_folds[slot]:
                found[leaf, slot] = self.early_folds[slot]
        return found

    def spots(self, int street):
        """A street's decisions that the play comes to: node, slot, ordered deals, the move made, and the worths."""
        cdef const Level* level = self.street_level(street)
        cdef int node, slot
        cdef int64_t reach
        self.follow()
        spots = []
        for node in range(level.first_node, (level + 1).first_node):
            for slot in range(self.streets.start[street], self.streets.start[street + 1]):
                reach = reach_at(level, node)[slot - level.first_slot]
                if reach:
                    spots.append(
                        (node, slot, reach, choice_at(level, node, slot)[0], self.move_worths(level, node, slot))
                    )
        return spots

    def columns(self, int street, list nodes not None, list slots not None):
        """For each of these slots at each of these nodes: the deals that reach it, and then each move's worth."""
        cdef const Level* level = self.street_level(street)
        cdef int node, slot, move
        self.follow()
        columns = [[] for _ in range(1 + MOST_MOVES)]
        for node in nodes:
            for slot in slots:
                self.level_of(street, node, slot)
                (<list>columns[0]).append(reach_at(level, node)[slot - level.first_slot])
                for move in range(self.streets.slots[slot].moves):
                    (<list>columns[1 + move]).append(
                        worth_of_move(level, self.streets.slots, self.unit, node, slot, move)
                    )
        return [column for column in columns if column]

    def play(self, int street):
        """The move made at each of a street's spots, by node and then by slot, and the deals that reach each."""
        cdef const Level* level = self.street_level(street)
        cdef int node, slot = self.streets.start[street], slots = self.streets.start[street + 1] - slot
        cdef int64_t at, nodes = (level + 1).first_node - level.first_node
        cdef bytearray moves = bytearray(nodes * slots), reaches = bytearray(nodes * slots * sizeof(int64_t))
        self.follow()
        for node in range(level.first_node, (level + 1).first_node):
            at = <int64_t>(node - level.first_node) * slots
            memcpy(<char*>moves + at, choice_at(level, node, slot), slots)
            memcpy(<int64_t*><char*>reaches + at, reach_at(level, node) + slot - level.first_slot,
                   slots * sizeof(int64_t))
        return bytes(moves), memoryview(reaches).cast("q")

    def reached(self, int street):
        """The node and slot of each of a street's decisions that the play comes to."""
        cdef const Level* level = self.street_level(street)
        cdef int node, slot
        self.follow()
        return [
            (node, slot)
            for node in range(level.first_node, (level + 1).first_node)
            for slot in range(self.streets.start[street], self.streets.start[street + 1])
            if reach_at(level, node)[slot - level.first_slot]
        ]

    def pooled_columns(self, int street, list pools not None, list slots not None):
        """Like `columns`, for lists of nodes, with their mean worths rounded.

        A mean goes by the deals that reach each node, or by all deals where none does.
        """
        cdef const Level* level = self.street_level(street)
        cdef const Slot* table = self.streets.slots
        cdef double[MOST_MOVES] sums
        cdef int64_t reach, weight, total
        cdef int node, slot, move
        self.follow()
        columns = [[] for _ in range(1 + MOST_MOVES)]
        for nodes in pools:
            for slot in slots:
                reach = total = 0
                for node in nodes:
                    self.level_of(street, node, slot)
                    reach += reach_at(level, node)[slot - level.first_slot]
                memset(sums, 0, sizeof(sums))
                for node in nodes:
                    weight = reach_at(level, node)[slot - level.first_slot] if reach else self.tree.nodes[node].ways
                    total += weight
                    for move in range(table[slot].moves):
                        sums[move] += <double>weight * worth_of_move(level, table, self.unit, node, slot, move)
                columns[0].append(reach)
                for move in range(table[slot].moves if total else 0):
                    columns[1 + move].append(round(sums[move] / total))
        return [column for column in columns if column]

    def force(self, int street, int node, int slot, int move):
        """Make this move at one of the spots. The worths stay those of best play."""
        cdef const Level* level = self.level_of(street, node, slot)
        if not 0 <= move < self.streets.slots[slot].moves:
            raise ValueError("there is no such move")
        choice_at(level, node, slot)[0] = move
        self.followed = False

    def force_all(self, int street, bytes moves not None):
        """Make these moves at all of a street's spots, in the order of `play`."""
        cdef const Level* level = self.street_level(street)
        cdef int at, first = self.streets.start[street], slots = self.streets.start[street + 1] - first
        if len(moves) != <int64_t>((level + 1).first_node - level.first_node) * slots:
            raise ValueError("each spot needs a move")
        for at in range(len(moves)):
            if moves[at] >= self.streets.slots[first + at % slots].moves:
                raise ValueError("there is no such move")
            choice_at(level, level.first_node + at // slots, first + at % slots)[0] = moves[at]
        self.followed = False


def tree_of_hand(Shape shape not None, hole, uint64_t deck):
    """The kept tree below some hole cards, with the deck and the renaming that a `Solution` on it then takes."""
    cdef uint8_t[7] cards
    cdef int renaming
    if deck & ~shape.deck or read_deal(hole, cards, deck) != shape.layout.hole:
        raise ValueError("the cards do not fit the game")
    tree = shape.tree_of_hand(cards, &renaming)
    return tree, rename_cards(renaming, deck), renaming
