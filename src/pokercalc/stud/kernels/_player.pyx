"""Plays given deals by a solution's moves: dealt at random, from an array, or every hand beside some community cards.

The cards of a deal are in the order that the player sees them. Hands are judged from the cards, not from the tree.
"""

cimport cython
from cpython.mem cimport PyMem_Calloc, PyMem_Free
from libc.stdint cimport int32_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from pokercalc._eval cimport strength_of
from pokercalc.core._shoe cimport Shoe, open_shoe, random_bits
from pokercalc.games._judge cimport DECK_SIZE, NO_SUIT, Rows, card_bit, card_count, read_deal, row_of
from pokercalc.stud.kernels._solver cimport MOST_MOVES, MOST_STREETS, Level, Slot, Solution, worth_of_move
from pokercalc.stud.kernels._tree cimport Edge, Layout, Shape, Tree, leaf_code, rename, rename_twice

from array import array
from itertools import permutations
from math import comb

cdef enum:
    # A renamed joker is one of the codes 52 to 55.
    CODES = 56
    # Rounds are dealt this many at a time, and each step is made for all of them, so that their lookups overlap.
    BLOCK = 64

cdef uint8_t[256][64] RENAMED
cdef uint8_t[256][256] BOTH_RENAMINGS
cdef int32_t[DECK_SIZE][6] BINOMIALS = [[comb(card, size) for size in range(6)] for card in range(54)]


cdef fill_renamings():
    renamings = [sum([suit << 2 * at for at, suit in enumerate(order)]) for order in permutations(range(4))]
    for first in renamings:
        RENAMED[first] = [rename(first, card) for card in range(64)]
        for second in renamings:
            BOTH_RENAMINGS[first][second] = rename_twice(first, second)


fill_renamings()

cdef struct Plan:
    const Layout* layout
    # By node and card: the child, times 256, plus the renaming of suits that leads to it.
    uint32_t* steps
    int streets
    const int* known
    const int* start
    const Slot* slots
    const Level* levels[MOST_STREETS]
    # By street and node: 0, and then for each of the street's slots how far on its move leads.
    uint16_t* after[MOST_STREETS]
    # A hash table from a leaf's code to its number.
    uint64_t* codes
    int32_t* leaves
    int mask
    const int64_t* payoffs
    int64_t unit

# Where some deals stand.
cdef struct Block:
    uint8_t[BLOCK][8] cards
    int32_t[BLOCK] node
    int32_t[BLOCK] slot
    int32_t[BLOCK] leaf
    uint8_t[BLOCK] renaming
    int count

# A sum of squares of 63-bit numbers, as the sums of the products of their halves: low, mixed and high.
cdef struct Squares:
    uint64_t[3] sums
    uint64_t[3] carries


cdef inline void open_block(const Plan* plan, Block* block) noexcept nogil:
    """Turn the first card."""
    cdef uint32_t step
    cdef Py_ssize_t at
    for at in range(block.count):
        step = plan.steps[block.cards[at][0]]
        block.node[at], block.slot[at], block.renaming[at] = step >> 8, 0, step & 255


cdef inline void turn_cards(const Plan* plan, Block* block, int street) noexcept nogil:
    cdef const uint32_t* steps = plan.steps
    cdef uint32_t step
    cdef Py_ssize_t place, at, renaming, count = block.count
    for place in range(plan.known[street - 1] if street else 1, plan.known[street]):
        for at in range(count):
            renaming = block.renaming[at]
            step = steps[<int64_t>block.node[at] * CODES + RENAMED[renaming][block.cards[at][place]]]
            block.node[at], block.renaming[at] = step >> 8, BOTH_RENAMINGS[renaming][step & 255]


cdef inline int move_at(const Level* level, int node, int slot) noexcept nogil:
    return level.choice[<int64_t>(node - level.first_node) * level.choices + slot - level.first_slot]


