/* Exact products of small polynomials, through transforms modulo a 31-bit prime.
 * Transforms hold Montgomery form: every value times 2^32. */
#ifndef NTRU_RESIDUES_H
#define NTRU_RESIDUES_H

#include "ntru/arithmetic.h"

/* The largest prime below 2^31 that is 1 modulo 2048. */
#define NTRU_P               2147473409
#define NTRU_P_MINUS_INVERSE 0x79BFD7FFu
#define NTRU_P_ONE           ((int32_t)(0x100000000 % NTRU_P)) /* 1 in Montgomery form */
_Static_assert((uint32_t)(NTRU_P *NTRU_P_MINUS_INVERSE) == UINT32_MAX, "not -1/p modulo 2^32");

extern const ntru_prime ntru_p0;

/* The product of any two entries of transforms modulo NTRU_P, reduced. */
static inline int32_t ntru_times(int32_t a, int32_t b)
{
    return ntru_montgomery(a, b, NTRU_P, NTRU_P_MINUS_INVERSE);
}

/* a * b + c * d for entries of such transforms, reduced. b and d must be reduced. */
static inline int32_t ntru_sum_of_products(int32_t a, int32_t b, int32_t c, int32_t d)
{
    return ntru_reduce_wide(ntru_wide(a, b) + ntru_wide(c, d), NTRU_P, NTRU_P_MINUS_INVERSE);
}

/* The sum of two reduced entries, reduced. */
static inline int32_t ntru_plus(int32_t a, int32_t b)
{
    return ntru_reduce(a + b, NTRU_P);
}

/* out = the transform of n = 2^logn small coefficients. */
void ntru_transform(int32_t *out, const int8_t *in, unsigned logn);

#endif
