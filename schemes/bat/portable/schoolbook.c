/* The portable ring of kernels.h modulo 256. A polynomial is its own transform. */
#include "kernels.h"

#include "ct.h"
#include "frames.h"

void ring_forward(ring_poly *p)
{
    (void)p;
}

OWN_FRAME void ring_multiply(ring_poly *a, const ring_poly *b)
{
    int8_t unwrapped[2 * N]; /* -a, then a */

    for (unsigned i = 0; i < N; i++) {
        unwrapped[i] = (int8_t)-a->c[i];
        unwrapped[N + i] = a->c[i];
    }
    for (unsigned k = 0; k < N; k++) {
        int32_t sum = 0;
        for (unsigned j = 0; j < N; j++)
            sum += unwrapped[N + k - j] * b->c[j];
        a->c[k] = (int8_t)sum;
    }
    ct_wipe(unwrapped, sizeof unwrapped);
}

void ring_inverse(ring_poly *p)
{
    (void)p;
}
