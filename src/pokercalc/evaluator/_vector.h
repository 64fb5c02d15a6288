/* The batch evaluator's vector code: mainly the AVX2 and AVX-512 paths, which compute the index of _eval.pxd.

   A block of hands is transposed so that a register holds one card of each, and sorted by a min/max network. A repeat
   is then a zero gap between neighbours, and a bad code a last card above 51. Byte shuffles look up the terms.

   The kernel is written once, at the bottom. This file includes itself to compile it for each width. */

#ifndef PATH

#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* Two 64-bit numbers for the portable path, in one register where the compiler has generic vectors. */
#ifdef __GNUC__
typedef uint64_t Pair __attribute__((vector_size(16)));
static inline Pair pair(uint64_t first, uint64_t second) { return (Pair){first, second}; }
#define pair_part(a, number) (a)[number]
#define PAIRWISE(a, operator, b) ((a) operator (b))
#else
typedef struct { uint64_t parts[2]; } Pair;
static inline Pair pair(uint64_t first, uint64_t second) { Pair both = {{first, second}}; return both; }
#define pair_part(a, number) (a).parts[number]
#define PAIRWISE(a, operator, b) pair((a).parts[0] operator (b).parts[0], (a).parts[1] operator (b).parts[1])
#endif
#define pair_add(a, b) PAIRWISE(a, +, b)
#define pair_or(a, b) PAIRWISE(a, |, b)
#define pair_xor(a, b) PAIRWISE(a, ^, b)

enum { PORTABLE, AVX2, AVX512 };

/* MinGW misaligns vectors on the stack, and clang-cl hides the intrinsics that the command line does not enable. */
#if defined(__GNUC__) && defined(__x86_64__) && !defined(_WIN32)
#include <immintrin.h>
#define COMPILED_FOR(features) __attribute__((target(features)))
#define INLINE inline __attribute__((always_inline))
#define UNROLLED _Pragma("GCC unroll 32")

static int widest_path(void) {
    return __builtin_cpu_supports("avx512bw") ? AVX512 : __builtin_cpu_supports("avx2") ? AVX2 : PORTABLE;
}

#elif defined(_MSC_VER) && defined(_M_X64) && !defined(_M_ARM64EC) && !defined(__clang__)
#include <immintrin.h>
#include <intrin.h>
#define COMPILED_FOR(features)
#define INLINE __forceinline
#define UNROLLED

static int widest_path(void) {
    int basic[4], extended[4];
    __cpuid(basic, 1);
    __cpuidex(extended, 7, 0);
    /* The system must save the wide registers, too. */
    unsigned long long saved = basic[2] >> 27 & 1 ? _xgetbv(0) : 0;
    if ((saved & 0xE6) == 0xE6 && extended[1] >> 30 & 1) return AVX512;
    return (saved & 0x06) == 0x06 && extended[1] >> 5 & 1 ? AVX2 : PORTABLE;
}

#else
static int widest_path(void) { return PORTABLE; }
#define evaluate_blocks(path, cards, hands, size, terms, first_index, strengths, out) 0
#endif

#ifdef INLINE

#define PREFETCH(start, bytes) _mm_prefetch((const char *)((uintptr_t)(start) + (bytes)), _MM_HINT_T0)

/* The shortest sorting networks, by size of hand. A comparison is written as the two places that it orders. */
static const uint8_t NETWORKS[8][16] = {
    {0}, {0}, {0},
    {0x02, 0x01, 0x12},
    {0},
    {0x03, 0x14, 0x02, 0x13, 0x01, 0x24, 0x12, 0x34, 0x23},
    {0x05, 0x13, 0x24, 0x12, 0x34, 0x03, 0x25, 0x01, 0x23, 0x45, 0x12, 0x34},
    {0x06, 0x23, 0x45, 0x02, 0x14, 0x36, 0x01, 0x25, 0x34, 0x12, 0x46, 0x23, 0x45, 0x12, 0x34, 0x56},
};

/* Each width has its own way to put two hands at the start of every 16-byte lane, and to put the results back in
   order. Of the eight registers of a block, 0 to 3 end up in the first half of the words, and 4 to 7 in the second. */

#define PATH(name) name##_avx2
#define TARGET COMPILED_FOR("avx2")
#define Vector __m256i
#define OP(name) _mm256_##name
#define BITS(name) _mm256_##name##_si256
#define EACH_LANE _mm256_broadcastsi128_si256
#define ANY_ZERO(bytes) _mm256_movemask_epi8(_mm256_cmpeq_epi8(bytes, _mm256_setzero_si256()))
#define WHERE_EQUAL(a, b, bytes) _mm256_and_si256(_mm256_cmpeq_epi8(a, b), bytes)
#define IN_ORDER(words) (words)
static INLINE TARGET Vector load_pairs_avx2(const uint8_t *cards, int size, int number) {
    cards += (number / 4 * 16 + number % 4 * 2) * size;
    __m256i first = _mm256_castsi128_si256(_mm_loadu_si128((const __m128i *)cards));
    return _mm256_inserti128_si256(first, _mm_loadu_si128((const __m128i *)(cards + 8 * size)), 1);
}
#include "_vector.h"

