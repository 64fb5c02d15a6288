/* The vector evaluator, which computes the index of _eval.pxd. It is included once for each path, which PATH names.

   A block of hands is loaded so that a register holds one card of each, and sorted by a min/max network. A repeat is
   then a zero gap between neighbours, and a bad code a last card above 51. Byte shuffles look up the terms.

   The including file supplies the operations. Those whose names do not say all:
     QUARTER            shifts each byte right by two, and may leave anything in its top two bits
     SHUFFLE            looks up bytes below 16 in a table
     SHUFFLE_BY_SUIT    looks up cards in a table that repeats after four entries
     FIRST_WORDS        joins low and high bytes into words, for half of the hands; SECOND_WORDS for the rest
     NARROW_16 to _64   join two registers of codes into one of half the width, in which a bad code stays bad
     IN_LANES           puts a column in the order that `transpose` gives, which IN_ORDER undoes for the words */

#ifndef BLOCK
#define BLOCK ((int)sizeof(Vector))

/* The shortest sorting networks, by size of hand. A comparison is written as the two places that it orders. */
static const uint8_t NETWORKS[8][16] = {
    {0}, {0}, {0},
    {0x02, 0x01, 0x12},
    {0},
    {0x03, 0x14, 0x02, 0x13, 0x01, 0x24, 0x12, 0x34, 0x23},
    {0x05, 0x13, 0x24, 0x12, 0x34, 0x03, 0x25, 0x01, 0x23, 0x45, 0x12, 0x34},
    {0x06, 0x23, 0x45, 0x02, 0x14, 0x36, 0x01, 0x25, 0x34, 0x12, 0x46, 0x23, 0x45, 0x12, 0x34, 0x56},
};

/* A suit's two bits, each in its own half of the byte. */
static const uint8_t SUIT_BITS[16] = {0, 1, 16, 17, 0, 1, 16, 17, 0, 1, 16, 17, 0, 1, 16, 17};
/* Ranks count down from 15 here, which frees 0 to stand for a card of another suit. */
static const uint8_t LOW_RANK_BIT[16] = {0, 0, 0, 0, 0, 0, 0, 0, 128, 64, 32, 16, 8, 4, 2, 1};
static const uint8_t HIGH_RANK_BIT[16] = {0, 0, 0, 16, 8, 4, 2, 1};
/* By the number of suited cards. */
static const uint8_t FEWER_THAN_THREE[16] = {255, 255, 255}, FEWER_THAN_FIVE[16] = {255, 255, 255, 255, 255};

/* By place, then low or high byte, then rank. */
typedef struct { uint8_t bytes[7][2][16]; } Terms;

enum Layout { BYTE_ROWS, WIDE_ROWS, COLUMNS };
#endif

/* A block of consecutive codes, as bytes. */
static INLINE TARGET Vector PATH(load_codes)(const uint8_t *codes, int width) {
#define PART(number) LOAD(codes + (number) * BLOCK)
    UNROLLED for (int at = 0; at < width * BLOCK; at += 64) PREFETCH(codes, 2048 + at);
    if (width == 1) return PART(0);
    if (width == 2) return NARROW_16(PART(0), PART(1));
    if (width == 4) return NARROW_16(NARROW_32(PART(0), PART(1)), NARROW_32(PART(2), PART(3)));
    Vector first = NARROW_32(NARROW_64(PART(0), PART(1)), NARROW_64(PART(2), PART(3)));
    return NARROW_16(first, NARROW_32(NARROW_64(PART(4), PART(5)), NARROW_64(PART(6), PART(7))));
#undef PART
}

/* Put each card of a block of hands in its own register. `narrowed` is room for the block's rows as bytes. */
static INLINE TARGET void PATH(load)(const uint8_t *codes, Hands hands, enum Layout layout, uint8_t *narrowed,
                                     Vector card[8]) {
    if (layout == COLUMNS) {
        UNROLLED for (int at = 0; at < hands.size; at++)
            card[at] = IN_LANES(PATH(load_codes)(codes + at * hands.card_step, hands.width));
    } else if (layout == WIDE_ROWS) {
        for (int at = 0; at < hands.size * BLOCK; at += BLOCK)
            STORE(narrowed + at, PATH(load_codes)(codes + at * hands.width, hands.width));
        PATH(transpose)(narrowed, hands.size, card);
    } else {
        UNROLLED for (int at = 0; at < hands.size * BLOCK; at += 64) PREFETCH(codes, 2048 + at);
        PATH(transpose)(codes, hands.size, card);
    }
}

/* Sort each hand, and say whether all are valid. */
static INLINE TARGET int PATH(sort)(Vector card[8], int size) {
    UNROLLED for (int step = 0; step < 16; step++) {
        int left = NETWORKS[size][step] >> 4, right = NETWORKS[size][step] & 15;
        if (left == right) continue;
        Vector lower = LOWER(card[left], card[right]);
        card[right] = HIGHER(card[left], card[right]);
        card[left] = lower;
    }
    Vector gap = SUBTRACT_TO_ZERO(BYTES(52), card[size - 1]);
    UNROLLED for (int at = 1; at < size; at++) gap = LOWER(gap, SUBTRACT(card[at], card[at - 1]));
    return !ANY_ZERO(gap);
}

