#include "ntru/arithmetic.h"

void ntru_ntt(int32_t *x, unsigned logm, const ntru_prime *prime)
{
    const int32_t p = prime->p, *twiddle = prime->twiddles + 1;
    const uint32_t minus_inverse = prime->minus_inverse;
    const size_t m = (size_t)1 << logm;
    for (size_t half = m / 2; half > 0; half /= 2) {
        for (int32_t *block = x; block < x + m; block += 2 * half) {
            const int32_t w = *twiddle++;
            for (size_t i = 0; i < half; i++) {
                const int32_t a = ntru_reduce(block[i], p);
                const int32_t b = ntru_montgomery(block[half + i], w, p, minus_inverse);
                block[i] = a + b;
                block[half + i] = a - b;
            }
        }
    }
}

/* The twiddles of a layer, read backwards, are the negated inverses of those read forwards. */
void ntru_inverse_ntt(int32_t *x, unsigned logm, const ntru_prime *prime)
{
    const size_t m = (size_t)1 << logm;
    const int32_t p = prime->p, *twiddle = prime->twiddles + m;
    const uint32_t minus_inverse = prime->minus_inverse;
    for (size_t half = 1; half < m; half *= 2) {
        for (int32_t *block = x; block < x + m; block += 2 * half) {
            const int32_t w = *--twiddle;
            for (size_t i = 0; i < half; i++) {
                const int32_t a = block[i], b = block[half + i];
                block[i] = ntru_reduce(a + b, p);
                block[half + i] = ntru_montgomery(b - a, w, p, minus_inverse);
            }
        }
    }
    const int32_t one_over_m = -(p >> logm);
    for (size_t i = 0; i < m; i++)
        x[i] = ntru_montgomery(x[i], one_over_m, p, minus_inverse);
}
