/* Hawk's test of q00 modulo primes of its own. It runs once for a key, so the twiddles are made on the spot.
 * Such a prime leaves no spare bit: both terms of a sum are first reduced, to -2^30 ... 2^30 - 1. */
#include "ntru/arithmetic.h"
#include "ntrugen/family.h"

static int32_t reduce(int32_t a, int32_t p)
{
    return ntru_sub(a, ntru_mul((a >> 30) - ntru_sign(a), p));
}

/* a * b / 2^32, reduced, for a reduced b. */
static int32_t times(int32_t a, int32_t b, int32_t p, uint32_t minus_inverse)
{
    const uint64_t x = ntru_wide(a, b);
    return reduce((int32_t)((x + ntru_wide((int32_t)((uint32_t)x * minus_inverse), p)) >> 32), p);
}

uint32_t ntrugen_is_singular(const int32_t *x, unsigned logn, const ntrugen_prime *prime, int32_t *work)
{
    const size_t m = (size_t)1 << (logn - 1);
    const int32_t p = prime->p, *root = prime->roots + 1;
    const uint32_t minus_inverse = prime->minus_inverse;
    int32_t *powers = work + m; /* of a root of order m, with their exponents' bits reversed */

    /* The values at inverse points are equal, so one of the two factors x^m - i and x^m + i has them all. */
    for (size_t i = 0; i < m; i++)
        work[i] = x[i] + times(x[m + i], *root, p, minus_inverse);
    powers[0] = -prime->roots[0];
    for (size_t half = m / 2, blocks = 1; half > 0; half /= 2, blocks *= 2, root++) {
        int32_t *low = work;
        for (size_t block = 0; block < blocks; block++, low += half) {
            const int32_t w = times(powers[block], root[1], p, minus_inverse), *const stop = low + half;
            if (half > 1)
                powers[blocks + block] = times(powers[block], root[0], p, minus_inverse);
            do {
                const int32_t a = reduce(low[0], p), b = times(low[half], w, p, minus_inverse);
                low[half] = a - b;
                low[0] = a + b;
            } while (++low != stop);
        }
    }

    uint32_t all_nonzero = UINT32_MAX;
    for (size_t i = 0; i < m; i++) {
        const uint32_t value = (uint32_t)reduce(work[i], p);
        all_nonzero &= value | (0 - value);
    }
    return ~all_nonzero >> 31;
}
