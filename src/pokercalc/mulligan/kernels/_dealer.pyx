"""Deal rounds from shuffled decks, and count how they end.

Whether a round needs a third or fourth hand is a coin toss, and a branch on it would cost more than the cards do.
So a pit of tables plays in step, and each later hand is dealt down a list of the tables that need it.
"""

from libc.stdint cimport int64_t, uint8_t, uint64_t

from pokercalc._eval cimport strength_count, strength_of
from pokercalc.core._shoe cimport Shoe, deal_at, open_shoe

from array import array

cdef enum:
    STANDS = 1
    SUITS_MATTER = 2
    TABLES = 128
    MOST_SEATS = 7
    ENDINGS = 6  # of a band: stand or mulligan, then lose, tie or win

cdef struct Deal:
    Shoe shoe
    int[4] hands  # strengths, in the order dealt: the player's, the dealer's, then any new hands
    int mulligan
    int redraw

cdef struct Pit:
    Deal[TABLES] tables
    int size, dead, dealer_stands_on
    const uint8_t* actions
    const uint8_t* bands
    const uint64_t* exceptions
    Py_ssize_t exception_count


cdef Py_ssize_t open_pit(Pit* pit, setup, int hands, uint64_t seed, uint64_t stream) except -1:
    """Check a `dealing.Setup`, which must outlive the pit, and return how many ways one seat's round can end."""
    cdef const uint8_t[::1] actions = setup.actions, bands = setup.bands
    cdef const uint64_t[::1] exceptions = setup.exceptions
    cdef uint64_t dead = setup.dead
    cdef uint8_t* cards
    cdef int at, card
    pit.size, pit.dealer_stands_on = setup.cards, setup.dealer_stands_on
    if pit.size not in (3, 5, 7) or not actions.shape[0] == bands.shape[0] == strength_count(pit.size):
        raise ValueError("the tables do not fit the size of a hand")
    pit.actions, pit.bands, pit.exception_count = &actions[0], &bands[0], exceptions.shape[0]
    pit.exceptions = &exceptions[0] if exceptions.shape[0] else NULL
    for at in range(TABLES):
        open_shoe(&pit.tables[at].shoe, seed, stream * TABLES + at)
        # Dead cards go to the top, where no deal reaches them.
        cards, pit.dead = pit.tables[at].shoe.cards, 0
        for card in range(52):
            if dead >> card & 1:
                cards[card], cards[pit.dead] = cards[pit.dead], cards[card]
                pit.dead += 1
    if pit.dead + hands * pit.size > 52:
        raise ValueError("the deck is too short for a round")
    return ENDINGS * (max(setup.bands) + 1)


cdef bint is_exception(const Pit* pit, const uint8_t* cards, int size) noexcept nogil:
    cdef uint64_t bits = 0
    cdef Py_ssize_t at, low = 0, high = pit.exception_count
    for at in range(size):
        bits |= <uint64_t>1 << cards[at]
    while low < high:
        at = (low + high) // 2
        if pit.exceptions[at] < bits:
            low = at + 1
        else:
            high = at
    return low < pit.exception_count and pit.exceptions[low] == bits


cdef inline int deal_hand(Shoe* shoe, int dead, int hand, int size) noexcept nogil:
    if dead:
        return strength_of(deal_at(shoe, dead + hand * size, size), size)
    # From a place that the compiler knows, the deal needs no division.
    return strength_of(deal_at(shoe, hand * size, size), size)


cdef inline bint takes_mulligan(const Pit* pit, int strength, const uint8_t* cards, int size) noexcept nogil:
    cdef int action = pit.actions[strength]
    if action & SUITS_MATTER:
        action ^= is_exception(pit, cards, size)
    return not action & STANDS


cdef inline int ending(const Pit* pit, int player, int mulligan, int dealer) noexcept nogil:
    return ENDINGS * pit.bands[player] + 3 * mulligan + (player >= dealer) + (player > dealer)


# One copy of the round for each size of hand, so that the compiler can unroll it.
ctypedef struct Three:
    uint8_t[3] cards
ctypedef struct Five:
    uint8_t[5] cards
ctypedef struct Seven:
    uint8_t[7] cards
ctypedef fused Hand:
    Three
    Five
    Seven


cdef void play_round(Pit* pit, int open_tables, Hand* _kind) noexcept nogil:
    cdef Deal* table
    cdef int[TABLES] thirds, fourths
    cdef int at, third_count = 0, fourth_count = 0, size = sizeof(Hand), dead = pit.dead
    for at in range(open_tables):
        table = &pit.tables[at]
        table.hands[0] = deal_hand(&table.shoe, dead, 0, size)
        table.hands[1] = deal_hand(&table.shoe, dead, 1, size)
        table.mulligan = takes_mulligan(pit, table.hands[0], table.shoe.cards + dead, size)
        table.redraw = table.hands[1] < pit.dealer_stands_on
        thirds[third_count] = fourths[fourth_count] = at
        third_count += table.mulligan | table.redraw
        fourth_count += table.mulligan & table.redraw
    for at in range(third_count):
        table = &pit.tables[thirds[at]]
        table.hands[2] = deal_hand(&table.shoe, dead, 2, size)
    for at in range(fourth_count):
        table = &pit.tables[fourths[at]]
        table.hands[3] = deal_hand(&table.shoe, dead, 3, size)


