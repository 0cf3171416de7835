/* The portable ways into and out of the ring of kernels.h, for a prime Q. */
#include "kernels.h"

#include "ct.h"

void ring_transform_small(ring_poly *out, const small_poly *in)
{
    for (unsigned i = 0; i < N; i++)
        out->c[i] = in->c[i];
    ring_forward(out);
}

void ring_transform_bits(ring_poly *out, const bit_poly *in)
{
    for (unsigned i = 0; i < N; i++)
        out->c[i] = (int16_t)(in->bytes[i / 8] >> i % 8 & 1);
    ring_forward(out);
}

uint32_t ring_round(small_poly *c, const ring_poly *y)
{
    int32_t allowance = MAX_LARGE_ERRORS;

    for (unsigned i = 0; i < N; i++) {
        c->c[i] = (int8_t)((y->c[i] + STEP / 2) >> LOG_STEP);
        allowance -= (STEP * c->c[i] - y->c[i]) >> 1 & 1; /* bit 1 is set in -1 and 2, and not in 0 and 1 */
    }
    return ct_mask_nonzero((uint32_t)allowance >> 31);
}
