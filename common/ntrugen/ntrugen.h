/* Stand-alone key pair generation for BAT, Falcon and Hawk. See docs/ntru-solver.md.
 *
 * f and g hold n coefficients each, at any alignment. The scratch area has NTRU_SCRATCH_BYTES(n) bytes and is
 * 8-byte aligned. It receives the other outputs, one after the other, and the rest of it is wiped:
 *
 *     all     int8_t F[n], G[n]
 *     BAT     int32_t w[n]
 *     Hawk    int16_t q00[n], q01[n]; int32_t q11[n]; uint8_t seed[16, 24 or 40]
 *
 * The only thing that depends on a secret, and is declared public, is that a candidate is dropped. */
#ifndef NTRUGEN_H
#define NTRUGEN_H

#include "ntru/ntru.h"

typedef struct ntrugen_set ntrugen_set;

extern const ntrugen_set ntrugen_bat_128_256, ntrugen_bat_257_512, ntrugen_bat_769_1024;
extern const ntrugen_set ntrugen_falcon_256, ntrugen_falcon_512, ntrugen_falcon_1024;
extern const ntrugen_set ntrugen_hawk_256, ntrugen_hawk_512, ntrugen_hawk_1024;

/* Draw candidates until one passes every test. Calls randombytes once, for 32 bytes.
 * Returns 0, or what randombytes returned if it failed, with f, g and the scratch area all zero. */
int ntrugen_keypair(const ntrugen_set *set, int8_t *f, int8_t *g, void *scratch);

/* Run every test on a given f and g, and compute the other outputs, except Hawk's seed.
 * Returns NTRU_OK, or a negative code of ntru.h with the whole scratch area wiped. */
int ntrugen_complete(const ntrugen_set *set, const int8_t *f, const int8_t *g, void *scratch);

/* Expand a seed of a Hawk set to f and g. Returns NTRU_OK if both are odd; otherwise NTRU_ERR_REJECTED,
 * with f and g unchanged. The scratch area holds secrets on return: the caller wipes it. */
int ntrugen_hawk_expand(const ntrugen_set *set, const uint8_t *seed, int8_t *f, int8_t *g, void *scratch);

#endif
