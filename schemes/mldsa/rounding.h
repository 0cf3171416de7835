/* What signing and verification both do with the commitment w (FIPS 204, section 7.4). */
#ifndef MLDSA_ROUNDING_H
#define MLDSA_ROUNDING_H

#include "fields.h"

/* A decomposed coefficient is LOW_UNIT * (r0 + GAMMA2) + r1, so sums act on r0 and leave r1. */
#define LOW_SHIFT 6
#define LOW_UNIT  (1 << LOW_SHIFT)

/* Just below 2^48 / (2 GAMMA2), so that a multiple of 2 GAMMA2 falls to the quotient before, as r0 = GAMMA2
 * must, and every other number below Q gives its own. */
#define RECIPROCAL ((uint32_t)(((1ull << 48) - 1) / (2 * GAMMA2)))

/* Decompose. The last GAMMA2 residues, whose r1 the standard wraps to 0, come first here.
 *   bounds: |w| < Q - GAMMA2 */
static inline int32_t decomposed(int32_t w)
{
    int32_t raised = w + held(GAMMA2);
    raised += held(Q) & sign_mask(raised);
    const int32_t high = (int32_t)((uint64_t)(uint32_t)raised * RECIPROCAL >> 48);
    return raised * LOW_UNIT - high * held(2 * GAMMA2 * LOW_UNIT - 1);
}

/* The same for each coefficient, in place. */
void decompose(poly *w);

/* w1Encode, of a decomposed polynomial. */
void pack_high(uint8_t *restrict out, const poly *restrict w);

/* y or z from its bytes. */
void unpack_response(poly *restrict z, const uint8_t *restrict in);

#endif
