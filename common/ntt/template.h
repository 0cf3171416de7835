/* The portable incomplete NTT, one layer at a time. Node m of the tree of factors is x^(2h) - zeta(m)^2, and
 * splits into x^h - zeta(m) at node 2m and x^h + zeta(m) at node 2m + 1; node 1 is the ring.
 * No branch or address depends on a coefficient.
 *
 * A source includes this once, for its own ring, after it has defined
 *   coefficient   the type of a stored value
 *   MODULUS       odd and below 2^30, with MODULUS_INVERSE its inverse modulo 2^32
 *   LAYERS, BLOCK the ring has BLOCK << LAYERS coefficients, and the transform stops at blocks of BLOCK
 *   zetas[m]      zeta(m) times 2^32, centred
 *   LAZY_SUMS     optionally, as 1: a coefficient can hold 2^LAYERS times the inverse's input */
#ifndef LAZY_SUMS
#define LAZY_SUMS 0
#endif

#define LENGTH (BLOCK << LAYERS)

#define MONTGOMERY_ONE ((int32_t)(0x100000000 % MODULUS))

/* value / 2^32, within MODULUS / 2 + |value| / 2^32: exactly centred when |value| < 2^31. */
static int32_t reduce(int64_t value)
{
    const int32_t multiple = (int32_t)((uint32_t)value * MODULUS_INVERSE);
    return (int32_t)((value - (int64_t)multiple * MODULUS) >> 32);
}

static int32_t times(int32_t a, int32_t b)
{
    return reduce((int64_t)a * b);
}

/* The zeta of a block's modulus x^BLOCK - zeta, times 2^32. */
__attribute__((unused)) static int32_t block_zeta(unsigned block)
{
    const int32_t zeta = zetas[((1u << LAYERS) + block) / 2];
    return block % 2 ? -zeta : zeta;
}

/* Each layer adds a result of `times` to a coefficient.
 * The loops count nodes: Clang would divide to find how often a variable step fits into LENGTH. */
static void forward(coefficient p[LENGTH])
{
    for (unsigned half = LENGTH / 2, nodes = 1; half >= BLOCK; half /= 2, nodes *= 2)
        for (unsigned node = nodes, start = 0; node < 2 * nodes; node++, start += 2 * half)
            for (unsigned i = start; i < start + half; i++) {
                const int32_t t = times(p[i + half], zetas[node]);
                p[i + half] = (coefficient)(p[i] - t);
                p[i] = (coefficient)(p[i] + t);
            }
}

/* out <- a * b / 2^32, on one block. out may be a. */
__attribute__((unused)) static void block_product(coefficient out[BLOCK], const coefficient a[BLOCK],
                                                  const coefficient b[BLOCK], int32_t zeta)
{
    int32_t unwrapped[2 * BLOCK]; /* zeta * a, then a */

    for (unsigned i = 0; i < BLOCK; i++) {
        unwrapped[i] = times(a[i], zeta);
        unwrapped[BLOCK + i] = a[i];
    }
    for (unsigned k = 0; k < BLOCK; k++) {
        int64_t sum = 0;
        for (unsigned j = 0; j < BLOCK; j++)
            sum += (int64_t)unwrapped[BLOCK + k - j] * b[j];
        out[k] = (coefficient)reduce(sum);
    }
}

/* Undo forward, but for a factor 2^LAYERS. Within a layer, -1/zeta is the zeta of the mirrored node. */
__attribute__((always_inline)) static inline void inverse_layers(coefficient p[LENGTH])
{
    for (unsigned half = BLOCK, nodes = 1u << (LAYERS - 1); half < LENGTH; half *= 2, nodes /= 2)
        for (unsigned node = 2 * nodes - 1, start = 0; node >= nodes; node--, start += 2 * half)
            for (unsigned i = start; i < start + half; i++) {
                const int32_t difference = p[i + half] - p[i], sum = p[i] + p[i + half];
                p[i] = (coefficient)(LAZY_SUMS ? sum : times(sum, MONTGOMERY_ONE));
                p[i + half] = (coefficient)times(difference, zetas[node]);
            }
}

/* Undo forward, and multiply by factor. */
__attribute__((unused)) static void inverse(coefficient p[LENGTH], int32_t factor)
{
    const int32_t scale = times(factor, (int32_t)((int64_t)MONTGOMERY_ONE * (1 << (32 - LAYERS)) % MODULUS));
    inverse_layers(p);
    for (unsigned i = 0; i < LENGTH; i++)
        p[i] = (coefficient)times(p[i], scale);
}
