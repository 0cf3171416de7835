/* Inverses of blocks: 1 / a = cofactor / norm, with one inversion in the field for all the norms. */
#include "portable/field.h"

/* x, centred, for x > INT32_MIN. */
static int16_t centre(int32_t x)
{
    return reduce(reduce(x) * SCALE(LAMBDA_INVERSE));
}

/* Replace a block modulo x^BLOCK - z by its cofactor and return its norm, both centred; root is SCALE(z). */
static int16_t to_cofactor(int16_t *a, int32_t root)
{
    int32_t a0 = reduce(a[0] * SCALE(1)), a1 = reduce(a[1] * SCALE(1));
    if (BLOCK == 2) {
        a[0] = (int16_t)a0;
        a[1] = (int16_t)-a1;
        return centre(a0 * a0 - a1 * reduce(a1 * root));
    }

    int32_t a2 = reduce(a[2] * SCALE(1)), za2 = reduce(a2 * root);
    if (BLOCK == 3) {
        a[0] = centre(a0 * a0 - a1 * za2);
        a[1] = centre(a2 * za2 - a0 * a1);
        a[2] = centre(a1 * a1 - a0 * a2);
        return centre(a0 * a[0] + za2 * a[1] + reduce(a1 * root) * a[2]);
    }

    /* a(x) a(-x) = b0 + b1 x^2, so the cofactor is a(-x) (b0 - b1 x^2). */
    int32_t a3 = reduce(a[3] * SCALE(1)), za3 = reduce(a3 * root);
    int32_t b0 = centre(a0 * a0 + a2 * za2 - 2 * a1 * za3), b1 = centre(2 * a0 * a2 - a1 * a1 - a3 * za3);
    a[0] = centre(a0 * b0 - za2 * b1);
    a[1] = centre(za3 * b1 - a1 * b0);
    a[2] = centre(a2 * b0 - a0 * b1);
    a[3] = centre(a1 * b1 - a3 * b0);
    return centre(b0 * b0 - b1 * reduce(b1 * root));
}

/* x^(Q - 2) */
static int32_t invert(int32_t x)
{
    int32_t power = 1;
    for (int bit = 11; bit >= 0; bit--) {
        power = centre(power * power);
        if ((Q - 2) >> bit & 1)
            power = centre(power * x);
    }
    return power;
}

int32_t chunk_invert(int16_t *a, int16_t *scratch, size_t first, size_t count)
{
    size_t blocks = blocks_in(count);
    const uint16_t *exponents = ntruplus_exponents + blocks_in(first);
    int16_t *norms = scratch, *before = scratch + blocks;

    /* Each reduction on the way up leaves a LAMBDA, and its match on the way down removes it. */
    int16_t product = 1;
    for (size_t i = 0; i < blocks; i++) {
        norms[i] = to_cofactor(a + BLOCK * i, ntruplus_powers[exponents[i]]);
        before[i] = product;
        product = reduce(product * norms[i]);
    }
    int32_t inverse = reduce(invert(product) * SCALE(LAMBDA_INVERSE));
    for (size_t i = blocks; i-- > 0;) {
        int32_t scale = reduce(inverse * before[i]);
        inverse = reduce(inverse * norms[i]);
        for (size_t k = BLOCK * i; k < BLOCK * (i + 1); k++)
            a[k] = reduce(a[k] * scale);
    }
    return product;
}
