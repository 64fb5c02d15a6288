/* The NEON path: the operations that _kernel.h asks for, in 16 bytes. Every 64-bit Arm processor has them. */

#include <arm_neon.h>

#define path_names() "portable neon"

#define PATH(name) name##_neon
#define TARGET
#define Vector uint8x16_t

#define AS_WORDS vreinterpretq_u16_u8
#define AS_BYTES vreinterpretq_u8_u16

#define LOAD(start) vld1q_u8((const uint8_t *)(start))
#define STORE(start, bytes) vst1q_u8((uint8_t *)(start), bytes)
#define BYTES(value) vdupq_n_u8(value)
#define ADD vaddq_u8
#define SUBTRACT vsubq_u8
#define SUBTRACT_TO_ZERO vqsubq_u8
#define LOWER vminq_u8
#define HIGHER vmaxq_u8
#define AND vandq_u8
#define OR vorrq_u8
#define AND_NOT vbicq_u8
#define QUARTER(bytes) vshrq_n_u8(bytes, 2)
#define ANY_ZERO(bytes) (vminvq_u8(bytes) == 0)
#define WHERE_EQUAL(a, b, bytes) vandq_u8(vceqq_u8(a, b), bytes)
#define SHUFFLE(table, bytes) vqtbl1q_u8(LOAD(table), bytes)
#define SHUFFLE_BY_SUIT(table, cards) SHUFFLE(table, AND(cards, BYTES(3)))
#define WORDS(value) AS_BYTES(vdupq_n_u16((uint16_t)(value)))
#define FIRST_WORDS vzip1q_u8
#define SECOND_WORDS vzip2q_u8
#define ADD_WORDS(a, b) AS_BYTES(vaddq_u16(AS_WORDS(a), AS_WORDS(b)))
#define LOWER_WORDS(a, b) AS_BYTES(vminq_u16(AS_WORDS(a), AS_WORDS(b)))
#define SETTLE(a, b, c, d) __asm__ volatile("" : "+w"(a), "+w"(b), "+w"(c), "+w"(d))
#define IN_LANES(column) (column)
#define IN_ORDER(words) (words)

#define SATURATED(wide, a, b) \
    vqmovn_high_u##wide(vqmovn_u##wide(vreinterpretq_u##wide##_u8(a)), vreinterpretq_u##wide##_u8(b))
#define NARROW_16(a, b) SATURATED(16, a, b)
#define NARROW_32(a, b) vreinterpretq_u8_u16(SATURATED(32, a, b))
#define NARROW_64(a, b) vreinterpretq_u8_u32(SATURATED(64, a, b))

/* A load can split its bytes three ways. Five or seven need a lookup, which reaches over four registers at most. */
static INLINE void transpose_neon(const uint8_t *cards, int size, Vector card[8]) {
    if (size == 3) {
        uint8x16x3_t split = vld3q_u8(cards);
        UNROLLED for (int at = 0; at < 3; at++) card[at] = split.val[at];
        return;
    }
    static const uint8_t ROWS[16] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    const uint8x16x4_t front = vld1q_u8_x4(cards);
    UNROLLED for (int at = 0; at < size; at++) {
        Vector from = vmlaq_u8(BYTES(at), LOAD(ROWS), BYTES(size)), beyond = SUBTRACT(from, BYTES(64));
        Vector found = vqtbl4q_u8(front, from);
        card[at] = size == 5   ? vqtbx1q_u8(found, LOAD(cards + 64), beyond)
                   : size == 6 ? vqtbx2q_u8(found, vld1q_u8_x2(cards + 64), beyond)
                               : vqtbx3q_u8(found, vld1q_u8_x3(cards + 64), beyond);
    }
}

#include "_kernel.h"

#define evaluate_blocks(path, hands, lookup, out) evaluate_neon(hands, lookup, out)
