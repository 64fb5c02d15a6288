# A deck that deals at random, for the simulation kernels. The generator is SplitMix64.

cimport cython
from libc.stdint cimport uint8_t, uint64_t

cdef struct Shoe:
    uint64_t state
    uint8_t[52] cards


@cython.overflowcheck(False)
cdef inline uint64_t random_bits(Shoe* shoe) noexcept nogil:
    shoe.state += 0x9E3779B97F4A7C15ULL
    cdef uint64_t bits = shoe.state
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9ULL
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBULL
    return bits ^ (bits >> 31)


@cython.overflowcheck(False)
cdef inline void open_shoe(Shoe* shoe, uint64_t seed, uint64_t stream) noexcept nogil:
    """Streams of one seed start 2**32 draws apart, so they never overlap."""
    cdef int card
    shoe.state = seed
    shoe.state = random_bits(shoe) + (stream << 32) * 0x9E3779B97F4A7C15ULL
    for card in range(52):
        shoe.cards[card] = card


@cython.overflowcheck(False)
cdef inline const uint8_t* deal_at(Shoe* shoe, int first, int count) noexcept nogil:
    """Deal up to seven cards from one random number, after `first` cards. With constant arguments it is quickest.

    The number is a fraction of 58 bits, and each card's choice is its next digit in a mixed radix. That is one
    multiply and shift by the product of the radices, so one rejection removes all bias. The cards are the next
    steps of a Fisher-Yates shuffle, and the caller keeps a round within 52.
    """
    cdef uint64_t one = <uint64_t>1 << 58, ways = 1, fraction
    cdef int at, other
    for at in range(first, first + count):
        ways *= 52 - at
    fraction = random_bits(shoe) >> 6
    while (fraction * ways) & (one - 1) < one % ways:
        fraction = random_bits(shoe) >> 6
    for at in range(first, first + count):
        fraction = (fraction & (one - 1)) * (52 - at)
        other = at + (fraction >> 58)
        shoe.cards[at], shoe.cards[other] = shoe.cards[other], shoe.cards[at]
    return &shoe.cards[first]
