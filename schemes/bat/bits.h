/* Polynomials modulo 2. No branch or address depends on a coefficient. */
#ifndef BAT_BITS_H
#define BAT_BITS_H

#include "kernels.h"

/* For filling a polynomial from coefficient 0 upwards: set coefficient i to the parity of value. */
static inline void bits_append(bit_poly *p, unsigned i, uint32_t value)
{
    p->bytes[i / 8] = (uint8_t)((i % 8 ? p->bytes[i / 8] : 0u) | (value & 1) << i % 8);
}

/* A product before its reduction, and the sums and middle products of Karatsuba's method. */
typedef struct {
    uint32_t words[6 * N / 32];
} bits_scratch;

/* out <- a * b modulo 2 and x^N + 1. out may be a or b. The caller wipes scratch. */
void bits_multiply(bit_poly *out, const bit_poly *a, const bit_poly *b, bits_scratch *scratch);

#endif
