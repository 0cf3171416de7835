/* The samplers' hot loops. portable/ defines them in C and asm/ntrugen/ in Thumb-2, with identical results.
 * No branch or address depends on a key or a random value. */
#ifndef NTRUGEN_KERNELS_H
#define NTRUGEN_KERNELS_H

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

/* Turn n 16-bit values, the low half of each word first, into n samples at any alignment; 16 divides n.
 * The table has K >= 1 and then K rising thresholds t in 32768 ... 65534, each number in both halves of its
 * word. Each t implies 65535 - t as well. A value gives the number of these 2K thresholds below it, less K.
 * Returns the parity of the sum of the samples. */
uint32_t ntrugen_gaussian(int8_t *out, const uint32_t *random, size_t n, const uint32_t *table);

/* The sum of the squares of n coefficients at any alignment; 16 divides n. */
uint32_t ntrugen_squared_norm(const int8_t *f, size_t n);

#endif