#define PATH(name) name##_avx512
#define TARGET COMPILED_FOR("avx512f,avx512bw")
#define Vector __m512i
#define OP(name) _mm512_##name
#define BITS(name) _mm512_##name##_si512
#define EACH_LANE _mm512_broadcast_i32x4
#define ANY_ZERO(bytes) _mm512_testn_epi8_mask(bytes, bytes)
#define WHERE_EQUAL(a, b, bytes) _mm512_maskz_mov_epi8(_mm512_cmpeq_epi8_mask(a, b), bytes)
#define IN_ORDER(words) \
    _mm512_permutexvar_epi32(_mm512_setr_epi32(0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15), words)
static INLINE TARGET Vector load_pairs_avx512(const uint8_t *cards, int size, int number) {
    const long long lane = 0x0001000100010001LL * size;
    __m512i from = _mm512_add_epi16(EACH_LANE(_mm_setr_epi16(0, 1, 2, 3, 4, 5, 6, 7)),
                                    _mm512_setr_epi64(0, 0, lane, lane, 2 * lane, 2 * lane, 3 * lane, 3 * lane));
    return _mm512_permutexvar_epi16(from, _mm512_loadu_si512(cards + 8 * number * size));
}
#include "_vector.h"

/* Evaluate leading blocks of hands and return how many hands that was. It stops short of a block with a bad hand, and
   of the last few hands. */
#define evaluate_blocks(path, ...) ((path) == AVX512 ? evaluate_avx512 : evaluate_avx2)(__VA_ARGS__)

#endif

#else /* The kernel, for the width that PATH names. */

#define BLOCK ((int)sizeof(Vector))
#define BYTES(value) OP(set1_epi8)((char)(value))
#define SHUFFLE(table, bytes) OP(shuffle_epi8)(EACH_LANE(table), bytes)

static INLINE TARGET void PATH(transpose)(const uint8_t *cards, int size, Vector card[8]) {
    const __m128i interleave = _mm_add_epi16(_mm_setr_epi8(0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7),
                                             _mm_set1_epi16((short)(size << 8)));
    Vector twos[8], fours[8], eights[8];
    UNROLLED for (int at = 0; at < 8; at++)
        twos[at] = OP(shuffle_epi8)(PATH(load_pairs)(cards, size, at), EACH_LANE(interleave));
    UNROLLED for (int at = 0; at < 4; at++) {
        fours[at] = OP(unpacklo_epi16)(twos[2 * at], twos[2 * at + 1]);
        fours[at + 4] = OP(unpackhi_epi16)(twos[2 * at], twos[2 * at + 1]);
    }
    UNROLLED for (int at = 0; at < 4; at++) {
        eights[at] = OP(unpacklo_epi32)(fours[2 * at], fours[2 * at + 1]);
        eights[at + 4] = OP(unpackhi_epi32)(fours[2 * at], fours[2 * at + 1]);
    }
    UNROLLED for (int at = 0; at < 4; at++) {
        int first = at % 2 * 4 + at / 2 * 2;
        card[first] = OP(unpacklo_epi64)(eights[2 * at], eights[2 * at + 1]);
        card[first + 1] = OP(unpackhi_epi64)(eights[2 * at], eights[2 * at + 1]);
    }
}

/* Sort each hand, and say whether all are valid. */
static INLINE TARGET int PATH(sort)(Vector card[8], int size) {
    UNROLLED for (int step = 0; step < 16; step++) {
        int left = NETWORKS[size][step] >> 4, right = NETWORKS[size][step] & 15;
        if (left == right) continue;
        Vector lower = OP(min_epu8)(card[left], card[right]);
        card[right] = OP(max_epu8)(card[left], card[right]);
        card[left] = lower;
    }
    Vector gap = OP(subs_epu8)(BYTES(52), card[size - 1]);
    UNROLLED for (int at = 1; at < size; at++) gap = OP(min_epu8)(gap, OP(sub_epi8)(card[at], card[at - 1]));
    return !ANY_ZERO(gap);
}

