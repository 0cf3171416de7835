#include "ntru/portable/twiddles.h"
#include "ntru/residues.h"

/* An exponent is the reversed bits of k, so the twiddle is a product over any split of those bits. */
static int32_t twiddle(size_t k)
{
    return ntru_times(ntru_ntt_coarse[k / 32], ntru_ntt_fine[k % 32]);
}

void ntru_ntt(int32_t *x, unsigned logm)
{
    const int32_t *const end = x + ((size_t)1 << logm);
    size_t k = 1;
    for (size_t half = (size_t)1 << (logm - 1); half > 0; half /= 2) {
        for (int32_t *low = x; low != end; low += half) {
            const int32_t w = twiddle(k++), *const stop = low + half;
            do {
                const int32_t a = ntru_reduce(low[0]), b = ntru_times(low[half], w);
                low[half] = a - b;
                low[0] = a + b;
            } while (++low != stop);
        }
    }
}

/* The twiddles of a layer, read backwards, are the negated inverses of those read forwards. */
void ntru_inverse_ntt(int32_t *x, unsigned logm, int32_t scale)
{
    const size_t m = (size_t)1 << logm;
    size_t k = m;
    for (size_t half = 1; half < m; half *= 2) {
        for (int32_t *low = x; low != x + m; low += half) {
            const int32_t w = twiddle(--k), *const stop = low + half;
            do {
                const int32_t a = low[0], b = low[half];
                low[half] = ntru_times(b - a, w);
                low[0] = ntru_reduce(a + b);
            } while (++low != stop);
        }
    }
    for (size_t i = 0; i < m; i++)
        x[i] = ntru_times(x[i], scale);
}
