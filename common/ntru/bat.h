/* The NTRU trapdoor of BAT: from (f, g) to F, G and w, with the norm test on the decoding basis.
 *
 * Names and signs are BAT's own: g*F - f*G = q. For every function below:
 *   in:     f and g hold n coefficients each, in -7 ... 7, at any alignment, outside the scratch area
 *   memory: scratch has NTRU_SCRATCH_BYTES(n) bytes and is 8-byte aligned. It holds secrets on
 *           return, whatever the result, and so does the stack that the call used: the caller wipes both.
 *   result: NTRU_OK, or a negative NTRU_ code of ntru.h when the candidate must be dropped
 *   timing: only that result, which is already declared public, depends on the polynomials */
#ifndef NTRU_BAT_H
#define NTRU_BAT_H

#include "ntru/ntru.h"

typedef struct {
    const ntru_profile *profile;
    uint64_t basis_bound;      /* D, on gamma^2 |q'F - fw|^2 + |q'G - gw|^2 */
    uint32_t reciprocal_bound; /* D / (q q' gamma)^2, with 32 fraction bits */
    uint16_t norm_bound;       /* B, on gamma^2 |f|^2 + |g|^2 */
    uint8_t gamma2;
    uint8_t numerator_bits; /* fraction bits in the spectrum of w's numerator */
} ntru_bat_set;

extern const ntru_bat_set ntru_bat_128_256, ntru_bat_257_512, ntru_bat_769_1024;

/* Where w lies in the scratch area, as n values of type int32_t, after F and G. */
#define NTRU_BAT_W(scratch, n) ((int32_t *)(scratch) + (n) / 2)

/* Predict from f and g alone whether ntru_bat_w will accept. It costs a few per cent of a solver call
 * and drops about half of all candidates. Call it after the test on gamma^2 |f|^2 + |g|^2. */
int ntru_bat_predict(const ntru_bat_set *set, const int8_t *f, const int8_t *g, void *scratch);

/* Solve g*F - f*G = q for odd f and g, giving up unless both are invertible modulo q.
 * Leaves the reduced solution, with coefficients in -31 ... 31, at
 * NTRU_F(scratch, n) and NTRU_G(scratch, n). */
int ntru_bat_solve(const ntru_bat_set *set, const int8_t *f, const int8_t *g, void *scratch);

/* Compute w, and test its range and the norm of (q'F - fw, q'G - gw).
 *   in:  F and G at NTRU_F(scratch, n) and NTRU_G(scratch, n), in -31 ... 31, either left there by
 *        ntru_bat_solve or written by the caller; they need not solve the equation
 *   out: F and G unchanged, and w, in -65535 ... 65535, at NTRU_BAT_W(scratch, n) */
int ntru_bat_w(const ntru_bat_set *set, const int8_t *f, const int8_t *g, void *scratch);

/* All three in turn, and four transforms cheaper. */
int ntru_bat_trapdoor(const ntru_bat_set *set, const int8_t *f, const int8_t *g, void *scratch);

#endif
