"""The best high and low of every class of final hand, found by trying each set of ranks for its wild cards.

A low needs no suits: the hole card is always wild, so it can always break a flush.
"""

from libc.stdint cimport uint8_t

from pokercalc._eval cimport FIVE_CARD_STRENGTHS, strength5

cdef enum:
    WORST_LOW = 0x800000

cdef struct Search:
    bint low
    bint suited
    bint ace_low
    bint straights
    int naturals
    int best
    uint8_t[5] ranks
    uint8_t[5] best_ranks

cdef uint8_t[RANK_SETS][4] RANKS_OF_SET


cdef void number_rank_sets() noexcept:
    """Sorted sets are numbered in order. Any other order takes the number of one that is a swap nearer to sorted."""
    cdef int a, b, c, d, count = 0
    for a in range(14):
        for b in range(14):
            for c in range(14):
                for d in range(14):
                    if a > b:
                        RANK_SET[a][b][c][d] = RANK_SET[b][a][c][d]
                    elif b > c:
                        RANK_SET[a][b][c][d] = RANK_SET[a][c][b][d]
                    elif c > d:
                        RANK_SET[a][b][c][d] = RANK_SET[a][b][d][c]
                    else:
                        RANK_SET[a][b][c][d] = count
                        RANKS_OF_SET[count][:] = [a, b, c, d]
                        count += 1


number_rank_sets()


cdef int high_strength(const Search* search) noexcept nogil:
    """Five of a kind continues the evaluator's scale above the royal flush."""
    cdef uint8_t[5] cards
    cdef uint8_t[13] copies = [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]
    cdef int at, rank
    for at in range(5):
        rank = search.ranks[at]
        if copies[rank] == 4:
            return FIVE_CARD_STRENGTHS + rank
        cards[at] = 4 * rank + copies[rank]
        copies[rank] += 1
    if not search.suited and copies[search.ranks[0]] == 1:
        cards[0] += 1
    return strength5(cards)


cdef int low_strength(const Search* search) noexcept nogil:
    """Larger is better. It is WORST_LOW less six hexadecimal digits: the kind of hand, then ranks by importance."""
    cdef int[5] held = [0, 0, 0, 0, 0]  # Bit r of held[k]: more than k cards have rank r.
    cdef int at, copies, rank, digits = 0, kind
    for at in range(5):
        rank = (search.ranks[at] + search.ace_low) % 13
        copies = 0
        while held[copies] >> rank & 1:
            copies += 1
        held[copies] |= 1 << rank
    if held[4]:
        return 0
    if held[3]:
        kind = 6
    elif held[2]:
        kind = 3 if held[1] == held[2] else 5
    elif held[1]:
        kind = 2 if held[1] & (held[1] - 1) else 1
    else:
        kind = 4 if search.straights and held[0] == 31 * (held[0] & -held[0]) else 0
    if WORST_LOW - (kind << 20) < search.best:
        return 0
    for copies in range(3, -1, -1):
        for rank in range(12, -1, -1):
            if (held[copies] & ~held[copies + 1]) >> rank & 1:
                digits = 16 * digits + rank
    return WORST_LOW - (kind << 20) - digits


cdef void try_wilds(Search* search, int at, int least) noexcept nogil:
    cdef int rank, strength
    if at < 5:
        for rank in range(least, 13):
            search.ranks[at] = rank
            try_wilds(search, at + 1, rank)
        return
    strength = low_strength(search) if search.low else high_strength(search)
    if strength > search.best:
        search.best, search.best_ranks = strength, search.ranks


cdef tuple best_hands(bint low, bint ace_low, bint straights):
    cdef Search search
    cdef int hand, at
    cdef bint paired
    cdef list strengths = []
    cdef uint8_t[FINAL_CLASSES][5] ranks
    search.low, search.ace_low, search.straights = low, ace_low, straights
    for hand in range(FINAL_CLASSES):
        search.suited, search.naturals, paired = hand & 1, 0, False
        for at in range(4):
            search.ranks[at] = RANKS_OF_SET[hand >> 1][at]
            if search.ranks[at] != WILD:
                search.naturals += 1
                paired |= at > 0 and search.ranks[at] == search.ranks[at - 1]
        # Where a shared suit changes nothing, the search of the class before stands.
        if not (search.suited and (low or paired)):
            search.best = 0
            try_wilds(&search, search.naturals, 0)
        strengths.append(search.best)
        ranks[hand] = search.best_ranks
    return tuple(strengths), (<char*>ranks)[:sizeof(ranks)]


def best_highs():
    """Return each class's strength, and five ranks a class: the natural cards' and then the wild cards'."""
    return best_hands(False, False, True)


def best_lows(bint ace_low, bint straights):
    """As `best_highs`, for a low in which the ace is the lowest or highest card and straights count or not."""
    return best_hands(True, ace_low, straights)


def deal_counts():
    """Return how many deals of a hole card and four up-cards fall in each class."""
    cdef int ranks, at, rank, copies, wilds, different, ways, suited
    cdef list counts = []
    for ranks in range(RANK_SETS):
        ways, copies, wilds, different = 1, 0, 0, 0
        for at in range(4):
            rank = RANKS_OF_SET[ranks][at]
            if rank == WILD:
                wilds += 1
            else:
                copies = copies + 1 if at and rank == RANKS_OF_SET[ranks][at - 1] else 1
                different += copies == 1
                ways = ways * (5 - copies) // copies
        suited = 4 if 0 < different == 4 - wilds else 0
        holes = 4 * (13 - different) * (1, 3, 3, 1, 0)[wilds]
        counts += [(ways - suited) * holes, suited * holes]
    return counts


def class_of(int wild, up):
    """Return the class of four up-cards when this rank is wild."""
    cdef uint8_t[4] cards = up
    if not 0 <= wild < 13 or max(cards[0], cards[1], cards[2], cards[3]) >= 52:
        raise ValueError("a rank or a card is out of range")
    return final_class(cards, wild)
