/* Ring arithmetic in portable C, by a complete NTT modulo AUX_Q that needs no table. Contracts: kernels.h. */
#include <string.h>

#include "ct.h"
#include "frames.h"
#include "kernels.h"
#include "modq.h"

#define MONTGOMERY_ONE ((int32_t)((INT64_C(1) << 32) % AUX_Q))
#define AUX_Q_INVERSE  (2u - AUX_Q) /* mod 2^32 */
#define NON_RESIDUE    5

_Static_assert((AUX_Q - 1) % (1 << 16) == 0, "(1 + x)(1 - x) = 1 mod 2^32 for x = AUX_Q - 1");
_Static_assert(4 * PRODUCT_BOUND < AUX_Q, "the last multiplication leaves the integer itself");

/* a * b / 2^32 mod AUX_Q, within AUX_Q / 2 of the real quotient. */
static int32_t multiply(int32_t a, int32_t b)
{
    const int64_t product = (int64_t)a * b;
    const int32_t multiple = (int32_t)((uint32_t)product * AUX_Q_INVERSE);
    return (int32_t)((product - (int64_t)multiple * AUX_Q) >> 32);
}

/* psi^exponent * 2^32, for a psi of order 2N. */
static int32_t root_power(uint32_t exponent)
{
    int32_t result = MONTGOMERY_ONE, square = NON_RESIDUE * MONTGOMERY_ONE;
    for (exponent *= (AUX_Q - 1) / (2 * N); exponent != 0; exponent >>= 1) {
        if (exponent & 1) {
            result = multiply(result, square);
        }
        square = multiply(square, square);
    }
    return result;
}

/* Step through the blocks of a layer in bit-reversed order, which makes their twiddles a geometric series. */
static size_t next_block(size_t start)
{
    size_t bit = N / 2;
    for (; start & bit; bit /= 2) {
        start ^= bit;
    }
    return start | bit;
}

/* Each layer adds less than AUX_Q to the size of a coefficient. */
static void forward(int32_t x[N])
{
    for (uint32_t half = N / 2, blocks = 1; half > 0; half /= 2, blocks *= 2) {
        int32_t twiddle = root_power(half);
        const int32_t ratio = multiply(twiddle, twiddle);
        for (size_t block = 0, start = 0; block < blocks; block++, start = next_block(start)) {
            for (size_t i = start; i < start + half; i++) {
                const int32_t term = multiply(x[i + half], twiddle);
                x[i + half] = x[i] - term;
                x[i] += term;
            }
            twiddle = multiply(twiddle, ratio);
        }
    }
}

/* The inverse, times N. Both results of a butterfly are reduced. */
static void inverse(int32_t x[N])
{
    for (uint32_t half = 1, blocks = N / 2; half < N; half *= 2, blocks /= 2) {
        int32_t twiddle = root_power(2 * N - half);
        const int32_t ratio = multiply(twiddle, twiddle);
        for (size_t block = 0, start = 0; block < blocks; block++, start = next_block(start)) {
            for (size_t i = start; i < start + half; i++) {
                const int32_t difference = x[i] - x[i + half];
                x[i] = multiply(x[i] + x[i + half], MONTGOMERY_ONE);
                x[i + half] = multiply(difference, twiddle);
            }
            twiddle = multiply(twiddle, ratio);
        }
    }
}

void ternary_pack(ternary *out, const uint8_t in[N])
{
    memset(out, 0, sizeof *out);
    for (size_t i = 0; i < N; i++) {
        out->words[i / 16] |= (in[i] & 3u) << 2 * (i % 16);
    }
}

OWN_FRAME void poly_mul(poly *out, const uint8_t a[N], const ternary *s, size_t count)
{
    /* 2^64 / N: one 2^32 for the pointwise product and one for the multiplication by this. */
    const int32_t scale = (int32_t)((INT64_C(1) << (32 - LOG_N)) * MONTGOMERY_ONE % AUX_Q);
    int32_t x[N], y[N];

    for (size_t i = 0; i < N; i++) {
        x[i] = a[i];
        y[i] = (int32_t)((s->words[i / 16] >> 2 * (i % 16) & 3) ^ 2) - 2;
    }
    forward(x);
    forward(y);
    for (size_t i = 0; i < N; i++) {
        x[i] = multiply(x[i], y[i]);
    }
    inverse(x);
    for (size_t i = 0; i < count; i++) {
        out->bytes[i] = mod_q((uint32_t)(multiply(x[i], scale) + PRODUCT_SHIFT));
    }
    ct_wipe(x, sizeof x);
    ct_wipe(y, sizeof y);
}

void poly_sub(poly *x, const poly *y)
{
    for (size_t i = 0; i < N; i++) {
        x->bytes[i] = mod_q((uint32_t)(x->bytes[i] + Q - y->bytes[i]));
    }
}
