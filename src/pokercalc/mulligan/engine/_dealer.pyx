"""Deal rounds from shuffled decks, and count how they end.

Whether a round needs a third or fourth hand is a coin toss, and a branch on it would cost more than the cards do.
So a pit of tables plays in step, and each later hand is dealt down a list of the tables that need it.
"""

from libc.stdint cimport int64_t, uint8_t, uint64_t

from pokercalc._eval cimport strength_count, strength_of
from pokercalc.core._shoe cimport Shoe, deal_at, open_shoe

cdef enum:
    STANDS = 1
    SUITS_MATTER = 2
    TABLES = 128

cdef struct Deal:
    Shoe shoe
    int[4] hands  # strengths, in the order dealt: the player's, the dealer's, then any new hands
    int mulligan
    int redraw

cdef struct Pit:
    Deal[TABLES] tables
    int dealer_stands_on
    const uint8_t* actions
    const uint64_t* exceptions
    Py_ssize_t exception_count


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


cdef inline void deal_hand(Deal* table, int hand, int size) noexcept nogil:
    table.hands[hand] = strength_of(deal_at(&table.shoe, hand * size, size), size)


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
    cdef int at, action, third_count = 0, fourth_count = 0, size = sizeof(Hand)
    for at in range(open_tables):
        table = &pit.tables[at]
        deal_hand(table, 0, size)
        deal_hand(table, 1, size)
        action = pit.actions[table.hands[0]]
        if action & SUITS_MATTER:
            action ^= is_exception(pit, table.shoe.cards, size)
        table.mulligan, table.redraw = not action & STANDS, table.hands[1] < pit.dealer_stands_on
        thirds[third_count] = fourths[fourth_count] = at
        third_count += table.mulligan | table.redraw
        fourth_count += table.mulligan & table.redraw
    for at in range(third_count):
        deal_hand(&pit.tables[thirds[at]], 2, size)
    for at in range(fourth_count):
        deal_hand(&pit.tables[fourths[at]], 3, size)


def count_endings(
    int size,
    int dealer_stands_on,
    const uint8_t[::1] actions not None,
    const uint64_t[::1] exceptions not None,
    const uint8_t[::1] bands not None,
    uint64_t seed,
    uint64_t stream,
    int64_t rounds,
):
    """Return the counts by the band of the player's last hand, then by stand or mulligan, then by lose, tie or win.

    `actions` and `bands` have a byte for each strength. In `actions`, 1 is to stand, and 2 is added if some hands
    do the opposite. `exceptions` are those hands, as bits, in rising order.
    """
    if size not in (3, 5, 7) or not actions.shape[0] == bands.shape[0] == strength_count(size):
        raise ValueError("the tables do not fit the size of a hand")
    cdef int64_t[256 * 6] counts = [0] * (256 * 6)
    cdef const Deal* table
    cdef int at, open_tables, player, dealer
    cdef Pit pit
    pit.dealer_stands_on, pit.actions, pit.exception_count = dealer_stands_on, &actions[0], exceptions.shape[0]
    pit.exceptions = &exceptions[0] if exceptions.shape[0] else NULL
    with nogil:
        for at in range(TABLES):
            open_shoe(&pit.tables[at].shoe, seed, stream * TABLES + at)
        while rounds > 0:
            open_tables = <int>min(rounds, TABLES)
            rounds -= open_tables
            if size == 3:
                play_round(&pit, open_tables, <Three*>NULL)
            elif size == 5:
                play_round(&pit, open_tables, <Five*>NULL)
            else:
                play_round(&pit, open_tables, <Seven*>NULL)
            for at in range(open_tables):
                table = &pit.tables[at]
                player = table.hands[2 * table.mulligan]
                dealer = table.hands[1 + table.redraw * (1 + table.mulligan)]
                counts[6 * bands[player] + 3 * table.mulligan + (player >= dealer) + (player > dealer)] += 1
    return list(counts)[:6 * (max(bands) + 1)]
