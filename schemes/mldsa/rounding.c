#include "rounding.h"

#include "fields.h"
#include "unroll.h"

/* Just below 2^48 / (2 GAMMA2), so that a multiple of 2 GAMMA2 falls to the quotient before, as r0 = GAMMA2
 * must, and every other number below Q gives its own. */
#define RECIPROCAL ((uint32_t)(((1ull << 48) - 1) / (2 * GAMMA2)))

void decompose(poly *w)
{
    const int32_t gamma2 = held(GAMMA2), q = held(Q), step = held(2 * GAMMA2 * LOW_UNIT - 1);

    UNROLL(8)
    for (unsigned i = 0; i < N; i++) {
        /* The last GAMMA2 residues, whose r1 the standard wraps to 0, come first here. */
        int32_t raised = w->c[i] + gamma2;
        raised += q & sign_mask(raised);
        const int32_t high = (int32_t)((uint64_t)(uint32_t)raised * RECIPROCAL >> 48);
        w->c[i] = raised * LOW_UNIT - high * step;
    }
}

void pack_high(uint8_t *restrict out, const poly *restrict w)
{
    uint32_t pending = 0;

    EACH_FIELD (W1_BITS)
        write_field(out, W1_BITS, first, i, &pending, w->c[first + i] & (LOW_UNIT - 1));
}

void unpack_response(poly *restrict z, const uint8_t *restrict in)
{
    EACH_FIELD (Z_BITS)
        z->c[first + i] = GAMMA1 - read_field(in, Z_BITS, first, i);
}