cdef void play_block(const Plan* plan, Block* block) noexcept nogil:
    """Bring each deal to its last slot."""
    cdef const uint16_t* after
    cdef Py_ssize_t street, at, first, slots, first_node, count = block.count
    cdef int32_t slot
    open_block(plan, block)
    for street in range(plan.streets):
        turn_cards(plan, block, street)
        after, first_node = plan.after[street], plan.levels[street].first_node
        first, slots = plan.start[street], plan.start[street + 1] - plan.start[street]
        for at in range(count):
            # A folded round stays in an earlier street's slot, and so looks up the step of 0.
            slot = block.slot[at]
            block.slot[at] = slot + after[(block.node[at] - first_node) * (slots + 1) + max(slot - first + 1, 0)]


@cython.overflowcheck(False)
cdef inline int place_of(const Plan* plan, uint64_t code) noexcept nogil:
    cdef int at = (code * 0x9E3779B97F4A7C15ULL >> 40) & plan.mask
    while plan.codes[at] != code and plan.leaves[at] >= 0:
        at = (at + 1) & plan.mask
    return at


cdef inline void add_rows(const Rows* rows, const Block* block, int size, uint64_t digit,
                          uint64_t* codes) noexcept nogil:
    cdef const uint8_t* by_strength = rows.by_strength[<int>NO_SUIT]
    cdef Py_ssize_t at, first = rows.first
    for at in range(block.count):
        codes[at] += digit * by_strength[strength_of(&block.cards[at][first], size)]


cdef void judge_block(const Plan* plan, Block* block) noexcept nogil:
    """Find each deal's leaf."""
    cdef uint64_t[BLOCK] codes
    cdef const Rows* rows
    cdef uint64_t digit
    cdef Py_ssize_t table, at
    memset(codes, 0, sizeof(codes))
    for table in range(plan.layout.tables):
        rows, digit = plan.layout.rows[table], plan.layout.digit[table]
        # A constant size lets the evaluator's loops unroll.
        if rows.wilds or rows.by_suit or rows.size in (2, 7):
            for at in range(block.count):
                codes[at] += digit * row_of(rows, block.cards[at])
        elif rows.size == 3:
            add_rows(rows, block, 3, digit, codes)
        elif rows.size == 5:
            add_rows(rows, block, 5, digit, codes)
        else:
            add_rows(rows, block, 6, digit, codes)
    for at in range(block.count):
        block.leaf[at] = plan.leaves[place_of(plan, codes[at])]


cdef inline int64_t result_of(const Plan* plan, int leaf, int slot) noexcept nogil:
    cdef int played = plan.start[plan.streets]
    cdef const int64_t* payoffs = plan.payoffs + <int64_t>leaf * (1 + plan.start[plan.streets + 1] - played)
    return payoffs[max(1 + slot - played, 0)] - (slot < played) * plan.slots[slot].wager * plan.unit


@cython.overflowcheck(False)
cdef inline void deal_block(Block* block, Shoe* shoe, uint8_t* deck, int size, int dealt, uint64_t ways,
                            uint64_t biased) noexcept nogil:
    """As `deal_at` does, from a deck of any size. `ways` counts the deals, and numbers below `biased` are redrawn."""
    cdef uint64_t fraction, digits = (<uint64_t>1 << 58) - 1
    cdef Py_ssize_t at, place, other, count = block.count
    cdef uint8_t card
    for at in range(count):
        fraction = random_bits(shoe) >> 6
        while (fraction * ways) & digits < biased:
            fraction = random_bits(shoe) >> 6
        for place in range(dealt):
            fraction = (fraction & digits) * (size - place)
            other = place + (fraction >> 58)
            card = deck[other]
            deck[other] = deck[place]
            deck[place] = block.cards[at][place] = card


