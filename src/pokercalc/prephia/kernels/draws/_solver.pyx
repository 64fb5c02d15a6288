"""The exact worth of a hand under best play, by backward induction over spots.

Method. With three up-cards, the worth of keeping or drawing each card does not depend on earlier rejections, which
only take terms out of a sum. So a spot is solved once for all the cards, up to two, that may have been rejected on the
way to it, and earlier rounds add up those tables. Of equal choices, a card is kept and the new card is turned up.

Precision. With n unseen cards and r rounds to go, a worth is a whole number over n (n - 1) ... (n - 2r + 1). Scores
are at most MOST_SCORE, so the tables of the last two rounds stay below 2**53 and are exact in doubles, which have a
vector maximum on every processor. The round before them is summed in 64-bit integers.

Symmetry. See _spots.pyx.
"""

from cpython.mem cimport PyMem_Free, PyMem_Malloc
from libc.stdint cimport uint8_t, uint16_t, uint64_t

from pokercalc.prephia.kernels._hands cimport FINAL_CLASSES, RANK_SET, WILD, final_class, unless_wild
from pokercalc.prephia.kernels.draws._spots cimport (
    COARSER,
    COARSER_PAIR,
    KIND_OF,
    KINDS,
    MOST_PAIRS,
    PAIR,
    RANKS_ONLY,
    allocate,
    close_tree,
    count_unseen,
    find_spot,
    open_tree,
    pair_count,
    unseen_count,
)

MOST_SCORE = 10**8


cdef inline double larger(double first, double second) noexcept nogil:
    return first if first > second else second


cdef void read_last_round(const Tree* tree, const Spot* spot, LastRound* last) noexcept nogil:
    cdef const uint8_t* cards = &spot.hand.cards[0]
    cdef int rank, kind, hidden, wild = cards[0] >> 2
    cdef const uint16_t* rank_sets = (
        RANK_SET[unless_wild(cards[1], wild)][unless_wild(cards[2], wild)][unless_wild(cards[3], wild)]
    )
    cdef bint suited = spot.view != RANKS_ONLY
    cdef int held = 1 << wild | 1 << (cards[1] >> 2) | 1 << (cards[2] >> 2) | 1 << (cards[3] >> 2)
    cdef int one_wild = final_class(cards, WILD)
    count_unseen(tree, spot, last.counts)
    for rank in range(13):
        hidden = final_class(cards, rank) if held >> rank & 1 else one_wild
        last.kept[rank] = 2 * rank_sets[WILD] + suited if rank == wild else 2 * rank_sets[rank]
        last.kept[13 + rank] = last.kept[rank] | 1
        kind = rank
        while kind < KINDS[spot.view]:
            last.drawn[kind] = hidden if tree.scores[hidden] > tree.scores[last.kept[kind]] else last.kept[kind]
            kind += 13


cdef void add_offers(const int* counts, const double* bars, int kinds, const double* sums, double* worths, int size,
                     double least, double most) noexcept nogil:
    """Add, to each worth, every offer's bar or the sum of the draws, whichever is larger; less that sum once.

    The sums lie between `least` and `most`. Few bars do, and the others are settled for all the sums together.
    """
    cdef double fixed = 0, slope = -1, bar, count
    cdef int kind, at
    for kind in range(kinds):
        bar, count = bars[kind], counts[kind]
        fixed += count * bar * (bar >= most)
        slope += count * (bar <= least and bar < most)
        if least < bar < most and count:
            for at in range(size):
                worths[at] += count * larger(bar, sums[at])
    for at in range(size):
        worths[at] += fixed + slope * sums[at]


cdef int solve_last_round(Tree* tree, Spot* spot) except -1 nogil:
    """An offer is kept if its bar, (n - 1) keep + draw, reaches the sum of the draws of all n unseen cards."""
    cdef LastRound last
    cdef double[26] keeps, draws, bars
    cdef double[351] sums
    cdef double* worths
    cdef double total = 0, worth = 0, least, most, left, rest, bar
    cdef int kind, other, at = 0, kinds = KINDS[spot.view], unseen = unseen_count(tree, spot)
    read_last_round(tree, spot, &last)
    least = most = tree.scores[last.drawn[0]]
    for kind in range(kinds):
        keeps[kind], draws[kind] = tree.scores[last.kept[kind]], tree.scores[last.drawn[kind]]
        total += last.counts[kind] * draws[kind]
        least, most = min(least, draws[kind]), max(most, draws[kind])
    for kind in range(kinds):
        worth += last.counts[kind] * larger((unseen - 1) * keeps[kind], total - draws[kind])
    spot.worth = <int64_t>worth
    if tree.first_shown > 2:
        return 0

    worths = spot.worth_after_one = <double*>allocate(tree, kinds * sizeof(double))
    for kind in range(kinds):
        bars[kind], sums[kind] = (unseen - 2) * keeps[kind] + draws[kind], total - draws[kind]
        worths[kind] = -larger(bars[kind], sums[kind])
    add_offers(last.counts, bars, kinds, sums, worths, kinds, total - most, total - least)
    if tree.first_shown > 1:
        return 0

    worths = spot.worth_after_two = <double*>allocate(tree, pair_count(spot.view) * sizeof(double))
    for kind in range(kinds):
        bars[kind] -= keeps[kind]
    for kind in range(kinds):
        left, bar = total - draws[kind], bars[kind]
        for other in range(kind + 1):
            sums[at + other] = rest = left - draws[other]
            worths[at + other] = -larger(bar, rest) - larger(bars[other], rest)
        at += kind + 1
    add_offers(last.counts, bars, kinds, sums, worths, at, total - 2 * most, total - 2 * least)
    return 0


