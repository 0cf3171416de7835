/* The portable wide transforms. A product is divided by 2^32, which wide_inverse makes good. */
#include "wide.h"

#include "portable/tables.h"

typedef int32_t coefficient;
static const int32_t zetas[] = {WIDE_ZETAS};
#define MODULUS         WIDE_Q
#define MODULUS_INVERSE WIDE_Q_INVERSE
#define LAYERS          WIDE_LAYERS
#define BLOCK           4
#include "ntt/template.h"

void wide_forward(int32_t p[WIDE_N])
{
    forward(p);
}

void wide_product(int32_t out[WIDE_N], const int32_t a[WIDE_N], const int32_t b[WIDE_N])
{
    for (unsigned i = 0; i < WIDE_N; i += BLOCK)
        block_product(out + i, a + i, b + i, block_zeta(i / BLOCK));
}

void wide_inverse(int32_t p[WIDE_N])
{
    inverse(p, MONTGOMERY_ONE);
}

#if WIDE_PARTS > 1
void wide_product_add(int32_t out[WIDE_N], const int32_t a[WIDE_N], const int32_t b[WIDE_N])
{
    for (unsigned i = 0; i < WIDE_N; i += BLOCK) {
        int32_t product[BLOCK];
        block_product(product, a + i, b + i, block_zeta(i / BLOCK));
        for (unsigned j = 0; j < BLOCK; j++)
            out[i + j] += product[j];
    }
}

void wide_times_y(int32_t out[WIDE_N], const int32_t in[WIDE_N])
{
    for (unsigned i = 0; i < WIDE_N; i++)
        out[i] = i % BLOCK ? in[i - 1] : times(in[i + BLOCK - 1], block_zeta(i / BLOCK));
}
#endif