def count_endings(setup, uint64_t seed, uint64_t stream, int64_t rounds):
    """Return the counts by the band of the player's last hand, then by stand or mulligan, then by lose, tie or win."""
    cdef Pit pit
    cdef int64_t[::1] counts = array("q", [0]) * open_pit(&pit, setup, 4, seed, stream)
    cdef const Deal* table
    cdef int at, open_tables, player, dealer
    with nogil:
        while rounds > 0:
            open_tables = <int>min(rounds, TABLES)
            rounds -= open_tables
            if pit.size == 3:
                play_round(&pit, open_tables, <Three*>NULL)
            elif pit.size == 5:
                play_round(&pit, open_tables, <Five*>NULL)
            else:
                play_round(&pit, open_tables, <Seven*>NULL)
            for at in range(open_tables):
                table = &pit.tables[at]
                player = table.hands[2 * table.mulligan]
                dealer = table.hands[1 + table.redraw * (1 + table.mulligan)]
                counts[ending(&pit, player, table.mulligan, dealer)] += 1
    return counts.base


cdef void deal_seats(Pit* pit, int seats, int* endings) noexcept nogil:
    """Deal one round to seats that share the dealer, and write how it ends for each."""
    cdef Shoe* shoe = &pit.tables[0].shoe
    cdef int seat, player, mulligan, dealt = 1, dealer = deal_hand(shoe, pit.dead, 0, pit.size)
    if dealer < pit.dealer_stands_on:
        dealer, dealt = deal_hand(shoe, pit.dead, 1, pit.size), 2
    for seat in range(seats):
        player = deal_hand(shoe, pit.dead, dealt, pit.size)
        mulligan = takes_mulligan(pit, player, shoe.cards + pit.dead + dealt * pit.size, pit.size)
        if mulligan:
            player = deal_hand(shoe, pit.dead, dealt + 1, pit.size)
        dealt += 1 + mulligan
        endings[seat] = ending(pit, player, mulligan, dealer)


def count_pairs(setup, uint64_t seed, uint64_t stream, int64_t rounds):
    """Deal to two seats, and return the counts by the first seat's ending, then by the second's."""
    cdef Pit pit
    cdef Py_ssize_t endings = open_pit(&pit, setup, 6, seed, stream)
    cdef int64_t[::1] counts = array("q", [0]) * (endings * endings)
    cdef int[2] ended
    with nogil:
        for _ in range(rounds):
            deal_seats(&pit, 2, ended)
            counts[ended[0] * endings + ended[1]] += 1
    return counts.base


def count_marked_seats(setup, const uint8_t[::1] marks not None, int seats, uint64_t seed, uint64_t stream,
                       int64_t rounds):
    """Return the counts of rounds by how many seats have an ending with a mark."""
    cdef Pit pit
    if not 0 < seats <= MOST_SEATS or open_pit(&pit, setup, 2 + 2 * seats, seed, stream) != marks.shape[0]:
        raise ValueError("the seats or the marks do not fit the game")
    cdef int64_t[::1] counts = array("q", [0]) * (seats + 1)
    cdef int[MOST_SEATS] ended
    cdef int seat, marked
    with nogil:
        for _ in range(rounds):
            deal_seats(&pit, seats, ended)
            marked = 0
            for seat in range(seats):
                marked += marks[ended[seat]] != 0
            counts[marked] += 1
    return counts.base


def sum_gains(setup, const double[::1] nets not None, uint64_t seed, uint64_t stream, int64_t rounds):
    """Play seven cards both ways, unless the actions stand. `nets` has the result of each ending.

    Return, by the first hand's strength, the sums of what the mulligan gains and of its square.
    """
    cdef Pit pit
    if open_pit(&pit, setup, 4, seed, stream) != nets.shape[0] or pit.size != 7:
        raise ValueError("the results do not fit the game")
    cdef double[::1] sums = array("d", [0]) * strength_count(7), squares = array("d", [0]) * strength_count(7)
    cdef Shoe* shoe = &pit.tables[0].shoe
    cdef int first, second, dealer
    cdef double gain
    with nogil:
        for _ in range(rounds):
            first = deal_hand(shoe, pit.dead, 0, 7)
            if pit.actions[first] & STANDS:
                continue
            second, dealer = deal_hand(shoe, pit.dead, 1, 7), deal_hand(shoe, pit.dead, 2, 7)
            if dealer < pit.dealer_stands_on:
                dealer = deal_hand(shoe, pit.dead, 3, 7)
            gain = nets[ending(&pit, second, 1, dealer)] - nets[ending(&pit, first, 0, dealer)]
            sums[first] += gain
            squares[first] += gain * gain
    return sums.base, squares.base
