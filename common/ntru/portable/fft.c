#include "ntru/arithmetic.h"
#include "ntru/portable/twiddles.h"

static ntru_complex twiddle(size_t k)
{
    const ntru_complex even = ntru_fft_even_twiddles[k / 2];
    return k % 2 ? (ntru_complex){-even.im, even.re} : even;
}

/* round(-a * b / 2^32), with ties upwards like ntru_high */
static int32_t negated_high(int32_t a, int32_t b)
{
    return (int32_t)((0x80000000u - ntru_wide(a, b)) >> 32);
}

/* (re + i*im) * w / 2 */
static ntru_complex half_product(int32_t re, int32_t im, ntru_complex w)
{
    return (ntru_complex){ntru_add(ntru_high(re, w.re), negated_high(im, w.im)),
                          ntru_add(ntru_high(re, w.im), ntru_high(im, w.re))};
}

void ntru_fft(int32_t *x, unsigned logn)
{
    const size_t size = (size_t)1 << (logn - 1);
    int32_t *re = x, *im = x + size;
    size_t k = 1;
    for (unsigned layer = logn - 1; layer-- > 0;) {
        const size_t half = (size_t)1 << layer;
        const unsigned halve = layer & 1;
        for (size_t block = 0; block < size; block += 2 * half) {
            const ntru_complex w = twiddle(k++);
            for (size_t i = block, j = block + half; i < block + half; i++, j++) {
                const ntru_complex product = half_product(re[j], im[j], w);
                const ntru_complex a = {re[i] >> halve, im[i] >> halve};
                const ntru_complex b = {ntru_shift_left(product.re, 1 - halve),
                                        ntru_shift_left(product.im, 1 - halve)};
                re[i] = ntru_add(a.re, b.re);
                im[i] = ntru_add(a.im, b.im);
                re[j] = ntru_sub(a.re, b.re);
                im[j] = ntru_sub(a.im, b.im);
            }
        }
    }
}

void ntru_inverse_fft(int32_t *x, unsigned logn)
{
    const size_t size = (size_t)1 << (logn - 1);
    int32_t *re = x, *im = x + size;
    for (size_t half = 1, blocks = size / 2; half < size; half *= 2, blocks /= 2) {
        for (size_t block = 0, k = blocks; block < size; block += 2 * half) {
            const ntru_complex w = twiddle(k++);
            for (size_t i = block, j = block + half; i < block + half; i++, j++) {
                const ntru_complex d = {ntru_sub(re[i], re[j]), ntru_sub(im[i], im[j])};
                re[i] = ntru_add(re[j], d.re >> 1);
                im[i] = ntru_add(im[j], d.im >> 1);
                re[j] = ntru_add(ntru_high(d.re, w.re), ntru_high(d.im, w.im));
                im[j] = ntru_add(ntru_high(d.im, w.re), negated_high(d.re, w.im));
            }
        }
    }
}
