/* The vector evaluator, which computes the index of _eval.pxd. It is included once for each path, which PATH names.

   A block of hands is loaded so that a register holds one card of each, and sorted by a min/max network. A repeat is
   then a zero gap between neighbours, and a bad code a last card above 51. Byte shuffles look up the terms.

   The including file supplies the operations. Those whose names do not say all:
     QUARTER            shifts each byte right by two, and may leave anything in its top two bits
     SHUFFLE            looks up bytes below 16 in a table
     SHUFFLE_BY_SUIT    looks up cards in a table that repeats after four entries
     FIRST_WORDS        joins low and high bytes into words, for half of the hands; SECOND_WORDS for the rest
     NARROW_16 to _64   join two registers of codes into one of half the width, in which a bad code stays bad
     SETTLE             makes the compiler finish a value here, and not gather the vector work in one place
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
enum { CACHE_LINE = 64, READ_AHEAD = 4096, WRITE_AHEAD = 1024 };
#endif

/* A block of consecutive codes, as bytes. */
static INLINE TARGET Vector PATH(load_codes)(const uint8_t *codes, int width) {
#define PART(number) LOAD(codes + (number) * BLOCK)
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
        /* Unrolled, this loop measured a third slower. */
        ROLLED for (int at = 0; at < hands.size * BLOCK; at += BLOCK)
            STORE(narrowed + at, PATH(load_codes)(codes + at * hands.width, hands.width));
        PATH(transpose)(narrowed, hands.size, card);
    } else {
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

/* A flush's suit has the majority in each of its two bits. */
static INLINE TARGET Vector PATH(likely_suit)(const Vector card[8], int size) {
    Vector votes = BYTES(size < 7 ? 0x11 : 0);
    UNROLLED for (int at = 0; at < size; at++) votes = ADD(votes, SHUFFLE_BY_SUIT(SUIT_BITS, card[at]));
    return AND(QUARTER(votes), BYTES(0x11));
}

/* Both indexes of each hand, as far as its cards have been added: the sum of terms, and the ranks in one suit. */
typedef struct { Vector first_sums, second_sums, low_ranks, high_ranks, suited; } PATH(Tally);

static INLINE TARGET void PATH(add_card)(PATH(Tally) *tally, Vector card, Vector suit, const uint8_t terms[2][16]) {
    Vector rank = AND_NOT(BYTES(15), QUARTER(card));
    Vector low = SHUFFLE(terms[0], rank), high = SHUFFLE(terms[1], rank);
    tally->first_sums = ADD_WORDS(tally->first_sums, FIRST_WORDS(low, high));
    tally->second_sums = ADD_WORDS(tally->second_sums, SECOND_WORDS(low, high));
    rank = WHERE_EQUAL(SHUFFLE_BY_SUIT(SUIT_BITS, card), suit, rank);
    tally->low_ranks = OR(tally->low_ranks, SHUFFLE(LOW_RANK_BIT, rank));
    tally->high_ranks = OR(tally->high_ranks, SHUFFLE(HIGH_RANK_BIT, rank));
    tally->suited = ADD(tally->suited, LOWER(rank, BYTES(1)));
    SETTLE(tally->first_sums, tally->second_sums, tally->low_ranks, tally->high_ranks);
}

/* A set of ranks is below every other index, so the minimum picks it, unless it is raised for want of a flush. */
static INLINE TARGET void PATH(store_indexes)(const PATH(Tally) *tally, int size, uint16_t *indexes) {
    Vector low = tally->low_ranks;
    Vector high = OR(tally->high_ranks, SHUFFLE(size == 3 ? FEWER_THAN_THREE : FEWER_THAN_FIVE, tally->suited));
    STORE(indexes, IN_ORDER(LOWER_WORDS(tally->first_sums, FIRST_WORDS(low, high))));
    STORE(indexes + BLOCK / 2, IN_ORDER(LOWER_WORDS(tally->second_sums, SECOND_WORDS(low, high))));
}

/* Replace one of the equal parts of a block's indexes by strengths. Plain loads, two indexes at a time, beat the
   gather instructions. */
static INLINE TARGET void PATH(look_up)(const uint16_t *strengths, uint16_t *block, int part, int parts) {
    const int first = part * BLOCK / 2 / parts, last = (part + 1) * BLOCK / 2 / parts;
    UNROLLED for (int at = 2 * first; at < 2 * last; at += 2) {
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
    uint16_t no_block[BLOCK] = {0}, *previous = no_block;
    const int part_bytes = layout == BYTE_ROWS ? BLOCK : BLOCK * hands.width;
    const ptrdiff_t part_step = layout == COLUMNS ? hands.card_step : part_bytes;
    ptrdiff_t done = 0;
    for (; done + BLOCK + 16 <= hands.count; done += BLOCK) {
        const uint8_t *codes = hands.codes + done * hands.row_step;
        Vector card[8];
        PATH(load)(codes, hands, layout, narrowed, card);
        if (!PATH(sort)(card, hands.size)) break;
        Vector suit = PATH(likely_suit)(card, hands.size);
        PATH(Tally) tally = {WORDS(lookup.first_index), WORDS(lookup.first_index), BYTES(0), BYTES(0), BYTES(0)};
        /* Each card's vector work hides the wait for a part of the memory work: the previous block's strengths, and a
           later block's codes. */
        UNROLLED for (int at = 0; at < hands.size; at++) {
            for (int line = 0; line < part_bytes; line += CACHE_LINE)
                PREFETCH(codes + at * part_step, READ_AHEAD + line);
            PATH(look_up)(lookup.strengths, previous, at, hands.size);
            PATH(add_card)(&tally, card[at], suit, terms->bytes[at]);
        }
        previous = out + done;
        UNROLLED for (int line = 0; line < BLOCK * 2; line += CACHE_LINE) PREFETCH(previous, WRITE_AHEAD + line);
        PATH(store_indexes)(&tally, hands.size, previous);
    }
    PATH(look_up)(lookup.strengths, previous, 0, 1);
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
