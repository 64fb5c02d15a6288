"""The lookup-table evaluator: its tables, built from the rules at import, and the call for one hand.

Three- and five-card hands are numbered from the weakest up, one category at a time. A larger hand is worth the most
that it can be after dropping one card. _eval.pxd defines where a hand's strength is kept.
"""

cimport cython
from libc.stdint cimport uint8_t, uint16_t, uint64_t
from libc.string cimport memcpy

from pokercalc._cards cimport read_cards

from pokercalc.errors import CardError

cdef enum:
    MIDDLE_RANK = 6
    ACE = 12

# How many hands have each strength, by size of hand. Only 3 and 5 are filled.
cdef uint16_t[6][FIVE_CARD_STRENGTHS] HAND_COUNTS
cdef int[6] TOP_STRENGTH
cdef int[5] SUIT_CHOICES = [1, 4, 6, 4, 1]


cdef inline uint64_t rank_key(int rank) noexcept:
    return CARD_KEYS[4 * rank] & 0xFFFFFFFFu


cdef void fill_keys() noexcept:
    cdef int code, rank, suit, place
    cdef uint64_t key = 0
    for code in range(52, 256):
        CARD_KEYS[code] = <uint64_t>1 << 48
    for rank in range(13):
        if rank == MIDDLE_RANK:
            key = 0
        elif rank == 0 or rank == MIDDLE_RANK + 1:
            key = 1 << 16 if rank else 1
        else:
            key *= 5
        for suit in range(4):
            CARD_KEYS[4 * rank + suit] = key | <uint64_t>1 << (32 + 4 * suit)
            CARD_BITS[4 * rank + suit] = <uint64_t>1 << (16 * suit + rank)
        TERMS[0][rank] = rank
        for place in range(1, MOST_CARDS):
            TERMS[place][rank] = TERMS[place - 1][rank] * (rank + place) // (place + 1)


cdef void fill_shares(uint16_t* shares, int size, int rank, int place, uint64_t key, int share) noexcept:
    """Walk from the deuce or the ace to the middle rank, giving each rank none to four of the outermost places."""
    cdef int _copies, step = 1 if rank < MIDDLE_RANK else -1
    if rank == MIDDLE_RANK:
        shares[key] = share
        return
    for _copies in range(5):
        fill_shares(shares, size, rank + step, place, key, share)
        if not 0 <= place < size:
            break
        key += rank_key(rank) >> (0 if step == 1 else 16)
        share += TERMS[place][rank] - TERMS[place][MIDDLE_RANK]
        place += step


cdef void fill_index(int size) noexcept:
    """The shares say how far each half moves the index from that of a hand of middle cards alone."""
    cdef int place, middle = RANK_SETS
    for place in range(size):
        middle += TERMS[place][MIDDLE_RANK]
    fill_shares(TABLES[size].low_share, size, 0, 0, 0, middle)
    fill_shares(TABLES[size].high_share, size, ACE, size - 1, 0, 0)


cdef inline int first_set(int count) noexcept:
    return (1 << count) - 1


cdef inline int next_set(int ranks) noexcept:
    """The next larger set of as many ranks (Gosper's hack). Sets compare as numbers just as they do in poker."""
    if ranks == 0:
        return RANK_SETS
    cdef int lowest = ranks & -ranks, raised = ranks + lowest
    return raised | ((ranks ^ raised) >> 2) // lowest


cdef uint64_t set_key(int ranks) noexcept:
    cdef uint64_t key = 0
    cdef int rank
    for rank in range(13):
        key += (ranks >> rank & 1) * rank_key(rank)
    return key


cdef void add_strength(int size, int index, int hands) noexcept:
    TOP_STRENGTH[size] += 1
    TABLES[size].strengths[index] = TOP_STRENGTH[size]
    HAND_COUNTS[size][TOP_STRENGTH[size]] = hands


cdef void add_unpaired(int size, int ranks, bint suited) noexcept:
    if suited:
        add_strength(size, ranks, 4)
    else:
        add_strength(size, ranks_index(&TABLES[size], set_key(ranks)), (1 << 2 * size) - 4)


cdef inline int wheel(int size) noexcept:
    return 1 << ACE | first_set(size - 1)


cdef void add_straights(int size, bint suited) noexcept:
    cdef int lowest
    add_unpaired(size, wheel(size), suited)
    for lowest in range(14 - size):
        add_unpaired(size, first_set(size) << lowest, suited)


cdef void add_high_cards(int size, bint suited) noexcept:
    cdef int ranks = first_set(size)
    while ranks < RANK_SETS:
        if ranks != wheel(size) and ranks != first_set(size) * (ranks & -ranks):
            add_unpaired(size, ranks, suited)
        ranks = next_set(ranks)


