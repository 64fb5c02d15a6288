"""Deal rounds from a shuffled deck, and count how they end."""

from libc.stdint cimport int64_t, uint8_t, uint64_t

from pokercalc._eval cimport strength3, strength5, strength7
from pokercalc._shoe cimport Shoe, deal, gather_cards, open_shoe

cdef enum:
    STANDS = 1
    SUITS_MATTER = 2


cdef inline int deal_hand(Shoe* shoe, int size) noexcept nogil:
    if size == 5:
        return strength5(deal(shoe, 5))
    return strength3(deal(shoe, 3)) if size == 3 else strength7(deal(shoe, 7))


cdef bint is_listed(const uint8_t* cards, int size, const uint64_t* hands, Py_ssize_t count) noexcept nogil:
    cdef uint64_t bits = 0
    cdef Py_ssize_t at, low = 0, high = count
    for at in range(size):
        bits |= <uint64_t>1 << cards[at]
    while low < high:
        at = (low + high) // 2
        if hands[at] < bits:
            low = at + 1
        else:
            high = at
    return low < count and hands[low] == bits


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
    """Return the counts by the band of the player's last hand, then by mulligan or stand, then by lose, tie or win.

    `actions` and `bands` have a byte for each strength. In `actions`, 1 is to stand, and 2 is added if some hands
    do the opposite. `exceptions` are those hands, as bits, in rising order.
    """
    if size not in (3, 5, 7) or not actions.shape[0] == bands.shape[0] == (742 if size == 3 else 7463):
        raise ValueError("the tables do not fit the size of a hand")
    cdef int64_t[256][2][3] counts = [[[0] * 3] * 2] * 256
    cdef const uint64_t* listed = &exceptions[0] if exceptions.shape[0] else NULL
    cdef int player, dealer, stands
    cdef int64_t _round
    cdef Shoe shoe
    with nogil:
        open_shoe(&shoe, seed, stream)
        for _round in range(rounds):
            gather_cards(&shoe)
            player = deal_hand(&shoe, size)
            dealer = deal_hand(&shoe, size)
            stands = actions[player] & STANDS
            if actions[player] & SUITS_MATTER:
                stands ^= is_listed(shoe.cards, size, listed, exceptions.shape[0])
            if not stands:
                player = deal_hand(&shoe, size)
            if dealer < dealer_stands_on:
                dealer = deal_hand(&shoe, size)
            counts[bands[player]][stands][(player >= dealer) + (player > dealer)] += 1
    return [count for band in list(counts)[:max(bands) + 1] for action in band for count in action]
