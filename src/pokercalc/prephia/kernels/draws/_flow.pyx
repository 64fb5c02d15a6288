"""Where best play ends: the deals that reach each spot, pushed forward through a solved tree.

A flow counts orders of cards, on the scale of the solver's denominators, so it is a whole number below 2**63.
"""

from libc.stdint cimport int64_t, uint8_t, uint16_t
from libc.string cimport memset

from pokercalc.prephia.kernels._hands cimport FINAL_CLASSES
from pokercalc.prephia.kernels.draws._solver cimport (
    LastRound,
    NextRound,
    Solver,
    keep_scale,
    read_last_round,
    read_next_round,
    sum_redraws,
    sum_redraws_after_one,
)
from pokercalc.prephia.kernels.draws._spots cimport (
    COARSER,
    COARSER_PAIR,
    KINDS,
    MOST_PAIRS,
    PAIR,
    Spot,
    Tree,
    allocate,
    pair_count,
    unseen_count,
)

cdef enum:
    NO_CARD = 26  # A kind that stands for no rejected card.


cdef int64_t* zeros(Tree* tree, int count) except NULL nogil:
    return <int64_t*>memset(allocate(tree, count * sizeof(int64_t)), 0, count * sizeof(int64_t))


cdef int clear_flows(Tree* tree) except -1 nogil:
    cdef int shown
    cdef Spot* spot
    for shown in range(tree.first_shown, 4):
        spot = tree.rounds[shown]
        while spot != NULL:
            spot.flow, spot.flow_after_one, spot.flow_after_two = 0, NULL, NULL
            if spot.worth_after_one != NULL:
                spot.flow_after_one = zeros(tree, KINDS[spot.view])
            spot = spot.next_in_round
    return 0


cdef inline int64_t* flows_after_two(Tree* tree, Spot* spot) except NULL nogil:
    """Made on first use, since best play never reaches many spots."""
    if spot.flow_after_two == NULL:
        spot.flow_after_two = zeros(tree, pair_count(spot.view))
    return spot.flow_after_two


cdef void push_early_round(const Tree* tree, const Spot* spot, const NextRound* ahead) noexcept nogil:
    cdef int64_t[52] redraws
    cdef int64_t flow
    cdef Spot *shown
    cdef Spot *hidden
    cdef int offer, drawn, if_shown, if_hidden, scale = keep_scale(unseen_count(tree, spot), spot.hand.shown)
    sum_redraws(spot, ahead, redraws)
    for offer in range(KINDS[spot.view]):
        flow = spot.flow * ahead.counts[offer]
        if not flow:
            continue
        if scale * ahead.shown[offer].spot.worth >= redraws[offer]:
            ahead.shown[offer].spot.flow += scale * flow
            continue
        for drawn in range(KINDS[spot.view]):
            if ahead.counts[drawn]:
                shown, hidden = ahead.shown[drawn].spot, ahead.hidden[drawn].spot
                if_shown = COARSER[spot.view][ahead.shown[drawn].view][offer]
                if_hidden = COARSER[spot.view][ahead.hidden[drawn].view][offer]
                if shown.worth_after_one[if_shown] >= hidden.worth_after_one[if_hidden]:
                    shown.flow_after_one[if_shown] += flow * (ahead.counts[drawn] - (drawn == offer))
                else:
                    hidden.flow_after_one[if_hidden] += flow * (ahead.counts[drawn] - (drawn == offer))


