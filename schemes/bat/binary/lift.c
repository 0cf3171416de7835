/* The lifts of kernels.h for Q = 128. Only the low 8 bits of each value matter. */
#include "kernels.h"

#include "unroll.h"

_Static_assert(Q2 % 256 == 1, "dividing by Q2 changes nothing modulo 256");

void lift_first(wide_poly *a, low_poly *a_low, bit_poly *alpha, const basis_row *row)
{
    int32_t offset = -((row->total + 1) >> 1); /* runs through (f + g) * u / 2 */

    for (unsigned i = 0; i < N; i += 8) {
        uint32_t bits = 0;

        UNROLL(8)
        for (unsigned j = 0; j < 8; j++) {
            offset += row->sums[i + j];
            const uint32_t value = (uint32_t)(STEP * row->first.c[i + j] - offset);
            const int32_t centred = (int32_t)(value << 25) >> 25;

            a->c[i + j] = centred;
            a_low->c[i + j] = (int8_t)centred;
            bits += (value - (uint32_t)centred) % 256 << j;
        }
        alpha->bytes[i / 8] = (uint8_t)(bits / Q);
    }
}

void lift_second(const wide_poly *p, const low_poly *p_low, bit_poly *zeta, const basis_row *row)
{
    int32_t offset = -63 - ((row->total + 1) >> 1); /* runs through (F + G) * u / 2 - 63 */

    for (unsigned i = 0; i < N; i += 8) {
        uint32_t bits = 0;

        UNROLL(8)
        for (unsigned j = 0; j < 8; j++) {
            /* The least residue of p modulo Q2 is p, or p + Q2 if p is negative. */
            const int32_t quotient = p_low->c[i + j] - p->c[i + j] - (int32_t)((uint32_t)p->c[i + j] >> 31);

            offset += row->sums[i + j];
            bits += ((uint32_t)(STEP * row->first.c[i + j] - offset - quotient) & Q) << j;
        }
        zeta->bytes[i / 8] = (uint8_t)(bits / Q);
    }
}