cdef void add_groups(int size, int groups, int copies, int kicker_copies=1) noexcept:
    """Add the hands with `groups` ranks held `copies` times each, and kickers for the rest."""
    cdef int kicker_count = (size - groups * copies) // kicker_copies
    cdef int at, kickers, ranks = first_set(groups), hands = 1
    cdef uint64_t key
    for at in range(groups + kicker_count):
        hands *= SUIT_CHOICES[copies if at < groups else kicker_copies]
    while ranks < RANK_SETS:
        key = copies * set_key(ranks)
        kickers = first_set(kicker_count)
        while kickers < RANK_SETS:
            if not ranks & kickers:
                add_strength(size, ranks_index(&TABLES[size], key + kicker_copies * set_key(kickers)), hands)
            kickers = next_set(kickers)
        ranks = next_set(ranks)


cdef void rank_three_cards() noexcept:
    add_high_cards(3, suited=False)
    add_groups(3, groups=1, copies=2)
    add_high_cards(3, suited=True)
    add_straights(3, suited=False)
    add_groups(3, groups=1, copies=3)
    add_straights(3, suited=True)


cdef void rank_five_cards() noexcept:
    add_high_cards(5, suited=False)
    add_groups(5, groups=1, copies=2)
    add_groups(5, groups=2, copies=2)
    add_groups(5, groups=1, copies=3)
    add_straights(5, suited=False)
    add_high_cards(5, suited=True)
    add_groups(5, groups=1, copies=3, kicker_copies=2)
    add_groups(5, groups=1, copies=4)
    add_straights(5, suited=True)


cdef void extend_ranks(int size, int rank, int missing, uint64_t key, int quads) noexcept:
    """Finish a hand of size - 1 cards in every way from `rank` up, and offer its strength to each larger hand."""
    cdef uint16_t* larger
    cdef uint16_t value
    cdef int copies
    if missing == 0:
        value = TABLES[size - 1].strengths[ranks_index(&TABLES[size - 1], key)]
        for rank in range(13):
            if not quads >> rank & 1:
                larger = &TABLES[size].strengths[ranks_index(&TABLES[size], key + rank_key(rank))]
                larger[0] = max(larger[0], value)
    elif rank <= ACE:
        for copies in range(min(missing, 4) + 1):
            extend_ranks(size, rank + 1, missing - copies, key + copies * rank_key(rank), quads | (copies == 4) << rank)


cdef void extend_flushes(int size) noexcept:
    """Seven cards cannot hold both a flush and a full house or quads, so the other suits never matter."""
    cdef uint16_t* flushes = TABLES[size].strengths
    cdef int rank, ranks = first_set(size)
    memcpy(flushes, TABLES[size - 1].strengths, RANK_SETS * sizeof(uint16_t))
    while ranks < RANK_SETS:
        for rank in range(13):
            flushes[ranks] = max(flushes[ranks], flushes[ranks & ~(1 << rank)])
        ranks = next_set(ranks)


cdef void build_tables() noexcept:
    cdef int size
    fill_keys()
    for size in (3, 5, 6, 7):
        fill_index(size)
    rank_three_cards()
    rank_five_cards()
    for size in (6, 7):
        extend_ranks(size, 0, size - 1, 0, 0)
        extend_flushes(size)


# A module that is imported afresh keeps its C data.
if not TOP_STRENGTH[5]:
    build_tables()

# Making an int would be a large part of a call.
cdef tuple STRENGTH_OBJECTS = tuple(range(TOP_STRENGTH[5] + 1))


# A plain builtin of one argument is the kind of function that the interpreter calls fastest.
@cython.binding(False)
@cython.always_allow_keywords(False)
def strength(cards, /):
    """strength(cards, /)\n--\n
    Return the strength of the best hand in 5, 6 or 7 cards, from 1 to 7462; larger is better.

    Three cards have a scale of their own, from 1 to 741. Cards are text such as "AsKd 10h", or card codes.
    """
    cdef uint8_t[52] codes
    cdef int count = read_cards(cards, codes)
    if count == 5:
        return STRENGTH_OBJECTS[strength5(codes)]
    if count == 7:
        return STRENGTH_OBJECTS[strength7(codes)]
    if count == 3 or count == 6:
        return STRENGTH_OBJECTS[strength_of(codes, count)]
    raise CardError(f"a hand has 3, 5, 6 or 7 cards, not {count}")


def count_hands(size):
    """Return a list of how many hands of three or five cards have each strength."""
    if size not in (3, 5):
        raise CardError(f"hands are counted for 3 or 5 cards, not {size!r}")
    cdef int value, cards = size
    return [HAND_COUNTS[cards][value] for value in range(TOP_STRENGTH[cards] + 1)]
