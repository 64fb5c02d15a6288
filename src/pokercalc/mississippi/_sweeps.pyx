"""One tree solved many times without the GIL: for many sets of shared cards, or for many pay tables."""

from cpython.mem cimport PyMem_Free, PyMem_Malloc
from libc.stdint cimport int64_t, uint8_t, uint64_t

from pokercalc.core._shoe cimport Shoe, deal_at, open_shoe
from pokercalc.mississippi._solver cimport (
    PAYOFFS, Endings, Game, Solution, Work, add_endings, follow, read_payoffs, solve,
)
from pokercalc.mississippi._tree cimport card_bit, card_count, root

cdef struct Choice:
    uint64_t cards
    int64_t ways
    int size

# Group g has the choices from first[g] to first[g + 1], smallest first; later groups can give room[g] more cards.
cdef struct Sweep:
    Work* work
    const int64_t* payoffs
    int64_t* counts
    Choice* choices
    int groups
    int[16] first
    int[16] room


cdef void sweep_from(const Sweep* sweep, int group, uint64_t deck, int64_t ways, int wanted) noexcept nogil:
    cdef int at
    cdef const Choice* choice
    if group == sweep.groups:
        solve(sweep.work, sweep.payoffs, deck)
        follow(sweep.work)
        add_endings(sweep.work, ways, sweep.counts)
        return
    for at in range(sweep.first[group], sweep.first[group + 1]):
        choice = &sweep.choices[at]
        if choice.size > wanted:
            return
        if choice.size + sweep.room[group] >= wanted:
            sweep_from(sweep, group + 1, deck & ~choice.cards, ways * choice.ways, wanted - choice.size)


def count_shared(Game game not None, hole, uint64_t deck, exposed, groups, int size):
    """Count the endings over each way to remove `size` cards by one choice from every group.

    A choice is a number of cards, those cards as a set, and the number of like sets that it stands for.
    """
    cdef Solution solution = Solution(game, hole, deck, exposed)
    cdef Endings endings = Endings()
    cdef Sweep sweep
    cdef int group, at = 0
    if len(groups) > 15 or not 0 <= size <= card_count(solution.deck) - 3:
        raise ValueError("too many groups or cards")
    groups = [sorted(choices) for choices in groups]
    sweep.work, sweep.payoffs, sweep.counts, sweep.groups = solution.work, game.payoffs, endings.counts, len(groups)
    sweep.choices = <Choice*>PyMem_Malloc(sum(map(len, groups)) * sizeof(Choice))
    if not sweep.choices:
        raise MemoryError
    try:
        sweep.first[0] = 0
        for group in range(sweep.groups):
            for count, cards, ways in groups[group]:
                sweep.choices[at] = Choice(cards, ways, count)
                at += 1
            sweep.first[group + 1] = at
            sweep.room[group] = sum([max(later)[0] for later in groups[group + 1:]])
        with nogil:
            sweep_from(&sweep, 0, solution.deck, 1, size)
    finally:
        PyMem_Free(sweep.choices)
    return endings.found()


def sample_shared(Game game not None, hole, uint64_t deck, exposed, int size, uint64_t seed, uint64_t stream,
                  int samples):
    """Solve for random sets of shared cards. Return the mean EV in antes, and the sum of squared deviations."""
    cdef Solution solution = Solution(game, hole, deck, exposed)
    cdef Work* work = solution.work
    cdef Shoe shoe
    cdef uint64_t left
    cdef const uint8_t* card
    cdef int sample, dealt, kept = card_count(solution.deck) - size
    cdef double ev, gap, mean = 0, squares = 0
    if size < 0 or kept < 3:
        raise ValueError("too many cards")
    with nogil:
        open_shoe(&shoe, seed, stream)
        for sample in range(samples):
            left, dealt = solution.deck, 0
            while card_count(left) > kept:
                card = deal_at(&shoe, dealt, 1)
                dealt += 1
                left &= ~card_bit(card[0])
            solve(work, game.payoffs, left)
            ev = <double>work.worth[root(&work.tree)][0] / (work.unit * work.deals[0])
            gap = ev - mean
            mean += gap / (sample + 1)
            squares += gap * (ev - mean)
    return mean, squares


def total_worths(Game game not None, holes, uint64_t deck, list payoff_sets not None):
    """For each set of payoffs in place of the game's own, sum the best worth of all the (hole, count) given."""
    cdef int at, size = game.rows.leaves * PAYOFFS, count = len(payoff_sets)
    cdef int64_t weight, worth
    cdef Solution solution
    cdef int64_t* payoffs = <int64_t*>PyMem_Malloc(<size_t>count * (size + 2) * sizeof(int64_t))
    if not payoffs:
        raise MemoryError
    # A sum can pass 63 bits, so its high and low parts are kept apart.
    cdef int64_t* sums = &payoffs[<size_t>count * size]
    try:
        for at in range(count):
            read_payoffs(payoff_sets[at], &payoffs[<size_t>at * size], game.rows.leaves)
            sums[2 * at] = sums[2 * at + 1] = 0
        for hole, weight in holes:
            solution = Solution(game, hole, deck)
            with nogil:
                for at in range(count):
                    solve(solution.work, &payoffs[<size_t>at * size], solution.deck)
                    worth = solution.work.worth[root(&solution.work.tree)][0]
                    sums[2 * at] += weight * (worth // (1 << 30))
                    sums[2 * at + 1] += weight * (worth % (1 << 30))
        return [(<object>sums[2 * at] << 30) + sums[2 * at + 1] for at in range(count)]
    finally:
        PyMem_Free(payoffs)
