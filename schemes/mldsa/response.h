/* The steps of signing that meet the secret key (FIPS 204, Algorithm 7, lines 18 to 28). They work on the
 * decomposed w, as section 5.1 of the Dilithium specification shows that one may. No branch or address in
 * them depends on data, and those that return a value give a negative one if the attempt must be rejected. */
#ifndef MLDSA_RESPONSE_H
#define MLDSA_RESPONSE_H

#include "kernels.h"

/* A pair is s2 + 2^PAIR_SHIFT s1, so that one product by the challenge gives both. Whatever the key's bytes,
 * each part stays within 11 * 49 = 539, and so the whole within Q / 3. */
#define PAIR_SHIFT 11

/* The pair of a row. Rows from COLUMNS on have no s1. */
void unpack_pair(poly *restrict pair, const uint8_t *restrict sk, unsigned row);

/* Turn the bytes of y into those of z = y + c s1, given c times the pair. */
int32_t add_to_mask(uint8_t *restrict z, const poly *restrict product);

/* Subtract c s2 from the low part of w. */
int32_t subtract_from_low(poly *restrict w, const poly *restrict product);

void unpack_t0(poly *restrict t0, const uint8_t *restrict in);

/* Replace w by its hints, as 0 or 1, given c t0; and take their number from *room. */
int32_t make_hints(poly *restrict w, const poly *restrict product, int32_t *room);

#endif
