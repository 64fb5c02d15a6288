"""How a good player draws: a quick model of every decision, to read hole cards by and to forecast final hands.

Method. A state is the hole card's rank, the up-cards' ranks, and whether the natural ones share a suit. Its worth comes
from backward induction in which rejected cards stay in the deck. The player takes the better action with a chance that
rises smoothly with what it gains, and so never rules the other out.

Precision. This is a model, in doubles. It uses only operations that IEEE 754 rounds exactly.
"""

cimport cython
from libc.math cimport sqrt
from libc.stdint cimport int64_t, uint8_t, uint16_t
from libc.stdlib cimport calloc, free

from pokercalc.prephia.kernels._hands cimport FINAL_CLASSES, RANK_SET, RANK_SETS, WILD, natural_suits

from array import array

cdef enum:
    NO_CARD = 13  # Pads a set of fewer than four ranks, so a set with one more card has a lower number.
    PER_SET = 26  # States are numbered PER_SET * set + 2 * hole + suited.
    STATES = 61880

cdef struct Step:
    # One kind of next card: its chance, and the state with it face up or in the hole.
    double chance
    int shown
    int hidden

cdef uint8_t[RANK_SETS] SIZE
cdef uint8_t[RANK_SETS][14] COPIES
cdef uint16_t[RANK_SETS][13] PLUS
cdef uint16_t[STATES] FINAL_CLASS
cdef bint[STATES] POSSIBLE


cdef void describe_set(int a, int b, int c, int d) noexcept:
    cdef int[4] ranks = [a, b, c, d]
    cdef int[4] wild
    cdef int at, rank, state, paired = 0, held = RANK_SET[a][b][c][d]
    for at in range(4):
        COPIES[held][ranks[at]] += 1
    SIZE[held] = 4 - COPIES[held][NO_CARD]
    for rank in range(13):
        paired += COPIES[held][rank] > 1
    for rank in range(13):
        PLUS[held][rank] = RANK_SET[a][b][c][rank]
        for at in range(4):
            wild[at] = WILD if ranks[at] == rank else ranks[at]
        state = PER_SET * held + 2 * rank
        FINAL_CLASS[state] = 2 * RANK_SET[wild[0]][wild[1]][wild[2]][wild[3]]
        FINAL_CLASS[state + 1] = FINAL_CLASS[state] + 1
        POSSIBLE[state] = naturals(held, rank) > 1
        POSSIBLE[state + 1] = paired == (COPIES[held][rank] > 1)


cdef void describe_sets() noexcept:
    cdef int a, b, c, d
    for a in range(14):
        for b in range(a, 14):
            for c in range(b, 14):
                for d in range(c, 14):
                    describe_set(a, b, c, d)


describe_sets()


cdef inline int naturals(int held, int hole) noexcept nogil:
    return SIZE[held] - COPIES[held][hole]


cdef inline int state_with(int held, int hole) noexcept nogil:
    """The state if a suit is shared only where it must be."""
    return PER_SET * held + 2 * hole + (naturals(held, hole) <= 1)


cdef inline double lean(double gain) noexcept nogil:
    """The chance of taking an action that gains this much, in units of doubt."""
    return 0.5 + 0.5 * gain / sqrt(1 + gain * gain)


cdef inline int next_steps(int state, const int* pool, Step* steps) noexcept nogil:
    cdef int held = state // PER_SET, hole = state % PER_SET // 2, suited = state & 1
    cdef int rank, live, shown, hidden, at, count = 0
    cdef double total = 0
    for rank in range(13):
        live = pool[rank] - COPIES[held][rank] - (rank == hole)
        if live <= 0:
            continue
        total += live
        shown, hidden = state_with(PLUS[held][rank], hole), state_with(PLUS[held][hole], rank)
        if rank == hole:
            steps[count] = Step(live, shown | suited, shown | suited)
        elif suited and not COPIES[held][rank]:
            steps[count] = Step(0.25 * live, shown | 1, hidden)
            count += 1
            steps[count] = Step(0.75 * live, shown, hidden)
        else:
            steps[count] = Step(live, shown, hidden)
        count += 1
    total = 1 / max(total, 1.0)
    for at in range(count):
        steps[at].chance *= total
    return count


cdef inline double redraw_worth(const double* worths, const Step* steps, int count) noexcept nogil:
    cdef double worth = 0
    cdef int at
    for at in range(count):
        worth += steps[at].chance * max(worths[steps[at].shown], worths[steps[at].hidden])
    return worth


cdef int state_of(int hole, up) except -1:
    cdef uint8_t[4] cards
    cdef int[4] ranks = [NO_CARD, NO_CARD, NO_CARD, NO_CARD]
    cdef int at, card, size = len(up)
    if not 0 <= hole < 13 or size > 4:
        raise ValueError("a rank is out of range, or there are too many up-cards")
    for at in range(size):
        card = up[at]
        if not 0 <= card < 52:
            raise ValueError("a card is out of range")
        cards[at], ranks[at] = card, card >> 2
    cdef int suits = natural_suits(cards, size, hole)
    return PER_SET * RANK_SET[ranks[0]][ranks[1]][ranks[2]][ranks[3]] + 2 * hole + (suits & (suits - 1) == 0)


