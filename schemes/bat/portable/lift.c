/* The portable lifts of kernels.h for a prime Q. */
#include "decoder.h"

#include "prime/reduce.h"

/* p / Q2 rounded down, for p < 2^28. */
static inline int32_t quotient_by_q2(uint32_t p)
{
    return (int32_t)((uint64_t)p * ((UINT64_C(1) << 46) / Q2 + 1) >> 46);
}

void lift_first(wide_poly *a, low_poly *a_low, bit_poly *alpha, const basis_row *row)
{
    int32_t offset = -((row->total + 1) >> 1); /* runs through (f + g) * u / 2 */

    for (unsigned i = 0; i < N; i++) {
        offset += row->sums[i];
        const int32_t value = STEP * row->first.c[i] - offset;

        a->c[WIDE_INDEX(i)] = centre(value);
        bits_append(a_low, i, (uint32_t)centre(value));
        bits_append(alpha, i, (uint32_t)nearest_multiple(value));
    }
}

void lift_second(const wide_poly *p, const low_poly *p_low, bit_poly *zeta, const basis_row *row)
{
    int32_t offset = 1 - ((row->total + 1) >> 1); /* runs through ((F + G) * u + 1) / 2 */

    for (unsigned i = 0; i < N; i++) {
        offset += row->sums[i];
        const uint32_t positive = (uint32_t)(p->c[WIDE_INDEX(i)] + WIDE_Q);
        const int32_t value = STEP * row->first.c[i] - offset - quotient_by_q2(positive);

        bits_append(zeta, i, (uint32_t)nearest_multiple(value) + positive);
    }
    for (unsigned i = 0; i < N / 32; i++)
        zeta->words[i] ^= p_low->words[i];
}
