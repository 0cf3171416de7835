/* The samplers' hot loops. portable/ defines them in C and asm/ntrugen/ in Thumb-2, with identical results.
 * No branch or address depends on a key or a random value. */
#ifndef NTRUGEN_KERNELS_H
#define NTRUGEN_KERNELS_H

#define NTRUGEN_MOST_THRESHOLDS 24

/* Offsets in ntrugen_distribution. */
#define NTRUGEN_BORDERS_AT    12
#define NTRUGEN_THRESHOLDS_AT 16

#ifndef __ASSEMBLER__

#include <stddef.h>
#include <stdint.h>

/* ChaCha with 8 rounds, a 64-bit block counter and a zero nonce. */
typedef struct {
    uint32_t key[8];
    uint32_t counter[2]; /* low word first */
} ntrugen_stream;

#define NTRUGEN_BLOCK_WORDS 16

/* Write the next blocks >= 1 blocks of the stream. */
void ntrugen_chacha8(uint32_t *out, size_t blocks, ntrugen_stream *stream);

/* A discrete Gaussian has K rising thresholds t in 32768 ... 65534, and each t implies 65535 - t as well.
 * A 16-bit value gives the number of these 2K thresholds below it, less K.
 *
 * Half of all polynomials are dropped for their parity, which takes only half of the comparisons. Every
 * second threshold is a border. The borders part the sizes into groups of two, and the threshold within a
 * group, its pivot, tells which of the two it is. */
typedef struct {
    uint32_t offset;    /* 0x10001 times o = K mod 2 - 2; group j >= 1 has the sizes 2j + o - 1 and 2j + o */
    int32_t multiplier; /* bits 16 to 20 of its product with a pivot, read as signed, are a rotation ... */
    uint32_t lookup;    /* ... that brings j to bits 1 to 4 of this word */
    uint32_t borders;   /* K / 2 */

    /* Pivots and borders in turn, each in both halves. If K is even, a number below 32768 leads. */
    uint32_t thresholds[NTRUGEN_MOST_THRESHOLDS + 1];
} ntrugen_distribution;

_Static_assert(offsetof(ntrugen_distribution, borders) == NTRUGEN_BORDERS_AT &&
                   offsetof(ntrugen_distribution, thresholds) == NTRUGEN_THRESHOLDS_AT,
               "the assembly reads these fields");

/* Read n 16-bit values, the low half of each word first, and write their n pivots behind them; 8 divides n.
 * Returns the parity of the sum of their samples. */
uint32_t ntrugen_gaussian_parity(uint32_t *values, size_t n, const ntrugen_distribution *distribution);

/* From those values and pivots to the n samples, at any alignment. */
void ntrugen_gaussian(int8_t *out, const uint32_t *values, size_t n,
                      const ntrugen_distribution *distribution);

/* The sum of the squares of n coefficients at any alignment; 16 divides n. */
uint32_t ntrugen_squared_norm(const int8_t *f, size_t n);

#endif
#endif