@cython.final
cdef class Habits:
    """A player who plays for these scores, from a pool with this many cards of each rank, its own included.

    `doubts` has, for each of the four cards, the gain in score at which the better action is taken 85% of the time.
    Only decisions with `first` up-cards or more are solved.
    """

    cdef double[STATES] worths
    cdef double[4] doubts
    cdef int[13] pool

    def __init__(self, const int64_t[::1] scores not None, pool, doubts, int first=0):
        cdef int held, state
        if scores.shape[0] != FINAL_CLASSES:
            raise ValueError("the model needs a score for each class of hand")
        self.pool, self.doubts = pool, doubts
        with nogil:
            for held in range(RANK_SETS):
                for state in range(PER_SET * held, PER_SET * (held + 1)):
                    if SIZE[held] == 4:
                        self.worths[state] = scores[FINAL_CLASS[state]]
                    elif SIZE[held] > first and POSSIBLE[state]:
                        self.worths[state] = self.solve(state)

    cdef inline double solve(self, int state) noexcept nogil:
        cdef Step[26] steps
        cdef int at, count = next_steps(state, self.pool, steps)
        cdef double worth = 0, redraw = redraw_worth(self.worths, steps, count)
        for at in range(count):
            worth += steps[at].chance * max(self.worths[steps[at].shown], redraw)
        return worth

    def worths_by_hole(self, tuple up):
        """For each rank of hole card, the score to be expected with these up-cards."""
        return [self.worths[state_of(hole, up)] for hole in range(13)]

    def gain_of_keeping(self, int hole, tuple up, int offer):
        """`hole` is a card, as are the others."""
        cdef Step[26] steps
        cdef double kept = self.worths[state_of(hole // 4, (*up, offer))]
        return kept - redraw_worth(self.worths, steps, next_steps(state_of(hole // 4, up), self.pool, steps))

    def gain_of_showing(self, int hole, tuple up, int drawn):
        """What turning up the drawn card gains over turning up the hole card."""
        return self.worths[state_of(hole // 4, (*up, drawn))] - self.worths[state_of(drawn // 4, (*up, hole))]

    def advance(self, before, tuple up, int card, str move, rejected):
        """Given the weight of each hole card by its rank, return those weights once `card` has joined `up`.

        `move` is "keep", "show-new" or "show-hole", and `rejected` the card given up. Either is None if not known.
        """
        cdef double[13] weights = before
        cdef double[13] after, rejects, keeps
        cdef int[13] states, ends
        cdef Step[26] steps
        cdef int hole, at, count, held, rank = card // 4
        cdef double redraw, gain, doubt
        cdef bint may_keep = move is None or move == "keep"
        cdef bint may_show_new = move is None or move == "show-new"
        cdef bint may_swap = move is None or move == "show-hole"
        for hole in range(13):
            states[hole], ends[hole] = state_of(hole, up), state_of(hole, (*up, card))
        held = states[0] // PER_SET
        doubt = self.doubts[SIZE[held]]
        for hole in range(13):
            count = next_steps(states[hole], self.pool, steps)
            redraw = redraw_worth(self.worths, steps, count)
            keeps[hole], rejects[hole] = lean((self.worths[ends[hole]] - redraw) / doubt), 0
            if rejected is not None:
                rejects[hole] = lean((redraw - self.worths[state_of(hole, (*up, rejected))]) / doubt)
                continue
            for at in range(count):
                rejects[hole] += steps[at].chance * lean((redraw - self.worths[steps[at].shown]) / doubt)
        for hole in range(13):
            # After a rejection the player held this rank and `card`, one old and one new, and chose to show `card`.
            gain = self.worths[ends[hole]] - self.worths[state_with(PLUS[held][hole], rank)] if hole != rank else 0
            after[hole] = 0
            if may_keep:
                after[hole] += weights[hole] * keeps[hole]
            if may_show_new:
                after[hole] += weights[hole] * rejects[hole] * lean(gain / doubt)
            if may_swap:
                after[hole] += weights[rank] * rejects[rank] * lean(gain / doubt)
        return after

    def forecast(self, tuple up, chances, pool):
        """The chance of each class of final hand, given that of each rank of hole card and the pool that is left."""
        cdef int[13] left = pool
        cdef double[13] starts = chances
        cdef int[13] states = [state_of(rank, up) for rank in range(13)]
        finals = array("d", bytes(FINAL_CLASSES * sizeof(double)))
        cdef double[::1] by_class = finals
        cdef int hole
        cdef double* flows = <double*>calloc(STATES, sizeof(double))
        if flows == NULL:
            raise MemoryError
        with nogil:
            for hole in range(13):
                flows[states[hole]] = starts[hole]
            self.flow(flows, states[0] // PER_SET, left, &by_class[0])
        free(flows)
        return finals

    cdef void flow(self, double* flows, int first, const int* pool, double* finals) noexcept nogil:
        cdef bint[RANK_SETS] reached
        cdef int held, state, rank
        for held in range(RANK_SETS):
            reached[held] = held == first
        for held in range(first, -1, -1):
            if not reached[held]:
                continue
            for rank in range(13 if SIZE[held] < 4 else 0):
                reached[PLUS[held][rank]] = True
            for state in range(PER_SET * held, PER_SET * (held + 1)):
                if SIZE[held] == 4:
                    finals[FINAL_CLASS[state]] += flows[state]
                elif flows[state]:
                    self.push(flows, state, pool, 1 / self.doubts[SIZE[held]])

    cdef inline void push(self, double* flows, int state, const int* pool, double sureness) noexcept nogil:
        cdef Step[26] steps
        cdef int at, count = next_steps(state, pool, steps)
        cdef double redraw = redraw_worth(self.worths, steps, count), rejected = 0, offered, kept, shown
        for at in range(count):
            offered = flows[state] * steps[at].chance
            kept = offered * lean(sureness * (self.worths[steps[at].shown] - redraw))
            flows[steps[at].shown] += kept
            rejected += offered - kept
        for at in range(count):
            shown = lean(sureness * (self.worths[steps[at].shown] - self.worths[steps[at].hidden]))
            flows[steps[at].shown] += rejected * steps[at].chance * shown
            flows[steps[at].hidden] += rejected * steps[at].chance * (1 - shown)
