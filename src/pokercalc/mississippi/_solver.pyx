"""Backward induction over the tree of one pair of hole cards, in 64-bit integers.

Each node keeps a worth for every total wager, since under a cap the worth is not linear in the wager. Exposed cards
only change how many community cards are known at each bet. A forward pass then counts how the deals end.
"""

from cpython.mem cimport PyMem_Free, PyMem_Malloc
from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t
from libc.string cimport memcpy, memset

from pokercalc._cards cimport read_cards
from pokercalc.mississippi._tree cimport (
    FIVE_CARD_STRENGTHS, MOST_LEAVES, MOST_NODES, THREE_CARD_STRENGTHS, Edge, card_bit, card_count, child_by_card,
    grow, root,
)

# Times 50 * 49 * 48 deals, with room to spare, this fits 63 bits.
LARGEST_PAYOFF = 2 * 10**13
cdef int64_t LARGEST = LARGEST_PAYOFF


cdef int read_payoffs(object values, int64_t* payoffs, int leaves) except -1:
    cdef int at
    if len(values) != leaves * PAYOFFS:
        raise ValueError("the payoffs do not fit the rows")
    for at in range(leaves * PAYOFFS):
        payoffs[at] = values[at]
        if not -LARGEST <= payoffs[at] <= LARGEST:
            raise ValueError("a payoff is too large")
    return 0


cdef int read_rows(bytes row_of, uint8_t* rows, int size) except -1:
    """Return the number of rows."""
    cdef int at, last = 0
    if len(row_of) != size:
        raise ValueError("each strength needs a row")
    memcpy(rows, <const char*>row_of, size)
    for at in range(size):
        last = max(last, rows[at])
    return last + 1


cdef class Game:
    """Pay tables as the kernels read them. It never changes, so threads can share it."""

    def __init__(self, bytes main_rows not None, bytes bonus_rows not None, payoffs, int64_t unit):
        self.rows.bonus_count = read_rows(bonus_rows, self.rows.bonus, THREE_CARD_STRENGTHS)
        leaves = read_rows(main_rows, self.rows.main, FIVE_CARD_STRENGTHS) * self.rows.bonus_count
        if leaves > MOST_LEAVES or not 0 < unit <= LARGEST // 10:
            raise ValueError("too many rows, or too fine a unit")
        read_payoffs(payoffs, self.payoffs, leaves)
        self.rows.leaves, self.unit = leaves, unit
        self.arguments = main_rows, bonus_rows, payoffs, unit

    def __reduce__(self):
        return Game, self.arguments


cdef inline void average(Work* work, int level, uint64_t deck, int bets) noexcept nogil:
    """Sum the children's worths. `bets` is a constant at each call, so that the inner loop unrolls."""
    cdef int64_t[7] sums
    cdef int64_t bonus, weight
    cdef const int64_t* child
    cdef Edge* edge
    cdef int node, at, slot
    for node in range(work.tree.start[3 - level], work.tree.start[4 - level]):
        bonus = 0
        for slot in range(2 * bets + 1):
            sums[slot] = 0
        for at in range(work.tree.first_edge[node], work.tree.first_edge[node + 1]):
            edge = &work.tree.edges[at]
            weight = card_count(edge.cards & deck) - edge.taken
            edge.weight = weight
            child = work.worth[edge.child]
            bonus += weight * child[<int>BONUS_ALONE]
            for slot in range(2 * bets + 1):
                sums[slot] += weight * child[bets * bets + slot]
        work.worth[node][<int>BONUS_ALONE] = bonus
        for slot in range(2 * bets + 1):
            work.worth[node][bets * bets + slot] = sums[slot]


cdef inline int64_t worth_of_fold(const Work* work, int level, int node, int wager) noexcept nogil:
    return work.worth[node][<int>BONUS_ALONE] - wager * work.unit * work.deals[level]


cdef inline void decide(Work* work, int level, int bets) noexcept nogil:
    cdef int node, extra
    cdef const int64_t* after
    for node in range(work.tree.start[3 - level], work.tree.start[4 - level]):
        after = &work.worth[node][(bets + 1) * (bets + 1)]
        for extra in range(2 * bets + 1):
            work.worth[node][bets * bets + extra] = max(
                worth_of_fold(work, level, node, bets + 1 + extra), after[extra], after[extra + 1], after[extra + 2]
            )


