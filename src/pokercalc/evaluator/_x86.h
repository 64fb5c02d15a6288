/* The AVX2 and AVX-512 paths: the operations that _kernel.h asks for, in 32 and in 64 bytes. */

#include <immintrin.h>

#ifdef __GNUC__
#define COMPILED_FOR(features) __attribute__((target(features)))
#define SETTLE(a, b, c, d) __asm__ volatile("" : "+v"(a), "+v"(b), "+v"(c), "+v"(d))
static int has_avx2(void) { return __builtin_cpu_supports("avx2"); }
static int has_avx512(void) { return __builtin_cpu_supports("avx512bw"); }
#else
#include <intrin.h>
#define COMPILED_FOR(features)
#define SETTLE(a, b, c, d)

/* The system must save the wide registers, too. */
static int has_feature(unsigned registers, int bit) {
    int basic[4], extended[4];
    __cpuid(basic, 1);
    __cpuidex(extended, 7, 0);
    unsigned long long saved = basic[2] >> 27 & 1 ? _xgetbv(0) : 0;
    return (saved & registers) == registers && extended[1] >> bit & 1;
}
static int has_avx2(void) { return has_feature(0x06, 5); }
static int has_avx512(void) { return has_feature(0xE6, 30); }
#endif

static const char *path_names(void) {
    return has_avx512() ? "portable avx2 avx512" : has_avx2() ? "portable avx2" : "portable";
}

/* What the two widths share. OP and BITS name an instruction of the width that is being compiled. */
#define LOAD(start) BITS(loadu)((const Vector *)(start))
#define STORE(start, bytes) BITS(storeu)((Vector *)(start), bytes)
#define BYTES(value) OP(set1_epi8)((char)(value))
#define ADD OP(add_epi8)
#define SUBTRACT OP(sub_epi8)
#define SUBTRACT_TO_ZERO OP(subs_epu8)
#define LOWER OP(min_epu8)
#define HIGHER OP(max_epu8)
#define AND BITS(and)
#define OR BITS(or)
#define AND_NOT(a, b) BITS(andnot)(b, a)
#define QUARTER(bytes) OP(srli_epi16)(bytes, 2)
#define SHUFFLE(table, bytes) OP(shuffle_epi8)(EACH_LANE(_mm_loadu_si128((const __m128i *)(table))), bytes)
#define SHUFFLE_BY_SUIT SHUFFLE
#define WORDS(value) OP(set1_epi16)((short)(value))
#define FIRST_WORDS OP(unpacklo_epi8)
#define SECOND_WORDS OP(unpackhi_epi8)
#define ADD_WORDS OP(add_epi16)
#define LOWER_WORDS OP(min_epu16)

/* Signed saturation keeps a bad code bad. It serves for 64 bits too, as the halves of a code stay side by side. */
#define NARROW_16(a, b) JOINED(OP(packs_epi16)(a, b))
#define NARROW_32(a, b) JOINED(OP(packs_epi32)(a, b))
#define NARROW_64 NARROW_32

/* Each width has its own way to put two hands at the start of every 16-byte lane, and to put the results back in
   order. Of the eight registers of a block, 0 to 3 end up in the first half of the words, and 4 to 7 in the second. */
#define DEFINE_TRANSPOSE()                                                                                     \
    static INLINE TARGET void PATH(transpose)(const uint8_t *cards, int size, Vector card[8]) {                \
        const __m128i interleave = _mm_add_epi16(_mm_setr_epi8(0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7), \
                                                 _mm_set1_epi16((short)(size << 8)));                          \
        Vector twos[8], fours[8], eights[8];                                                                   \
        UNROLLED for (int at = 0; at < 8; at++)                                                                \
            twos[at] = OP(shuffle_epi8)(PATH(load_pairs)(cards, size, at), EACH_LANE(interleave));             \
        UNROLLED for (int at = 0; at < 4; at++) {                                                              \
            fours[at] = OP(unpacklo_epi16)(twos[2 * at], twos[2 * at + 1]);                                    \
            fours[at + 4] = OP(unpackhi_epi16)(twos[2 * at], twos[2 * at + 1]);                                \
        }                                                                                                      \
        UNROLLED for (int at = 0; at < 4; at++) {                                                              \
            eights[at] = OP(unpacklo_epi32)(fours[2 * at], fours[2 * at + 1]);                                 \
            eights[at + 4] = OP(unpackhi_epi32)(fours[2 * at], fours[2 * at + 1]);                             \
        }                                                                                                      \
        UNROLLED for (int at = 0; at < 4; at++) {                                                              \
            int first = at % 2 * 4 + at / 2 * 2;                                                               \
            card[first] = OP(unpacklo_epi64)(eights[2 * at], eights[2 * at + 1]);                              \
            card[first + 1] = OP(unpackhi_epi64)(eights[2 * at], eights[2 * at + 1]);                          \
        }                                                                                                      \
    }