cdef int read_next_round(Tree* tree, const Spot* spot, NextRound* ahead) except -1 nogil:
    cdef Hand shown = spot.hand, hidden = spot.hand
    cdef uint64_t unseen = tree.pool, kinds_met = 0
    cdef int at, card, kind, place = spot.hand.shown + 1
    for at in range(place):
        unseen &= ~(<uint64_t>1 << spot.hand.cards[at])
    count_unseen(tree, spot, ahead.counts)
    shown.shown = hidden.shown = place
    hidden.cards[place] = spot.hand.cards[0]
    for card in range(52):
        kind = KIND_OF[spot.view][card]
        if unseen >> card & 1 and not kinds_met >> kind & 1:
            kinds_met |= <uint64_t>1 << kind
            shown.cards[place] = hidden.cards[0] = card
            solve(tree, &shown, &ahead.shown[kind])
            solve(tree, &hidden, &ahead.hidden[kind])
    return 0


cdef void sum_redraws(const Spot* spot, const NextRound* ahead, int64_t* redraws) noexcept nogil:
    """The worth of rejecting each kind of offer."""
    cdef int drawn, offer, count, kinds = KINDS[spot.view]
    cdef const double *shown
    cdef const double *hidden
    cdef const uint8_t *if_shown
    cdef const uint8_t *if_hidden
    for offer in range(kinds):
        redraws[offer] = 0
    for drawn in range(kinds):
        count = ahead.counts[drawn]
        if count:
            shown, hidden = ahead.shown[drawn].spot.worth_after_one, ahead.hidden[drawn].spot.worth_after_one
            if_shown = COARSER[spot.view][ahead.shown[drawn].view]
            if_hidden = COARSER[spot.view][ahead.hidden[drawn].view]
            for offer in range(kinds):
                redraws[offer] += count * <int64_t>larger(shown[if_shown[offer]], hidden[if_hidden[offer]])
            redraws[drawn] -= <int64_t>larger(shown[if_shown[drawn]], hidden[if_hidden[drawn]])


cdef void sum_redraws_after_one(const Spot* spot, const NextRound* ahead, double* redraws) noexcept nogil:
    """The worth of rejecting an offer after an earlier rejection, by the pair of their kinds."""
    cdef double[91] by_ranks
    cdef double count
    cdef int drawn, other, pair, pairs = pair_count(spot.view)
    cdef const double *shown
    cdef const double *hidden
    cdef const uint16_t *if_shown
    cdef const uint16_t *if_hidden
    for pair in range(91):
        by_ranks[pair] = 0
    for pair in range(pairs):
        redraws[pair] = 0
    for drawn in range(KINDS[spot.view]):
        count = ahead.counts[drawn]
        if not count:
            continue
        shown, hidden = ahead.shown[drawn].spot.worth_after_two, ahead.hidden[drawn].spot.worth_after_two
        if_shown = COARSER_PAIR[spot.view][ahead.shown[drawn].view]
        if_hidden = COARSER_PAIR[spot.view][ahead.hidden[drawn].view]
        if ahead.shown[drawn].view == RANKS_ONLY and ahead.hidden[drawn].view == RANKS_ONLY:
            for pair in range(91):
                by_ranks[pair] += count * larger(shown[pair], hidden[pair])
        else:
            for pair in range(pairs):
                redraws[pair] += count * larger(shown[if_shown[pair]], hidden[if_hidden[pair]])
        # A rejected card cannot be drawn. Where both are of this kind, it has lost two.
        for other in range(KINDS[spot.view]):
            pair = PAIR[drawn][other]
            redraws[pair] -= larger(shown[if_shown[pair]], hidden[if_hidden[pair]])
        pair = PAIR[drawn][drawn]
        redraws[pair] -= larger(shown[if_shown[pair]], hidden[if_hidden[pair]])
    for pair in range(pairs):
        redraws[pair] += by_ranks[COARSER_PAIR[spot.view][RANKS_ONLY][pair]]


