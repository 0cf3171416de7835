/* The portable kernels of the ring, for a prime Q. */
#include "ring.h"

#include "portable/tables.h"

typedef ring_coefficient coefficient;
static const int16_t zetas[] = {RING_ZETAS};
#define MODULUS         Q
#define MODULUS_INVERSE RING_Q_INVERSE
#define LAYERS          RING_LAYERS
#define BLOCK           RING_BLOCK
#include "ntt/template.h"

void ring_forward(ring_poly *p)
{
    forward(p->c);
}

void ring_multiply(ring_poly *a, const ring_poly *b)
{
    for (unsigned i = 0; i < N; i += BLOCK)
        block_product(a->c + i, a->c + i, b->c + i, block_zeta(i / BLOCK));
    for (unsigned i = 0; i < N; i++)
        a->c[i] = (coefficient)times(a->c[i], MONTGOMERY_ONE * MONTGOMERY_ONE % Q);
}

void ring_inverse(ring_poly *p)
{
    inverse(p->c, 1);
}