cdef void solve(Work* work, const int64_t* payoffs, uint64_t deck) noexcept nogil:
    """Fill in the worths. `deck` is the tree's deck or a part of it."""
    cdef int level, leaf, made, before, size = card_count(deck)
    work.deals[3] = 1
    for level in range(2, -1, -1):
        work.deals[level] = work.deals[level + 1] * (size - level)
    for leaf in range(work.tree.start[1]):
        memcpy(&work.worth[leaf][<int>FINAL], &payoffs[leaf * PAYOFFS], PAYOFFS * sizeof(int64_t))
    for level in range(3, -1, -1):
        before, made = work.bets_made[level], work.bets_made[level + 1]
        if level < 3:
            if made == 3:
                average(work, level, deck, 3)
            elif made == 2:
                average(work, level, deck, 2)
            else:
                average(work, level, deck, made)
        if before <= 2 < made:
            decide(work, level, 2)
        if before <= 1 < made:
            decide(work, level, 1)
        if before <= 0 < made:
            decide(work, level, 0)


cdef inline int level_of_bet(const Work* work, int bets) noexcept nogil:
    """How many community cards are known when `bets` bets have been made and the next is due."""
    return (work.bets_made[1] <= bets) + (work.bets_made[2] <= bets) + (work.bets_made[3] <= bets)


cdef inline void pass_on(Work* work, int node, int first, int stop) noexcept nogil:
    cdef int standing, at
    cdef int32_t reach
    for standing in range(first, stop):
        reach = work.reach[node][standing]
        if reach:
            for at in range(work.tree.first_edge[node], work.tree.first_edge[node + 1]):
                work.reach[work.tree.edges[at].child][standing] += reach * work.tree.edges[at].weight


cdef void follow(Work* work) noexcept nogil:
    """Count the ordered deals that reach each node in each standing."""
    cdef int level, node, bets, slot, standing, made
    memset(work.reach, 0, work.tree.start[4] * sizeof(work.reach[0]))
    work.reach[root(&work.tree)][0] = 1
    for level in range(4):
        made = work.bets_made[level + 1]
        for node in range(work.tree.start[3 - level], work.tree.start[4 - level]):
            for bets in range(work.bets_made[level], made):
                for slot in range(bets * bets, (bets + 1) * (bets + 1)):
                    if work.reach[node][slot]:
                        standing = next_standing(work, node, bets, slot)
                        if standing < FOLDED or work.has_bonus:
                            work.reach[node][standing] += work.reach[node][slot]
                        else:
                            # The remaining cards no longer matter, so any leaf will do.
                            work.reach[0][standing] += work.reach[node][slot] * work.deals[level]
            pass_on(work, node, made * made, (made + 1) * (made + 1))
            if work.has_bonus:
                pass_on(work, node, FOLDED, FOLDED + made * made)


cdef void add_endings(const Work* work, int64_t weight, int64_t* counts) noexcept nogil:
    """`counts` has a place for each leaf and standing."""
    cdef int leaf, standing
    for leaf in range(work.tree.start[1]):
        for standing in range(FINAL, STANDINGS):
            counts[leaf * STANDINGS + standing] += weight * work.reach[leaf][standing]


cdef int slot_of(int bets, int wager) except -1:
    if not 0 <= bets <= 2 or not bets + 1 <= wager <= 3 * bets + 1:
        raise ValueError("the wager does not fit the street")
    return bets * bets + wager - bets - 1


cdef tuple action_worths(const Work* work, int node, int bets, int wager):
    cdef const int64_t* after = &work.worth[node][slot_of(bets, wager) + 2 * bets]
    return worth_of_fold(work, level_of_bet(work, bets), node, wager), after[1], after[2], after[3]