@cython.overflowcheck(False)
cdef inline void add_square(Squares* squares, int64_t number) noexcept nogil:
    cdef uint64_t size = -number if number < 0 else number
    cdef uint64_t[3] products
    cdef int at
    products[0] = (size & 0xFFFFFFFFu) * (size & 0xFFFFFFFFu)
    products[1], products[2] = (size & 0xFFFFFFFFu) * (size >> 32), (size >> 32) * (size >> 32)
    for at in range(3):
        squares.sums[at] += products[at]
        squares.carries[at] += squares.sums[at] < products[at]


cdef object total_of(const Squares* squares):
    low, mixed, high = [(<object>squares.carries[at] << 64) + squares.sums[at] for at in range(3)]
    return low + (mixed << 33) + (high << 64)


# Every hand beside some community cards. For each set of fewer cards than a hand, `sums` has the sum of the results of
# the hands that hold it. Sets of k cards are numbered from first[k], by binomials.
cdef struct Hands:
    const Plan* plan
    uint8_t[8] deal
    uint8_t[DECK_SIZE] left
    int cards_left
    int64_t* sums
    int[7] first
    # Of the sets of an even number of cards, and of an odd number.
    Squares[2] squares
    # By leaf and last slot: whether a hand that ends there is to be listed. A listed hand has a bit for each of its
    # cards, the highest for the first card that is left, so the list comes out in falling order.
    const uint8_t* marks
    uint64_t* listed
    int listed_count


cdef int64_t sum_hands(Hands* hands, int held, int start, const int32_t* numbers, uint64_t bits) noexcept nogil:
    """Sum over the hands that go on from `held` cards. `numbers` has that of each subset of those, by its bits."""
    cdef Block block
    cdef int32_t[32] longer
    cdef int at, subset, size, subsets = 1 << held, hole = hands.plan.layout.hole
    cdef bint last = held + 1 >= min(hole, 5)
    cdef int64_t results, total = 0, slots = hands.plan.start[hands.plan.streets + 1]
    cdef uint64_t with_card
    if last:
        block.count = hands.cards_left - start
        for at in range(block.count):
            memcpy(block.cards[at], hands.deal, 8)
            block.cards[at][held] = hands.left[start + at]
        play_block(hands.plan, &block)
        judge_block(hands.plan, &block)
    memcpy(longer, numbers, subsets * sizeof(int32_t))
    for at in range(start, hands.cards_left):
        for subset in range(subsets):
            longer[subsets + subset] = numbers[subset] + BINOMIALS[at][subset_size(subset) + 1]
        with_card = bits | card_bit(hands.cards_left - 1 - at)
        if last:
            results = result_of(hands.plan, block.leaf[at - start], block.slot[at - start])
            add_square(&hands.squares[hole % 2], results)
            if hands.marks[block.leaf[at - start] * slots + block.slot[at - start]]:
                hands.listed[hands.listed_count] = with_card
                hands.listed_count += 1
        else:
            hands.deal[held] = hands.left[at]
            results = sum_hands(hands, held + 1, at + 1, longer, with_card)
        for subset in range(subsets - last):
            size = subset_size(subset) + 1
            hands.sums[hands.first[size] + longer[subsets + subset]] += results
        total += results
    return total


cdef inline int subset_size(int subset) noexcept nogil:
    """The bits that are set in a number below 16."""
    return 0x4332322132212110ULL >> 4 * subset & 15


cdef void sum_pairs(Hands* hands, const uint8_t* community, uint64_t deck) noexcept nogil:
    cdef const Layout* layout = hands.plan.layout
    cdef int32_t none = 0
    cdef int at, size
    for at in range(layout.dealt - layout.hole):
        hands.deal[layout.hole + at] = community[at]
        deck ^= card_bit(community[at])
    hands.cards_left = hands.listed_count = 0
    for at in range(DECK_SIZE):
        if deck & card_bit(at):
            hands.left[hands.cards_left] = at
            hands.cards_left += 1
    hands.sums[0] = sum_hands(hands, 0, 0, &none, 0)
    for size in range(layout.hole):
        for at in range(hands.first[size], hands.first[size + 1]):
            add_square(&hands.squares[size % 2], hands.sums[at])
            hands.sums[at] = 0


