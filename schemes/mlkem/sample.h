/* Noise, and products by the matrix, which is never stored. */
#ifndef MLKEM_SAMPLE_H
#define MLKEM_SAMPLE_H

#include <stdbool.h>

#include "kernels.h"

/* What a stream needs while it is read. It is left holding secrets. */
typedef struct {
    keccak_state state;
    union {
        _Alignas(4) int16_t accepted[UNIFORM_MOST + PRODUCT_STEP];
        uint8_t bytes[N / 4 * 3];
    };
} stream;

/* p <- the transform of SamplePolyCBD(PRF(seed, nonce)) for ETA1. */
void noise_transformed(poly *p, stream *s, const stream_seed *seed, unsigned nonce);

/* p <- p + the same for ETA2, not transformed. in: within Q. */
void noise_add(poly *p, stream *s, const stream_seed *seed, unsigned nonce);

/* The two bytes that follow rho for an entry of the matrix. */
#define MATRIX_ENTRY(row, column) ((column) | (row) << 8)

/* sum <- an entry of the matrix times b, plus sum if `add`. The bounds are those of part_multiply. */
void matrix_multiply(poly *sum, stream *s, const stream_seed *rho, unsigned entry, const poly *b, bool add);

#endif
