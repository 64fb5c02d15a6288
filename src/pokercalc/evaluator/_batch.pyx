"""Many hands at a time, each one checked. Vector code takes whole blocks, and portable code whatever is left."""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.stddef cimport ptrdiff_t
from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t

from pokercalc._cards cimport read_cards
from pokercalc._eval cimport (
    CARD_BITS, CARD_KEYS, MOST_CARDS, RANK_SETS, TABLES, TERMS, Table, flush_flags, flush_index, ranks_index,
    strength_of
)

from pokercalc.errors import CardError


cdef extern from "evaluator/_vector.h" nogil:
    ctypedef struct Pair:
        pass
    Pair pair(uint64_t first, uint64_t second)
    uint64_t pair_part(Pair both, int number)
    Pair pair_add(Pair left, Pair right)
    Pair pair_or(Pair left, Pair right)
    Pair pair_xor(Pair left, Pair right)

    ctypedef struct Hands:
        const uint8_t* codes
        ptrdiff_t count, row_step, card_step
        int size, width
    ctypedef struct Lookup:
        const uint16_t* terms
        const uint16_t* strengths
        int first_index
    const char* path_names()
    ptrdiff_t evaluate_blocks(int path, Hands hands, Lookup lookup, uint16_t* out)

ctypedef fused code_t:
    uint8_t
    uint16_t
    uint32_t
    uint64_t

cdef enum:
    PORTABLE = 0
    # The portable path looks for faults after this many hands.
    RUN = 256
    # Hands that cannot be read in place are copied to bytes this many at a time: whole blocks, and 16 to spare.
    PACKED_ROWS = 1040

PATHS = tuple(path_names().decode().split())
SIZES = (3, 5, 6, 7)

cdef Pair[256] KEYS_AND_BITS
cdef int code
for code in range(256):
    KEYS_AND_BITS[code] = pair(CARD_KEYS[code], CARD_BITS[code])


cdef inline bint evaluate_run(const uint8_t* cards, Py_ssize_t hands, int size, uint16_t* out) noexcept nogil:
    """Say whether all the hands were valid. The sum of cards' bits equals their union just if none is repeated."""
    cdef const Table* table = &TABLES[size]
    cdef Pair total, union_, faults = pair(0, 0)
    cdef uint64_t flags
    cdef Py_ssize_t row
    cdef int at
    for row in range(hands):
        total = union_ = KEYS_AND_BITS[cards[0]]
        for at in range(1, size):
            total = pair_add(total, KEYS_AND_BITS[cards[at]])
            union_ = pair_or(union_, KEYS_AND_BITS[cards[at]])
        faults = pair_or(faults, pair_xor(total, union_))
        flags = flush_flags(pair_part(total, 0), size)
        if cython.likely(flags == 0):
            out[row] = table.strengths[ranks_index(table, pair_part(total, 0))]
        elif flags <= 0xFFFFu:
            out[row] = table.strengths[flush_index(flags, pair_part(total, 1))]
        else:
            return False
        cards += size
    return pair_part(faults, 1) == 0


cdef bint evaluate_portably(const uint8_t* cards, Py_ssize_t hands, int size, uint16_t* out) noexcept nogil:
    # A constant size lets the inner loop unroll.
    if size == 3:
        return evaluate_run(cards, hands, 3, out)
    if size == 5:
        return evaluate_run(cards, hands, 5, out)
    if size == 6:
        return evaluate_run(cards, hands, 6, out)
    return evaluate_run(cards, hands, 7, out)


cdef Py_ssize_t evaluate_by_vectors(Hands hands, uint16_t* out, int path) noexcept nogil:
    if path == PORTABLE:
        return 0
    return evaluate_blocks(path, hands, Lookup(&TERMS[0][0], &TABLES[hands.size].strengths[0], RANK_SETS), out)


cdef Py_ssize_t evaluate_bytes(
    const uint8_t* cards, Py_ssize_t hands, int size, uint16_t* out, int path
) noexcept nogil:
    cdef Py_ssize_t done = evaluate_by_vectors(Hands(cards, hands, size, 1, size, 1), out, path), run = RUN
    # Halving the run closes in on the first bad hand.
    while done < hands and run:
        run = min(run, hands - done)
        if evaluate_portably(cards + done * size, run, size, out + done):
            done += run
        else:
            run //= 2
    return done


cdef inline uint8_t narrow(code_t code) noexcept nogil:
    return <uint8_t>code if <uint8_t>code == code else 255


cdef void pack(const code_t[:, :] cards, Py_ssize_t first, Py_ssize_t count, uint8_t* packed) noexcept nogil:
    """Copy rows to contiguous bytes. A code that is too large for a byte stays too large for a card."""
    cdef Py_ssize_t row, at, size = cards.shape[1]
    cdef const code_t* codes = &cards[first, 0]
    cdef code_t every = 0
    if cards.strides[1] == sizeof(code_t) and cards.strides[0] == size * cards.strides[1]:
        # Compilers vectorise this loop.
        for at in range(count * size):
            packed[at] = <uint8_t>codes[at]
            every |= codes[at]
        if <uint8_t>every == every:
            return
    for at in range(size):
        for row in range(count):
            packed[row * size + at] = narrow(cards[first + row, at])


def evaluate_array(const code_t[:, :] cards not None, uint16_t[::1] out not None, int path):
    """Evaluate rows until one is bad, and return how many were good. Signed codes come viewed as unsigned."""
    cdef Py_ssize_t hands = cards.shape[0], done = 0, count, good
    cdef uint8_t[PACKED_ROWS * MOST_CARDS] packed
    if cards.shape[1] not in SIZES or out.shape[0] != hands or not PORTABLE <= path < len(PATHS):
        raise ValueError("the shapes or the path are wrong")
    if not hands:
        return 0
    cdef int size = <int>cards.shape[1], width = sizeof(code_t)
    cdef Hands whole = Hands(<const uint8_t*>&cards[0, 0], hands, cards.strides[0], cards.strides[1], size, width)
    cdef bint in_rows = whole.card_step == width and whole.row_step == size * width
    cdef bint in_columns = whole.row_step == width
    with nogil:
        if in_rows and width == 1:
            done = evaluate_bytes(whole.codes, hands, size, &out[0], path)
        elif in_rows or in_columns:
            done = evaluate_by_vectors(whole, &out[0], path)
        while done < hands:
            count = min(hands - done, <Py_ssize_t>PACKED_ROWS)
            pack(cards, done, count, packed)
            good = evaluate_bytes(packed, count, size, &out[done], path)
            done += good
            if good < count:
                break
    return done


def evaluate_objects(list hands not None, uint16_t[:] out not None):
    """Evaluate hands of one size, each written in any way that `strength` takes."""
    cdef uint8_t[52] codes
    cdef Py_ssize_t row = 0
    cdef int count, size = 0
    try:
        for hand in hands:
            if row == out.shape[0]:
                break
            count = read_cards(hand, codes)
            if row == 0:
                size = count
                if size not in SIZES:
                    raise CardError(f"a hand has 3, 5, 6 or 7 cards, not {count}")
            if count != size:
                raise CardError(f"it has {count} cards, but row 0 has {size}")
            out[row] = strength_of(codes, size)
            row += 1
            if row % 65536 == 0:
                PyErr_CheckSignals()
    except CardError as error:
        raise CardError(f"row {row}: {error}") from None