static INLINE TARGET void PATH(index)(const Vector card[8], int size, const Terms *terms, int first_index,
                                      uint16_t *indexes) {
    /* A flush's suit has the majority in each of its two bits. */
    Vector votes = BYTES(size < 7 ? 0x11 : 0);
    UNROLLED for (int at = 0; at < size; at++) votes = ADD(votes, SHUFFLE_BY_SUIT(SUIT_BITS, card[at]));
    Vector suit = AND(QUARTER(votes), BYTES(0x11));

    Vector suited = BYTES(0), low_ranks = BYTES(0), high_ranks = BYTES(0);
    Vector first = WORDS(first_index), second = first;
    UNROLLED for (int at = 0; at < size; at++) {
        Vector rank = AND_NOT(BYTES(15), QUARTER(card[at]));
        Vector low = SHUFFLE(terms->bytes[at][0], rank), high = SHUFFLE(terms->bytes[at][1], rank);
        first = ADD_WORDS(first, FIRST_WORDS(low, high));
        second = ADD_WORDS(second, SECOND_WORDS(low, high));
        rank = WHERE_EQUAL(SHUFFLE_BY_SUIT(SUIT_BITS, card[at]), suit, rank);
        low_ranks = OR(low_ranks, SHUFFLE(LOW_RANK_BIT, rank));
        high_ranks = OR(high_ranks, SHUFFLE(HIGH_RANK_BIT, rank));
        suited = ADD(suited, LOWER(rank, BYTES(1)));
    }

    /* A set of ranks is below every other index, so the minimum picks it, unless it is raised for want of a flush. */
    high_ranks = OR(high_ranks, SHUFFLE(size == 3 ? FEWER_THAN_THREE : FEWER_THAN_FIVE, suited));
    STORE(indexes, IN_ORDER(LOWER_WORDS(first, FIRST_WORDS(low_ranks, high_ranks))));
    STORE(indexes + BLOCK / 2, IN_ORDER(LOWER_WORDS(second, SECOND_WORDS(low_ranks, high_ranks))));
}

/* Replace indexes by strengths. Plain loads, two indexes at a time, beat the gather instructions. */
static INLINE TARGET void PATH(look_up)(const uint16_t *strengths, uint16_t *block) {
    UNROLLED for (int at = 0; at < BLOCK; at += 2) {
        uint32_t both;
        memcpy(&both, block + at, sizeof both);
        block[at] = strengths[both & 0xFFFF];
        block[at + 1] = strengths[both >> 16];
    }
}

static INLINE TARGET ptrdiff_t PATH(evaluate_layout)(Hands hands, enum Layout layout, Lookup lookup, const Terms *terms,
                                                     uint16_t *out) {
    /* `transpose` reaches up to 40 bytes past a block, which 16 more hands cover. */
    uint8_t narrowed[7 * (BLOCK + 16)] = {0};
    ptrdiff_t done = 0;
    for (; done + BLOCK + 16 <= hands.count; done += BLOCK) {
        Vector card[8];
        UNROLLED for (int at = 0; at < BLOCK * 2; at += 64) PREFETCH(out + done, 1024 + at);
        PATH(load)(hands.codes + done * hands.row_step, hands, layout, narrowed, card);
        if (!PATH(sort)(card, hands.size)) break;
        PATH(index)(card, hands.size, terms, lookup.first_index, out + done);
        /* One block behind, the scalar loads overlap the vector work instead of waiting for it. */
        if (done) PATH(look_up)(lookup.strengths, out + done - BLOCK);
    }
    if (done) PATH(look_up)(lookup.strengths, out + done - BLOCK);
    return done;
}

/* A constant size and layout let every loop unroll. */
static INLINE TARGET ptrdiff_t PATH(evaluate_size)(Hands hands, int size, Lookup lookup, const Terms *terms,
                                                   uint16_t *out) {
    hands.size = size;
    if (hands.row_step == hands.width) return PATH(evaluate_layout)(hands, COLUMNS, lookup, terms, out);
    if (hands.width > 1) return PATH(evaluate_layout)(hands, WIDE_ROWS, lookup, terms, out);
    return PATH(evaluate_layout)(hands, BYTE_ROWS, lookup, terms, out);
}

static TARGET ptrdiff_t PATH(evaluate)(Hands hands, Lookup lookup, uint16_t *out) {
    Terms terms;
    for (int at = 0; at < 16 * hands.size; at++) {
        terms.bytes[at / 16][0][15 - at % 16] = (uint8_t)lookup.terms[at];
        terms.bytes[at / 16][1][15 - at % 16] = (uint8_t)(lookup.terms[at] >> 8);
    }
    switch (hands.size) {
    case 3: return PATH(evaluate_size)(hands, 3, lookup, &terms, out);
    case 5: return PATH(evaluate_size)(hands, 5, lookup, &terms, out);
    case 6: return PATH(evaluate_size)(hands, 6, lookup, &terms, out);
    default: return PATH(evaluate_size)(hands, 7, lookup, &terms, out);
    }
}