cdef inline bint is_deal(const uint8_t* cards, int count, uint64_t deck) noexcept nogil:
    cdef int at
    cdef uint64_t held = 0, missing = 0
    for at in range(count):
        missing |= (cards[at] >> 6) | (card_bit(cards[at] & 63) & (held | ~deck))
        held |= card_bit(cards[at] & 63)
    return not missing


cdef void* zeroed(size_t count, size_t size) except NULL:
    cdef void* block = PyMem_Calloc(count, size)
    if not block:
        raise MemoryError
    return block


@cython.final
cdef class Playback:
    """The moves of a solution over a whole tree, laid out for speed. It never changes, so threads can share it."""

    cdef Plan plan
    cdef Solution solution
    cdef readonly int slots
    cdef readonly int leaves

    def __cinit__(self, Solution solution not None):
        cdef Tree tree = solution.tree
        cdef int street
        if tree.root_cards:
            raise ValueError("the tree must start before the deal")
        self.solution, self.plan.layout, self.plan.streets = solution, &tree.shape.layout, solution.streets.count
        self.plan.known, self.plan.start = solution.streets.known, solution.streets.start
        self.plan.slots = solution.streets.slots
        self.plan.payoffs, self.plan.unit = solution.leaf_payoffs, solution.unit
        self.slots, self.leaves = self.plan.start[self.plan.streets + 1], tree.leaves_needed
        for street in range(self.plan.streets):
            self.plan.levels[street] = solution.street_level(street)
            self.list_moves(street)
        self.list_steps(tree)
        self.list_leaves(tree)

    def __dealloc__(self):
        for street in range(MOST_STREETS):
            PyMem_Free(self.plan.after[street])
        PyMem_Free(self.plan.steps)
        PyMem_Free(self.plan.codes)
        PyMem_Free(self.plan.leaves)

    cdef int list_moves(self, int street) except -1:
        cdef const Level* level = self.plan.levels[street]
        cdef int node, slot, first = self.plan.start[street], stop = self.plan.start[street + 1]
        cdef int64_t nodes = (level + 1).first_node - level.first_node
        cdef uint16_t* after = <uint16_t*>zeroed(nodes * (stop - first + 1), sizeof(uint16_t))
        self.plan.after[street] = after
        for node in range(level.first_node, (level + 1).first_node):
            for slot in range(first, stop):
                after[1 + slot - first] = self.plan.slots[slot].after[move_at(level, node, slot)] - slot
            after += stop - first + 1
        return 0

    cdef int list_steps(self, Tree tree) except -1:
        cdef const Edge* edge
        cdef int64_t node, at, nodes = tree.start[self.plan.known[self.plan.streets - 1]]
        cdef int card
        self.plan.steps = <uint32_t*>zeroed(nodes * CODES, sizeof(uint32_t))
        for node in range(nodes):
            for at in range(tree.nodes[node].first_edge, tree.nodes[node + 1].first_edge):
                edge = &tree.edges[at]
                for card in range(CODES):
                    if edge.cards & card_bit(card):
                        self.plan.steps[node * CODES + card] = <uint32_t>edge.child << 8 | edge.renaming
        return 0

    cdef int list_leaves(self, Tree tree) except -1:
        cdef int node, at, size = 1024, dealt = self.plan.layout.dealt
        cdef uint64_t code
        while size < 8 * (tree.start[dealt + 1] - tree.start[dealt]):
            size *= 2
        self.plan.mask = size - 1
        self.plan.codes = <uint64_t*>zeroed(size, sizeof(uint64_t))
        self.plan.leaves = <int32_t*>zeroed(size, sizeof(int32_t))
        for at in range(size):
            self.plan.leaves[at] = -1
        for node in range(tree.start[dealt], tree.start[dealt + 1]):
            code = leaf_code(self.plan.layout, tree.nodes[node].example)
            at = place_of(&self.plan, code)
            self.plan.codes[at], self.plan.leaves[at] = code, tree.nodes[node].leaf
        return 0

    def deal(self, uint64_t seed, uint64_t stream, int64_t rounds):
        """Deal and play rounds. Map each leaf and last slot to the number that ended there."""
        cdef Shoe shoe
        cdef Block block
        cdef uint8_t[DECK_SIZE] deck
        cdef uint64_t ways = 1
        cdef int64_t at, cells = <int64_t>self.leaves * self.slots
        cdef int card, size = 0, dealt = self.plan.layout.dealt
        for card in range(DECK_SIZE):
            if self.solution.tree.deck & card_bit(card):
                deck[size] = card
                size += 1
        for card in range(dealt):
            ways *= size - card
        cdef int64_t* counts = <int64_t*>zeroed(cells, sizeof(int64_t))
        with nogil:
            open_shoe(&shoe, seed, stream)
            while rounds > 0:
                block.count = min(rounds, BLOCK)
                rounds -= block.count
                if dealt == 5:
                    deal_block(&block, &shoe, deck, size, 5, ways, (<uint64_t>1 << 58) % ways)
                else:
                    deal_block(&block, &shoe, deck, size, dealt, ways, (<uint64_t>1 << 58) % ways)
                play_block(&self.plan, &block)
                judge_block(&self.plan, &block)
                for at in range(block.count):
                    counts[<int64_t>block.leaf[at] * self.slots + block.slot[at]] += 1
        try:
            return {divmod(at, self.slots): counts[at] for at in range(cells) if counts[at]}
        finally:
            PyMem_Free(counts)

    def pair_products(self, communities, const uint8_t[::1] marks not None):
        """For each list of the cards that all seats share, sum the product of two seats' results over all the ordered
        pairs of hands with no card in common. The caller sees to it that the sum of all hands' results fits 63 bits.

        By inclusion and exclusion that is the sum, over each set of cards, of the square of the total result of the
        hands that hold the set: added if the set is even, and taken away if it is odd.

        Return that, and for each community that has any, the hands whose leaf and last slot have a mark.
        """
        cdef Hands hands
        cdef uint8_t[7] community
        cdef uint64_t deck = self.solution.tree.deck
        cdef int size, hole = self.plan.layout.hole, common = self.plan.layout.dealt - hole
        if marks.shape[0] != <int64_t>self.leaves * self.slots:
            raise ValueError("the marks do not fit")
        listed, found = array("Q", [0]) * comb(card_count(deck) - common, hole), []
        cdef uint64_t[::1] room = listed
        hands.plan, hands.first[0], hands.marks, hands.listed = &self.plan, 0, &marks[0], &room[0]
        for size in range(2):
            hands.squares[size].sums, hands.squares[size].carries = [0, 0, 0], [0, 0, 0]
        for size in range(hole):
            hands.first[size + 1] = hands.first[size] + BINOMIALS[card_count(deck) - common][size]
        hands.sums = <int64_t*>zeroed(hands.first[hole], sizeof(int64_t))
        try:
            for cards in communities:
                if read_deal(cards, community, deck) != common:
                    raise ValueError("those are not the community cards")
                with nogil:
                    sum_pairs(&hands, community, deck)
                if hands.listed_count:
                    found.append(listed[:hands.listed_count])
            return total_of(&hands.squares[0]) - total_of(&hands.squares[1]), found
        finally:
            PyMem_Free(hands.sums)

    def find_spots(self, const uint8_t[:, ::1] cards not None, int street, const int32_t[::1] slots,
                   const int32_t[:, ::1] assumed not None, int32_t[::1] spots not None, uint8_t[::1] moves not None):
        """Write the spot of each row of cards at a street, as `spot_evs` numbers them, and the move made there.

        `slots` has each row's slot. If it is None, each earlier slot and the move made in it lead to `assumed`.
        Return the index of the first row that is not a deal, or -1.
        """
        cdef const Level* level = self.solution.street_level(street)
        cdef Block block
        cdef Py_ssize_t first, at, count = cards.shape[0]
        cdef int earlier, place, low = self.plan.start[street], high = self.plan.start[street + 1]
        cdef int known = self.plan.known[street]
        cdef uint64_t deck = self.solution.tree.deck
        if cards.shape[1] != known or spots.shape[0] != count or moves.shape[0] != count:
            raise ValueError("the arrays do not fit")
        self.check_slots(street, slots, assumed, count)
        with nogil:
            for first in range(0, count, 64):
                block.count = min(count - first, BLOCK)
                for at in range(block.count):
                    for place in range(known):
                        block.cards[at][place] = cards[first + at, place]
                    if not is_deal(block.cards[at], known, deck):
                        with gil:
                            return first + at
                open_block(&self.plan, &block)
                for earlier in range(street):
                    turn_cards(&self.plan, &block, earlier)
                    for at in range(block.count if slots is None else 0):
                        place = move_at(self.plan.levels[earlier], block.node[at], block.slot[at])
                        block.slot[at] = assumed[block.slot[at], place]
                turn_cards(&self.plan, &block, street)
                for at in range(block.count):
                    place = block.slot[at] if slots is None else slots[first + at]
                    spots[first + at] = (block.node[at] - level.first_node) * (high - low) + place - low
                    moves[first + at] = move_at(level, block.node[at], place)
        return -1

    cdef int check_slots(self, int street, const int32_t[::1] slots, const int32_t[:, ::1] assumed,
                         Py_ssize_t count) except -1:
        cdef const int* start = self.plan.start
        cdef Py_ssize_t at
        cdef int earlier, slot, move
        cdef bint fits = assumed.shape[0] == start[street] and assumed.shape[1] == MOST_MOVES
        for earlier in range(street if fits else 0):
            for slot in range(start[earlier], start[earlier + 1]):
                for move in range(self.plan.slots[slot].moves):
                    fits &= start[earlier + 1] <= assumed[slot, move] < start[earlier + 2]
        if slots is not None:
            fits &= slots.shape[0] == count
            for at in range(slots.shape[0]):
                fits &= start[street] <= slots[at] < start[street + 1]
        if not fits:
            raise ValueError("the slots do not fit the street")
        return 0

    def spot_evs(self, int street, double[:, ::1] evs not None):
        """Write the EV in antes of each move at each spot of a street: by node, and then by slot."""
        cdef const Level* level = self.solution.street_level(street)
        cdef int node, slot, move, low = self.plan.start[street], high = self.plan.start[street + 1]
        cdef double scale = self.plan.unit * level.deals
        cdef Py_ssize_t spot = 0
        if evs.shape[0] != <int64_t>((level + 1).first_node - level.first_node) * (high - low):
            raise ValueError("the array does not fit")
        for node in range(level.first_node, (level + 1).first_node):
            for slot in range(low, high):
                for move in range(min(self.plan.slots[slot].moves, evs.shape[1])):
                    evs[spot, move] = worth_of_move(level, self.plan.slots, self.plan.unit, node, slot, move) / scale
                spot += 1


def judge_deals(Shape shape not None, const uint8_t[:, ::1] cards not None, int64_t[::1] codes not None):
    """Write the code of the rows that pay each deal, with row 0 for a table whose cards are not all there.

    Return the index of the first row that is not a deal, or -1.
    """
    cdef const Layout* layout = &shape.layout
    cdef Py_ssize_t at
    cdef int table
    if codes.shape[0] != cards.shape[0] or not cards.shape[1]:
        raise ValueError("the arrays do not fit")
    for at in range(cards.shape[0]):
        if not is_deal(&cards[at, 0], cards.shape[1], shape.deck):
            return at
        codes[at] = 0
        for table in range(layout.tables):
            if layout.rows[table].first + layout.rows[table].size <= cards.shape[1]:
                codes[at] += layout.digit[table] * row_of(layout.rows[table], &cards[at, 0])
    return -1
