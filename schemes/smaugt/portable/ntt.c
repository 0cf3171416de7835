/* The portable transform. Constants carry a factor R = 2^32. */
#include "kernels.h"

#include <string.h>

#include "portable/ntt_tables.h"

typedef int32_t coefficient;
#define MODULUS         NTT_Q
#define MODULUS_INVERSE NTT_Q_INVERSE
#define LAYERS          NTT_LAYERS
#define BLOCK           4
#define LAZY_SUMS       1 /* at most 320 Q */
#include "ntt/template.h"

void ntt_forward(poly *a)
{
    forward(a->at);
}

void ntt_multiply_add(poly *sum, const poly *wide, const poly *small)
{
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

void ntt_multiply(poly *sum, const poly *wide, const poly *small)
{
    memset(sum, 0, sizeof *sum);
    ntt_multiply_add(sum, wide, small);
}

void ntt_inverse(poly *sum)
{
    inverse_layers(sum->at);
    /* The second product, by 1, brings the result close enough to the centre to be exact. */
    for (unsigned i = 0; i < N; i++)
        sum->at[i] = times(times(sum->at[i], NTT_INVERSE_SCALE), NTT_R);
}
