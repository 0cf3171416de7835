/* The products of kernels.h over the integers, through a transform modulo the auxiliary prime NTT_Q that
 * stops at blocks of four coefficients. Constants carry a factor R = 2^32. */
#include "kernels.h"

#include <string.h>

#include "portable/ntt_tables.h"

#define NTT_Q 5308417
_Static_assert((RANK * N << LOG_Q) / 2 < NTT_Q / 4, "a sum comes back exactly, and fits the fixed point");

typedef int32_t coefficient;
#define MODULUS         NTT_Q
#define MODULUS_INVERSE NTT_Q_INVERSE
#define LAYERS          6
#define BLOCK           4
#define LAZY_SUMS       1 /* at most 320 Q */
#include "ntt/template.h"

void transform_forward(poly *a, unsigned width)
{
    const uint32_t sign = 1u << (width - 1);
    for (unsigned i = 0; i < N; i++)
        a->at[i] = (int32_t)((uint32_t)a->at[i] & (sign - 1)) - (int32_t)((uint32_t)a->at[i] & sign);
    forward(a->at);
}

void transform_multiply_add(poly pair[2], const poly *small)
{
    poly *sum = &pair[0];
    const poly *wide = &pair[1];
    for (unsigned block = 0; block < N / BLOCK; block++) {
        const int32_t *a = wide->at + BLOCK * block, *b = small->at + BLOCK * block;
        const int32_t wrap = block_zeta(block);
        for (unsigned i = 0; i < BLOCK; i++) {
            int64_t low = 0, high = 0;
            for (unsigned j = 0; j <= i; j++)
                low += (int64_t)a[j] * b[i - j];
            for (unsigned j = i + 1; j < BLOCK; j++)
                high += (int64_t)a[j] * b[BLOCK + i - j];
            sum->at[BLOCK * block + i] += reduce(low + (int64_t)reduce(high) * wrap);
        }
    }
}

void transform_multiply(poly pair[2], const poly *small)
{
    memset(&pair[0], 0, sizeof pair[0]);
    transform_multiply_add(pair, small);
}

void transform_inverse(poly *sum, int32_t addend)
{
    inverse_layers(sum->at);
    for (unsigned i = 0; i < N; i++) {
        /* The second product, by 1, brings the result close enough to the centre to be exact. */
        int32_t exact = times(times(sum->at[i], NTT_INVERSE_SCALE), NTT_R);
        sum->at[i] = (exact + addend) * (1 << FRACTION_BITS) + (1 << (FRACTION_BITS - 1));
    }
}
