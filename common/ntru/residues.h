/* Exact products of small polynomials, through transforms modulo NTRU_P.
 * A product of entries is divided by 2^32, and ntru_interpolate is told how often that has happened. */
#ifndef NTRU_RESIDUES_H
#define NTRU_RESIDUES_H

#include "ntru/arithmetic.h"

#define NTRU_P_MINUS_INVERSE 0x13BFC7FFu
_Static_assert((uint32_t)(NTRU_P *NTRU_P_MINUS_INVERSE) == UINT32_MAX, "not -1/p modulo 2^32");

/* The prime, hidden from the compiler, which would trade one multiplication by it for several shifts. */
static inline int32_t ntru_prime(void)
{
    return (int32_t)ct_barrier(NTRU_P);
}

/* A member of the class of any a, within 0.5002 p. It is 0 for a multiple of p. */
static inline int32_t ntru_reduce(int32_t a)
{
    return ntru_sub(a, ntru_mul(((a >> 28) + 1) >> 1, ntru_prime()));
}

/* x / 2^32, within p/2 + |x| / 2^32, for a signed x of at most 2^62 in size. */
static inline int32_t ntru_reduce_wide(uint64_t x)
{
    return (int32_t)((x + ntru_wide((int32_t)((uint32_t)x * NTRU_P_MINUS_INVERSE), ntru_prime())) >> 32);
}

/* a * b / 2^32. For entries of transforms it is below 0.94 p in size, and so fit to be interpolated. */
static inline int32_t ntru_times(int32_t a, int32_t b)
{
    return ntru_reduce_wide(ntru_wide(a, b));
}

/* (a * b + c * d) / 2^32 for entries of transforms, within 0.5002 p. */
static inline int32_t ntru_sum_of_products(int32_t a, int32_t b, int32_t c, int32_t d)
{
    return ntru_reduce(ntru_reduce_wide(ntru_wide(a, b) + ntru_wide(c, d)));
}

/* out = the transform of n = 2^logn small coefficients. */
void ntru_transform(int32_t *out, const int8_t *in, unsigned logn);

/* From a transform whose entries are products of 2, 3 or 4 factors, to its coefficients.
 * Those of at most NTRU_EXACT in size come out as themselves. */
void ntru_interpolate(int32_t *x, unsigned logm, unsigned factors);

#endif