cdef int push_early_round_after_one(Tree* tree, const Spot* spot, const NextRound* ahead) except -1 nogil:
    cdef double[MOST_PAIRS] redraws
    cdef int64_t[MOST_PAIRS] rejections
    cdef int64_t flow
    cdef Spot *shown
    cdef Spot *hidden
    cdef const uint16_t *if_shown
    cdef const uint16_t *if_hidden
    cdef int rejected, offer, drawn, kind, pair, kinds = KINDS[spot.view]
    cdef int scale = keep_scale(unseen_count(tree, spot) - 1, spot.hand.shown)
    sum_redraws_after_one(spot, ahead, redraws)
    memset(rejections, 0, pair_count(spot.view) * sizeof(int64_t))
    for rejected in range(kinds):
        for offer in range(kinds):
            flow = spot.flow_after_one[rejected] * (ahead.counts[offer] - (offer == rejected))
            if flow:
                shown, kind = ahead.shown[offer].spot, COARSER[spot.view][ahead.shown[offer].view][rejected]
                if scale * shown.worth_after_one[kind] >= redraws[PAIR[rejected][offer]]:
                    shown.flow_after_one[kind] += scale * flow
                else:
                    rejections[PAIR[rejected][offer]] += flow
    for drawn in range(kinds):
        if not ahead.counts[drawn]:
            continue
        shown, hidden = ahead.shown[drawn].spot, ahead.hidden[drawn].spot
        if_shown = COARSER_PAIR[spot.view][ahead.shown[drawn].view]
        if_hidden = COARSER_PAIR[spot.view][ahead.hidden[drawn].view]
        for rejected in range(kinds):
            for offer in range(rejected + 1):
                pair = PAIR[rejected][offer]
                flow = rejections[pair] * (ahead.counts[drawn] - (drawn == rejected) - (drawn == offer))
                if not flow:
                    continue
                if shown.worth_after_two[if_shown[pair]] >= hidden.worth_after_two[if_hidden[pair]]:
                    flows_after_two(tree, shown)[if_shown[pair]] += flow
                else:
                    flows_after_two(tree, hidden)[if_hidden[pair]] += flow
    return 0


cdef struct LastOffers:
    # The flows through one spot's last round, for one number of unseen cards.
    int kinds
    int unseen
    int64_t total  # The sum of the draws before any rejection.
    int[27] counts
    int64_t[27] draws
    int64_t[27] bars
    uint8_t[26] order  # The kinds, by rising bar. The offers rejected are always the first few.
    int[27] below  # The number of cards in the first few kinds.
    int64_t[27] by_cut  # Flows, by how many kinds they reject.
    int64_t redraws  # Flows, times the number of offers that they reject.
    int64_t[27] kept  # Corrections to what those sums imply, for the cards already rejected.
    int64_t[27] drawn


cdef void open_offers(
    LastOffers* offers, const Tree* tree, const LastRound* last, int kinds, int unseen
) noexcept nogil:
    cdef int kind, at
    memset(offers, 0, sizeof(LastOffers))
    offers.kinds, offers.unseen = kinds, unseen
    for kind in range(kinds):
        offers.counts[kind], offers.draws[kind] = last.counts[kind], tree.scores[last.drawn[kind]]
        offers.total += last.counts[kind] * offers.draws[kind]
        offers.bars[kind] = (unseen - 1) * tree.scores[last.kept[kind]] + offers.draws[kind]
        at = kind
        while at and offers.bars[offers.order[at - 1]] > offers.bars[kind]:
            offers.order[at] = offers.order[at - 1]
            at -= 1
        offers.order[at] = kind
    for at in range(kinds):
        offers.below[at + 1] = offers.below[at] + last.counts[offers.order[at]]


cdef inline int add_flow(LastOffers* offers, int64_t flow, int first, int second, int cut) noexcept nogil:
    """Add the flow that has rejected these two kinds. Its cut is near the last one, and is returned for the next."""
    cdef int64_t rest = offers.total - offers.draws[first] - offers.draws[second]
    while cut < offers.kinds and offers.bars[offers.order[cut]] < rest:
        cut += 1
    while cut and offers.bars[offers.order[cut - 1]] >= rest:
        cut -= 1
    cdef int first_bad = first != NO_CARD and offers.bars[first] < rest
    cdef int second_bad = second != NO_CARD and offers.bars[second] < rest
    cdef int rejected = offers.below[cut] - first_bad - second_bad
    offers.by_cut[cut] += flow
    offers.redraws += flow * rejected
    offers.kept[first] -= flow * (1 - first_bad)
    offers.kept[second] -= flow * (1 - second_bad)
    offers.drawn[first] -= flow * (rejected - first_bad)
    offers.drawn[second] -= flow * (rejected - second_bad)
    return cut


