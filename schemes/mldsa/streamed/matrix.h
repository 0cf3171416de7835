/* Products in little memory: the matrix comes a coefficient at a time, and the other factor stays packed and
 * is transformed a quarter at a time. */
#ifndef MLDSA_STREAMED_MATRIX_H
#define MLDSA_STREAMED_MATRIX_H

#include "kernels.h"

#define READ_AHEAD 3

/* Polynomials in a row, whose coefficients are offset less a field of `width` bits, 25 at most. READ_AHEAD
 * bytes after the last are read, and not used. */
typedef struct {
    const uint8_t *bytes;
    uint32_t width;
    int32_t offset;
} packed_polys;

/* A challenge as such a polynomial, of width 2 and offset 1. */
typedef struct {
    uint8_t bytes[N / 4 + READ_AHEAD];
} packed_challenge;

void pack_challenge(packed_challenge *restrict out, const poly *restrict c);

/* p <- p * (the transform of c) / R.
 *   bounds: |p| <= FORWARD_BOUND; the result is within Q */
void multiply_by_challenge(poly *p, const packed_challenge *c);

/* sum <- sum + (row of A) * (the transform of v) / R. Each of the COLUMNS products adds less than Q. */
void row_multiply_add(poly *sum, const uint8_t rho[SEED_BYTES], unsigned row, const packed_polys *v);

/* Signed coefficients in three bytes each. */
#define NARROW_BYTES 3
typedef struct {
    uint8_t c[N][NARROW_BYTES];
} narrow_poly;

static inline int32_t load_narrow(const uint8_t in[NARROW_BYTES])
{
    return in[0] | in[1] << 8 | (int8_t)in[2] * 65536;
}

static inline void store_narrow(uint8_t out[NARROW_BYTES], int32_t value)
{
    for (unsigned i = 0; i < NARROW_BYTES; i++)
        out[i] = (uint8_t)(value >> 8 * i);
}

/* sums <- sums + (column of A) * v / R, within 0.51 Q.
 *   bounds: |v| <= FORWARD_BOUND */
void column_multiply_add(narrow_poly sums[ROWS], const uint8_t rho[SEED_BYTES], unsigned column,
                         const poly *v);

#endif
