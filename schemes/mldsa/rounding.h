/* What signing and verification both do with the commitment w (FIPS 204, section 7.4). */
#ifndef MLDSA_ROUNDING_H
#define MLDSA_ROUNDING_H

#include "kernels.h"

/* A decomposed coefficient is LOW_UNIT * (r0 + GAMMA2) + r1, so sums act on r0 and leave r1. */
#define LOW_SHIFT 6
#define LOW_UNIT  (1 << LOW_SHIFT)

/* Decompose, in place.
 *   bounds: |w| <= INVERSE_BOUND */
void decompose(poly *w);

/* w1Encode, of a decomposed polynomial. */
void pack_high(uint8_t *restrict out, const poly *restrict w);

/* y or z from its bytes. */
void unpack_response(poly *restrict z, const uint8_t *restrict in);

#endif