static INLINE TARGET void PATH(index)(const Vector card[8], int size, __m128i terms[][2], int first_index,
                                      uint16_t *indexes) {
    /* A flush's suit has the majority in each of its two bits, which are counted in the halves of a byte. */
    const __m128i suit_bits = _mm_set1_epi32(0x11100100);
    Vector votes = BYTES(size < 7 ? 0x11 : 0);
    UNROLLED for (int at = 0; at < size; at++) votes = OP(add_epi8)(votes, SHUFFLE(suit_bits, card[at]));
    Vector suit = BITS(and)(OP(srli_epi16)(votes, 2), BYTES(0x11));

    /* Ranks count down from 15 here, which frees 0 to stand for a card of another suit. */
    const __m128i low_bit = _mm_setr_epi8(0, 0, 0, 0, 0, 0, 0, 0, -128, 64, 32, 16, 8, 4, 2, 1);
    const __m128i high_bit = _mm_setr_epi8(0, 0, 0, 16, 8, 4, 2, 1, 0, 0, 0, 0, 0, 0, 0, 0);
    Vector suited = BYTES(0), low_ranks = BYTES(0), high_ranks = BYTES(0);
    Vector first = OP(set1_epi16)((short)first_index), second = first;
    UNROLLED for (int at = 0; at < size; at++) {
        Vector rank = BITS(andnot)(OP(srli_epi16)(card[at], 2), BYTES(15));
        Vector low = SHUFFLE(terms[at][0], rank), high = SHUFFLE(terms[at][1], rank);
        first = OP(add_epi16)(first, OP(unpacklo_epi8)(low, high));
        second = OP(add_epi16)(second, OP(unpackhi_epi8)(low, high));
        rank = WHERE_EQUAL(SHUFFLE(suit_bits, card[at]), suit, rank);
        low_ranks = BITS(or)(low_ranks, SHUFFLE(low_bit, rank));
        high_ranks = BITS(or)(high_ranks, SHUFFLE(high_bit, rank));
        suited = OP(add_epi8)(suited, OP(min_epu8)(rank, BYTES(1)));
    }

    /* A set of ranks is below every other index, so the minimum picks it, unless it is raised for want of a flush. */
    const __m128i too_few = _mm_cvtsi64_si128(size == 3 ? 0xFFFFFF : 0xFFFFFFFFFF);
    high_ranks = BITS(or)(high_ranks, SHUFFLE(too_few, suited));
    BITS(storeu)((Vector *)indexes, IN_ORDER(OP(min_epu16)(first, OP(unpacklo_epi8)(low_ranks, high_ranks))));
    BITS(storeu)((Vector *)indexes + 1, IN_ORDER(OP(min_epu16)(second, OP(unpackhi_epi8)(low_ranks, high_ranks))));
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

static INLINE TARGET ptrdiff_t PATH(evaluate_size)(const uint8_t *cards, ptrdiff_t hands, int size, __m128i terms[][2],
                                                   int first_index, const uint16_t *strengths, uint16_t *out) {
    ptrdiff_t done = 0;
    /* The loads reach up to 40 bytes past a block, which 16 more hands cover. */
    for (; done + BLOCK + 16 <= hands; done += BLOCK, cards += BLOCK * size) {
        Vector card[8];
        UNROLLED for (int at = 0; at < BLOCK * size; at += 64) PREFETCH(cards, 2048 + at);
        UNROLLED for (int at = 0; at < BLOCK * 2; at += 64) PREFETCH(out + done, 1024 + at);
        PATH(transpose)(cards, size, card);
        if (!PATH(sort)(card, size)) break;
        PATH(index)(card, size, terms, first_index, out + done);
        /* One block behind, the scalar loads overlap the vector work instead of waiting for it. */
        if (done) PATH(look_up)(strengths, out + done - BLOCK);
    }
    if (done) PATH(look_up)(strengths, out + done - BLOCK);
    return done;
}

static TARGET ptrdiff_t PATH(evaluate)(const uint8_t *cards, ptrdiff_t hands, int size, const uint16_t *terms,
                                       int first_index, const uint16_t *strengths, uint16_t *out) {
    __m128i term_bytes[7][2];
    for (int at = 0; at < 16 * size; at++) {
        ((uint8_t *)term_bytes[at / 16])[15 - at % 16] = (uint8_t)terms[at];
        ((uint8_t *)term_bytes[at / 16])[31 - at % 16] = (uint8_t)(terms[at] >> 8);
    }
    /* A constant size lets every loop unroll. */
    switch (size) {
    case 3: return PATH(evaluate_size)(cards, hands, 3, term_bytes, first_index, strengths, out);
    case 5: return PATH(evaluate_size)(cards, hands, 5, term_bytes, first_index, strengths, out);
    case 6: return PATH(evaluate_size)(cards, hands, 6, term_bytes, first_index, strengths, out);
    default: return PATH(evaluate_size)(cards, hands, 7, term_bytes, first_index, strengths, out);
    }
}

#undef PATH
#undef TARGET
#undef Vector
#undef OP
#undef BITS
#undef EACH_LANE
#undef ANY_ZERO
#undef WHERE_EQUAL
#undef IN_ORDER
#undef BLOCK
#undef BYTES
#undef SHUFFLE

#endif