cdef class Solution:
    """Best play for two hole cards. `deck` is a set of cards, a bit each, and `exposed` lists streets."""

    def __cinit__(self, Game game not None, hole, uint64_t deck, exposed=()):
        cdef uint8_t[52] cards
        cdef int bets, level, known, street
        if read_cards(hole, cards) != 2:
            raise ValueError("there are two hole cards")
        self.game, self.hole = game, (cards[0], cards[1])
        self.deck = deck & (card_bit(52) - 1) & ~card_bit(cards[0]) & ~card_bit(cards[1])
        if card_count(self.deck) < 3 or not game.rows.leaves:
            raise ValueError("there is nothing to deal")
        self.work = <Work*>PyMem_Malloc(sizeof(Work))
        if not self.work:
            raise MemoryError
        self.work.unit, self.work.has_bonus, self.work.has_strategy = game.unit, game.rows.bonus_count > 1, False
        memset(self.work.bets_made, 0, sizeof(self.work.bets_made))
        for bets in range(3):
            known = 0
            for street in range(3, 6):
                known += street < 3 + bets or street in exposed
            for level in range(known, 4):
                self.work.bets_made[level + 1] += 1
        grow(&self.work.tree, &game.rows, cards[0], cards[1], self.deck)
        solve(self.work, game.payoffs, self.deck)

    def __dealloc__(self):
        PyMem_Free(self.work)

    def scale(self, int bets):
        """What a worth is divided by to give antes, at the decision that follows this many bets."""
        return self.work.unit * self.work.deals[level_of_bet(self.work, bets)]

    def worths(self, community, int bets, int wager):
        """The worths of a fold, 1x, 2x and 3x, given every community card that is known by then."""
        cdef uint8_t[52] cards
        cdef int at, node = root(&self.work.tree), count = read_cards(community, cards)
        if count != level_of_bet(self.work, bets):
            raise ValueError("the cards do not fit the street")
        for at in range(count):
            node = child_by_card(&self.work.tree, node, cards[at])
            if node < 0:
                raise ValueError("a card is not in the deck")
        return action_worths(self.work, node, bets, wager)

    def spots(self, int bets, bint reached_only):
        """List the decisions after this many bets: node, example cards, wager, ordered ways, reach and worths."""
        cdef Work* work = self.work
        cdef int32_t[MOST_NODES] ways
        cdef int level = level_of_bet(work, bets), node, at, card, wager, reach
        cdef Edge* edge
        follow(work)
        memset(ways, 0, sizeof(ways))
        ways[root(&work.tree)] = 1
        examples = {root(&work.tree): self.hole}
        for node in range(root(&work.tree), work.tree.start[4 - level] - 1, -1):
            for at in range(work.tree.first_edge[node], work.tree.first_edge[node + 1] if ways[node] else 0):
                edge = &work.tree.edges[at]
                if not ways[edge.child]:
                    card = 0
                    while not edge.cards & card_bit(card) or card in examples[node]:
                        card += 1
                    examples[edge.child] = (*examples[node], card)
                ways[edge.child] += ways[node] * edge.weight
        spots = []
        for node in range(work.tree.start[3 - level], work.tree.start[4 - level]):
            for wager in range(bets + 1, 3 * bets + 2):
                reach = work.reach[node][slot_of(bets, wager)]
                if reach or (ways[node] and not reached_only):
                    worths = action_worths(work, node, bets, wager)
                    spots.append((node, examples[node], wager, ways[node], reach, worths))
        return spots

    def force(self, int node, int bets, int wager, int bet):
        """Play this bet, or 0 for a fold, at one of the spots. The worths stay those of best play."""
        if not 0 <= node < self.work.tree.start[4] or not 0 <= bet <= 3:
            raise ValueError("no such spot or bet")
        if not self.work.has_strategy:
            memset(self.work.strategy, -1, self.work.tree.start[4] * sizeof(self.work.strategy[0]))
            self.work.has_strategy = True
        self.work.strategy[node][slot_of(bets, wager)] = bet


cdef class Endings:
    """How many ordered deals end in each way."""

    def add(self, Solution solution not None, int64_t weight):
        follow(solution.work)
        add_endings(solution.work, weight, self.counts)

    def found(self):
        """Map each leaf, number of bets made and total wager to its count. Fewer than three bets is a fold."""
        cdef int leaf, bets, wager
        cdef const int64_t* count
        found = {}
        for leaf in range(MOST_LEAVES):
            for bets in range(4):
                count = &self.counts[leaf * STANDINGS + bets * bets + (FOLDED if bets < 3 else 0)]
                for wager in range(bets + 1, 3 * bets + 2):
                    if count[wager - bets - 1]:
                        found[leaf, bets, wager] = count[wager - bets - 1]
        return found
