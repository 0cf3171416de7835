/* The portable transforms and products. */
#include "kernels.h"

#include <stdbool.h>

#include "portable/fields.h"
#include "portable/tables.h"

typedef int16_t coefficient;
#define MODULUS         Q
#define MODULUS_INVERSE Q_INVERSE
#define LAYERS          7
#define BLOCK           2
#include "ntt/template.h"

void poly_forward(poly *p)
{
    forward(p->c);
}

void poly_forward_noise(poly *p)
{
    for (unsigned i = 0; i < N; i++)
        p->c[i] = (int16_t)(p->c[i] - ETA1);
    poly_forward(p);
}

void poly_inverse(poly *p)
{
    inverse(p->c, 1);
}

/* The block that starts at coefficient `at`. Its product comes divided by 2^32. */
static inline void multiply_block(poly *sum, const int16_t a[BLOCK], const poly *b, size_t at, bool add)
{
    int16_t product[BLOCK];

    block_product(product, a, b->c + at, block_zeta((unsigned)at / BLOCK));
    for (unsigned i = 0; i < BLOCK; i++) {
        const int32_t total = product[i] * MONTGOMERY_ONE + (add ? sum->c[at + i] : 0);
        sum->c[at + i] = (int16_t)reduce((int64_t)total * MONTGOMERY_ONE);
    }
}

static void multiply_part(poly *sum, const int16_t *a, const poly *b, size_t first, size_t count, bool add)
{
    for (size_t i = 0; i < count; i += BLOCK)
        multiply_block(sum, a + i, b, first + i, add);
}

static void multiply_packed(poly *sum, const uint8_t *a, const poly *b, bool add)
{
    bit_queue queue = {0};

    for (size_t at = 0; at < N; at += BLOCK) {
        int16_t block[BLOCK];
        for (unsigned i = 0; i < BLOCK; i++)
            block[i] = (int16_t)field_read(&queue, &a, PACKED_BITS);
        multiply_block(sum, block, b, at, add);
    }
}

void part_multiply(poly *sum, const int16_t *a, const poly *b, size_t first, size_t count)
{
    multiply_part(sum, a, b, first, count, false);
}

void part_multiply_add(poly *sum, const int16_t *a, const poly *b, size_t first, size_t count)
{
    multiply_part(sum, a, b, first, count, true);
}

void packed_multiply(poly *sum, const uint8_t a[PACKED_BYTES], const poly *b)
{
    multiply_packed(sum, a, b, false);
}

void packed_multiply_add(poly *sum, const uint8_t a[PACKED_BYTES], const poly *b)
{
    multiply_packed(sum, a, b, true);
}