cdef void close_offers(const LastOffers* offers, const LastRound* last, int64_t* finals) noexcept nogil:
    cdef int64_t keeping = 0, rejecting = 0
    cdef int at, kind
    for at in range(offers.kinds + 1):
        rejecting += offers.by_cut[at]
    for at in range(offers.kinds):
        kind = offers.order[at]
        keeping += offers.by_cut[at]
        rejecting -= offers.by_cut[at]
        finals[last.kept[kind]] += (offers.unseen - 1) * (offers.counts[kind] * keeping + offers.kept[kind])
        finals[last.drawn[kind]] += offers.counts[kind] * (offers.redraws - rejecting) + offers.drawn[kind]


cdef void push_last_round(const Tree* tree, const Spot* spot, int64_t* finals) noexcept nogil:
    cdef LastRound last
    cdef LastOffers offers
    cdef int first, second, cut = 0, kinds = KINDS[spot.view], unseen = unseen_count(tree, spot)
    read_last_round(tree, spot, &last)
    if spot.flow:
        open_offers(&offers, tree, &last, kinds, unseen)
        add_flow(&offers, spot.flow, NO_CARD, NO_CARD, cut)
        close_offers(&offers, &last, finals)
    if any_flow(spot.flow_after_one, kinds):
        open_offers(&offers, tree, &last, kinds, unseen - 1)
        for first in range(kinds):
            cut = add_flow(&offers, spot.flow_after_one[first], first, NO_CARD, cut)
        close_offers(&offers, &last, finals)
    if spot.flow_after_two != NULL:
        open_offers(&offers, tree, &last, kinds, unseen - 2)
        for first in range(kinds):
            for second in range(first + 1):
                if spot.flow_after_two[PAIR[first][second]]:
                    cut = add_flow(&offers, spot.flow_after_two[PAIR[first][second]], first, second, cut)
        close_offers(&offers, &last, finals)


cdef inline bint any_flow(const int64_t* flows, int count) noexcept nogil:
    cdef int at
    for at in range(count if flows != NULL else 0):
        if flows[at]:
            return True
    return False


cdef int push_flows(Tree* tree, int64_t* finals) except -1 nogil:
    cdef NextRound ahead
    cdef Spot* spot
    cdef int shown
    cdef bint after_one
    for shown in range(tree.first_shown, 4):
        spot = tree.rounds[shown]
        while spot != NULL:
            after_one = any_flow(spot.flow_after_one, KINDS[spot.view])
            if shown == 3:
                push_last_round(tree, spot, finals)
            elif spot.flow or after_one:
                read_next_round(tree, spot, &ahead)
                push_early_round(tree, spot, &ahead)
                if after_one:
                    push_early_round_after_one(tree, spot, &ahead)
            spot = spot.next_in_round
    return 0


def final_counts(Solver solver not None, const uint8_t[::1] weights not None):
    """Start each of the solver's hands this many times, and return how many deals end in each class of hand."""
    cdef int64_t[FINAL_CLASSES] finals
    cdef Py_ssize_t at
    if weights.shape[0] != solver.hand_count or not solver.tree.suits:
        raise ValueError("each hand needs a weight, and the solver must have seen the suits")
    memset(finals, 0, sizeof(finals))
    with nogil:
        clear_flows(&solver.tree)
        for at in range(solver.hand_count):
            solver.spots[at].flow += weights[at]
        push_flows(&solver.tree, finals)
    return [finals[at] for at in range(FINAL_CLASSES)]
