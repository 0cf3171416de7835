/* Between ternary strings and polynomials, 16 bits of each plane at a time. */
#include "kernels.h"

/* The coefficients that one halfword of a plane stands for: its bit k is coefficient first + k * step. */
typedef struct {
    size_t first, step;
} comb;

static comb comb_of(size_t halfword)
{
    if (!TRANSPOSED_BITS)
        return (comb){16 * halfword, 1};

    /* The halfwords come in runs of 16, then of the powers of two that make up the rest. A run is a matrix of
     * bits that is read by columns. */
    size_t run = 16;
    while ((halfword | (run - 1)) >= N / 16)
        run /= 2;
    size_t row = halfword & (run - 1);
    return (comb){16 * (halfword - row) + row, run};
}

static uint32_t plane_bits(const uint32_t *plane, size_t halfword)
{
    return plane[halfword / 2] >> (halfword % 2 * 16);
}

void poly_sample(int16_t a[N], const uint32_t string[TERNARY_WORDS])
{
    for (size_t i = 0; i < N / 16; i++) {
        comb c = comb_of(i);
        uint32_t plus = plane_bits(string, i), minus = plane_bits(string + PLANE_WORDS, i);
        for (size_t k = 0; k < 16; k++)
            a[c.first + k * c.step] = (int16_t)(1 + (plus >> k & 1) - (minus >> k & 1));
    }
}

uint32_t ternary_differs(const int16_t a[N], const uint32_t string[TERNARY_WORDS])
{
    uint32_t difference = 0;
    for (size_t i = 0; i < N / 16; i++) {
        comb c = comb_of(i);
        uint32_t plus = plane_bits(string, i), minus = plane_bits(string + PLANE_WORDS, i);
        for (size_t k = 0; k < 16; k++)
            difference |= (uint32_t)(a[c.first + k * c.step] + (int32_t)(minus >> k & 1)) - (plus >> k & 1);
    }
    return difference;
}

/* x mod 3 in 0..2, for centred x. It is made positive first; then the fraction of x / 3 shows the remainder.
 */
static uint32_t remainder3(int32_t x)
{
    _Static_assert(CENTRED_BOUND % 3 == 0, "adding it keeps the remainder");
    return (uint32_t)(x + CENTRED_BOUND) * (65536 / 3 + 1) >> 14 & 3;
}

void poly_mod3(uint32_t string[TERNARY_WORDS], const int16_t a[N])
{
    for (size_t word = 0; word < PLANE_WORDS; word++) {
        uint32_t plus = 0, minus = 0;
        for (size_t half = 0; half < 2; half++) {
            comb c = comb_of(2 * word + half);
            for (size_t k = 0; k < 16; k++) {
                uint32_t remainder = remainder3(a[c.first + k * c.step]);
                plus |= (remainder & 1) << (16 * half + k);
                minus |= (remainder >> 1) << (16 * half + k);
            }
        }
        string[word] = plus;
        string[PLANE_WORDS + word] = minus;
    }
}
