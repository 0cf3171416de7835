/* The steps of signing that meet the secret key (FIPS 204, Algorithm 7, lines 18 to 28). They work on the
 * decomposed w, as section 5.1 of the Dilithium specification shows that one may. No branch or address in
 * them depends on data, and those that return a value give a negative one if the attempt must be rejected. */
#ifndef MLDSA_RESPONSE_H
#define MLDSA_RESPONSE_H

#include <stdbool.h>

#include "rounding.h"

/* A pair is s2 + 2^PAIR_SHIFT s1, so that one product by the challenge gives both. Whatever the key's bytes,
 * each part stays within 11 * 49 = 539, and so the whole within Q / 3. */
#define PAIR_SHIFT 11
#define PAIR_UNIT  (1 << PAIR_SHIFT)

static inline int32_t upper_part(int32_t pair)
{
    return (pair + PAIR_UNIT / 2) >> PAIR_SHIFT;
}

static inline int32_t lower_part(int32_t pair)
{
    return (int32_t)((uint32_t)pair << (32 - PAIR_SHIFT)) >> (32 - PAIR_SHIFT);
}

/* Of a field of z, of a decomposed w - c s2, and of c t0. */
static inline int32_t z_verdict(int32_t field)
{
    return outside(field, BETA + 1, held(2 * GAMMA1 - BETA - 1));
}

static inline int32_t r0_verdict(int32_t word)
{
    return outside(word, held(LOW_UNIT * (BETA + 1)), held(LOW_UNIT * (2 * GAMMA2 - BETA) - 1));
}

static inline int32_t ct0_verdict(int32_t ct0)
{
    return outside(ct0, 1 - GAMMA2, GAMMA2 - 1);
}

/* 0 or 1. The high part stays while -GAMMA2 < r0 <= GAMMA2, and also at -GAMMA2 if it is 0. */
static inline int32_t hint(int32_t word, int32_t ct0)
{
    const int32_t sum = word + LOW_UNIT * ct0;
    return (int32_t)((uint32_t)(outside(sum, LOW_UNIT, LOW_UNIT * (2 * GAMMA2 + 1) - 1) & (sum | -sum)) >>
                     31);
}

/* Whether a verdict is negative. This is where it becomes public. */
static inline bool rejects(int32_t verdict)
{
    uint32_t rejected = (uint32_t)verdict >> 31;
    CT_DECLASSIFY(&rejected, sizeof rejected, "the rejection of an attempt says nothing about s1, s2 or K");
    if (rejected) {
        CT_KEEP_BRANCH();
        return true;
    }
    return false;
}

/* The pair of a row. Rows from COLUMNS on have no s1. */
void unpack_pair(poly *restrict pair, const uint8_t *restrict sk, unsigned row);

/* Turn the bytes of y into those of z = y + c s1, given c times the pair. */
int32_t add_to_mask(uint8_t *restrict z, const poly *restrict product);

/* Subtract c s2 from the low part of w. */
int32_t subtract_from_low(poly *restrict w, const poly *restrict product);

void unpack_t0(poly *restrict t0, const uint8_t *restrict in);

/* Replace w by its hints, as 0 or 1, given c t0; and take their number from *room. */
int32_t make_hints(poly *restrict w, const poly *restrict product, int32_t *room);

/* HintBitPack, once an attempt is accepted. Each hint is a byte, and they are `stride` apart. */
void pack_hints(uint8_t out[OMEGA + ROWS], const uint8_t *hints, size_t stride);

#endif
