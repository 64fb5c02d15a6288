from libc.stdint cimport int8_t, int32_t, int64_t, uint64_t

from pokercalc.mississippi._tree cimport MOST_NODES, Rows, Tree

# A slot is a number of bets made, k, and a total wager, k + 1 to 3k + 1. Those of k bets start at k * k.
cdef enum:
    FINAL = 9
    FOLDED = 16
    # Where a round stands: one of the 16 slots, or FOLDED plus the slot that it was folded in.
    STANDINGS = 25
    # Among a node's worths, the one after the 16 slots is that of the bonus alone.
    BONUS_ALONE = 16
    WORTHS = 17
    # A leaf's payoffs: the seven final wagers, then the bonus alone.
    PAYOFFS = 8
    MOST_PAYOFFS = 4096  # MOST_LEAVES * PAYOFFS
    MOST_ENDINGS = 12800  # MOST_LEAVES * STANDINGS

cdef struct Work:
    Tree tree
    # bets_made[k + 1] bets are made with at most k community cards known.
    int[5] bets_made
    # deals[k] ordered deals complete k community cards. A worth is a sum over them, in 1/unit antes.
    int64_t[4] deals
    int64_t unit
    bint has_bonus
    bint has_strategy
    int64_t[MOST_NODES][WORTHS] worth
    int32_t[MOST_NODES][STANDINGS] reach
    int8_t[MOST_NODES][FINAL] strategy


cdef class Game:
    cdef Rows rows
    cdef int64_t[MOST_PAYOFFS] payoffs
    cdef readonly int64_t unit
    cdef tuple arguments


cdef class Solution:
    cdef Work* work
    cdef Game game
    cdef readonly tuple hole
    cdef uint64_t deck


cdef class Endings:
    cdef int64_t[MOST_ENDINGS] counts


cdef int read_payoffs(object values, int64_t* payoffs, int leaves) except -1
cdef void solve(Work* work, const int64_t* payoffs, uint64_t deck) noexcept nogil
cdef void follow(Work* work) noexcept nogil
cdef void add_endings(const Work* work, int64_t weight, int64_t* counts) noexcept nogil


cdef inline int next_standing(const Work* work, int node, int bets, int slot) noexcept nogil:
    """Play the strategy's action if there is one, or else the largest of the best wagers."""
    cdef int64_t best = work.worth[node][slot]
    cdef const int64_t* after = &work.worth[node][slot + 2 * bets]
    cdef int bet = 3 if after[3] == best else 2 if after[2] == best else after[1] == best
    if work.has_strategy and work.strategy[node][slot] >= 0:
        bet = work.strategy[node][slot]
    return slot + 2 * bets + bet if bet else FOLDED + slot