cdef int solve_early_round(Tree* tree, Spot* spot) except -1 nogil:
    cdef NextRound ahead
    cdef int64_t[52] redraws
    cdef double[MOST_PAIRS] redraws_after_one
    cdef double[52] worths
    cdef const double* kept
    cdef const uint8_t* if_kept
    cdef int offer, rejected, kinds = KINDS[spot.view]
    cdef int scale = keep_scale(unseen_count(tree, spot), spot.hand.shown)
    cdef double count, scale_after_one = scale - 1
    read_next_round(tree, spot, &ahead)
    sum_redraws(spot, &ahead, redraws)
    for offer in range(kinds):
        worths[offer] = 0
        if ahead.counts[offer]:
            spot.worth += ahead.counts[offer] * max(scale * ahead.shown[offer].spot.worth, redraws[offer])
    if spot.hand.shown == tree.first_shown:
        return 0

    sum_redraws_after_one(spot, &ahead, redraws_after_one)
    for offer in range(kinds):
        count = ahead.counts[offer]
        if count:
            kept, if_kept = ahead.shown[offer].spot.worth_after_one, COARSER[spot.view][ahead.shown[offer].view]
            for rejected in range(kinds):
                worths[rejected] += count * larger(
                    scale_after_one * kept[if_kept[rejected]], redraws_after_one[PAIR[offer][rejected]]
                )
            worths[offer] -= larger(scale_after_one * kept[if_kept[offer]], redraws_after_one[PAIR[offer][offer]])
    spot.worth_after_one = <double*>allocate(tree, kinds * sizeof(double))
    for rejected in range(kinds):
        spot.worth_after_one[rejected] = worths[rejected]
    return 0


cdef inline int solve(Tree* tree, const Hand* hand, Link* link) except -1 nogil:
    if not find_spot(tree, hand, link):
        return 0
    return solve_last_round(tree, link.spot) if hand.shown == 3 else solve_early_round(tree, link.spot)


cdef class Solver:
    """Solves hands that have the same number of up-cards, one to three, and the same dead cards.

    A hand is its hole card and then its up-cards. `pool` has a bit for each card that is not dead. Without `suits`,
    flushes are overlooked. `worths` holds the numerators.
    """

    def __cinit__(self, const int64_t[::1] scores not None, uint64_t pool, list hands not None, bint suits):
        cdef Py_ssize_t at
        cdef int64_t most = MOST_SCORE
        cdef int shown = len(hands[0]) - 1
        if scores.shape[0] != FINAL_CLASSES or not 1 <= shown <= 3:
            raise ValueError("the solver needs a score for each class of hand, and one to three up-cards")
        for at in range(FINAL_CLASSES):
            if not 0 <= scores[at] <= most:
                raise ValueError("a score is out of range")
        self.scores = scores
        open_tree(&self.tree, &scores[0], pool, shown, suits)
        if self.tree.pool_size - 1 - shown < 2 * (4 - shown):
            raise ValueError("too few cards are left")
        self.read_hands(hands)
        # Later rounds take less time than it would to win the lock back from another thread.
        if shown == 1:
            with nogil:
                self.solve_hands()
        else:
            self.solve_hands()
        self.worths = [self.spots[at].worth for at in range(self.hand_count)]

    cdef int read_hands(self, list hands) except -1:
        cdef Py_ssize_t at
        cdef uint64_t left
        cdef int place, card, shown = self.tree.first_shown
        self.hand_count = len(hands)
        self.hands = <Hand*>PyMem_Malloc(self.hand_count * sizeof(Hand))
        self.spots = <Spot**>PyMem_Malloc(self.hand_count * sizeof(Spot*))
        if self.hands == NULL or self.spots == NULL:
            raise MemoryError
        for at in range(self.hand_count):
            hand, left = hands[at], self.tree.pool
            if len(hand) != 1 + shown:
                raise ValueError("the hands differ in size")
            self.hands[at].shown = shown
            for place in range(1 + shown):
                card = hand[place]
                if not 0 <= card < 52 or not left >> card & 1:
                    raise ValueError("a card is dead, repeated or out of range")
                left ^= <uint64_t>1 << card
                self.hands[at].cards[place] = card
        return 0

    cdef int solve_hands(self) except -1 nogil:
        cdef Py_ssize_t at
        cdef Link link
        for at in range(self.hand_count):
            solve(&self.tree, &self.hands[at], &link)
            self.spots[at] = link.spot
        return 0

    def __dealloc__(self):
        close_tree(&self.tree)
        PyMem_Free(self.hands)
        PyMem_Free(self.spots)