#define PATH(name) name##_avx2
#define TARGET COMPILED_FOR("avx2")
#define Vector __m256i
#define OP(name) _mm256_##name
#define BITS(name) _mm256_##name##_si256
#define EACH_LANE _mm256_broadcastsi128_si256
#define JOINED(packed) _mm256_permute4x64_epi64(packed, 0xD8)
#define ANY_ZERO(bytes) _mm256_movemask_epi8(_mm256_cmpeq_epi8(bytes, _mm256_setzero_si256()))
#define WHERE_EQUAL(a, b, bytes) _mm256_and_si256(_mm256_cmpeq_epi8(a, b), bytes)
#define IN_LANES(column) _mm256_permute4x64_epi64(column, 0xD8)
#define IN_ORDER(words) (words)
static INLINE TARGET Vector load_pairs_avx2(const uint8_t *cards, int size, int number) {
    cards += (number / 4 * 16 + number % 4 * 2) * size;
    __m256i first = _mm256_castsi128_si256(_mm_loadu_si128((const __m128i *)cards));
    return _mm256_inserti128_si256(first, _mm_loadu_si128((const __m128i *)(cards + 8 * size)), 1);
}
DEFINE_TRANSPOSE()
#include "_kernel.h"

#undef PATH
#undef TARGET
#undef Vector
#undef OP
#undef BITS
#undef EACH_LANE
#undef JOINED
#undef ANY_ZERO
#undef WHERE_EQUAL
#undef IN_LANES
#undef IN_ORDER

static const uint16_t PAIRS_BY_LANE[32] = {0, 4, 8,  12, 16, 20, 24, 28, 1, 5, 9,  13, 17, 21, 25, 29,
                                           2, 6, 10, 14, 18, 22, 26, 30, 3, 7, 11, 15, 19, 23, 27, 31};

#define PATH(name) name##_avx512
#define TARGET COMPILED_FOR("avx512f,avx512bw")
#define Vector __m512i
#define OP(name) _mm512_##name
#define BITS(name) _mm512_##name##_si512
#define EACH_LANE _mm512_broadcast_i32x4
#define JOINED(packed) _mm512_permutexvar_epi64(_mm512_setr_epi64(0, 2, 4, 6, 1, 3, 5, 7), packed)
#define ANY_ZERO(bytes) _mm512_testn_epi8_mask(bytes, bytes)
#define WHERE_EQUAL(a, b, bytes) _mm512_maskz_mov_epi8(_mm512_cmpeq_epi8_mask(a, b), bytes)
#define IN_LANES(column) _mm512_permutexvar_epi16(LOAD(PAIRS_BY_LANE), column)
#define IN_ORDER(words) \
    _mm512_permutexvar_epi32(_mm512_setr_epi32(0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15), words)
static INLINE TARGET Vector load_pairs_avx512(const uint8_t *cards, int size, int number) {
    const long long lane = 0x0001000100010001LL * size;
    __m512i from = _mm512_add_epi16(EACH_LANE(_mm_setr_epi16(0, 1, 2, 3, 4, 5, 6, 7)),
                                    _mm512_setr_epi64(0, 0, lane, lane, 2 * lane, 2 * lane, 3 * lane, 3 * lane));
    return _mm512_permutexvar_epi16(from, _mm512_loadu_si512(cards + 8 * number * size));
}
DEFINE_TRANSPOSE()
#include "_kernel.h"

#define evaluate_blocks(path, hands, lookup, out) ((path) == 2 ? evaluate_avx512 : evaluate_avx2)(hands, lookup, out)
