/* What _batch.pyx takes from C: the vector paths of this processor, numbered from the slowest. _kernel.h is their
   algorithm, written once; _x86.h and _neon.h give it their instructions. */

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

/* Hands whose codes lie without gaps, either along each row or down each column. Distances are in bytes. */
typedef struct {
    const uint8_t *codes;
    ptrdiff_t count, row_step, card_step;
    int size, width;
} Hands;

/* The tables of _eval.pxd for one size of hand. */
typedef struct {
    const uint16_t *terms, *strengths;
    int first_index;
} Lookup;

#ifdef __GNUC__
#define INLINE inline __attribute__((always_inline))
#define UNROLLED _Pragma("GCC unroll 32")
#define ROLLED _Pragma("GCC unroll 1")
#define PREFETCH(start, bytes) __builtin_prefetch((const char *)((uintptr_t)(start) + (bytes)))
#else
#define INLINE __forceinline
#define UNROLLED
#define ROLLED
#define PREFETCH(start, bytes) _mm_prefetch((const char *)((uintptr_t)(start) + (bytes)), _MM_HINT_T0)
#endif

/* Each branch defines path_names(), and evaluate_blocks(path, hands, lookup, out), which evaluates leading blocks of
   hands and returns how many hands that was. It stops short of a block with a bad hand, and of the last few hands.

   MinGW misaligns vectors on the stack, and clang-cl hides the intrinsics that the command line does not enable. */
#if defined(__GNUC__) && defined(__x86_64__) && !defined(_WIN32)
#include "_x86.h"
#elif defined(_MSC_VER) && defined(_M_X64) && !defined(_M_ARM64EC) && !defined(__clang__)
#include "_x86.h"
#elif defined(__GNUC__) && defined(__aarch64__) && defined(__ARM_NEON) && !defined(__ARM_BIG_ENDIAN)
#include "_neon.h"
#else
#define path_names() "portable"
#define evaluate_blocks(path, hands, lookup, out) 0
#endif
