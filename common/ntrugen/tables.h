/* What common/ntru/tables.py generates for the key pair generators. */
#ifndef NTRUGEN_TABLES_H
#define NTRUGEN_TABLES_H

#include "ntrugen/kernels.h"

extern const ntrugen_distribution ntrugen_gaussian_bat_128_256, ntrugen_gaussian_bat_257_512,
    ntrugen_gaussian_bat_769_1024;
extern const ntrugen_distribution ntrugen_gaussian_falcon_256, ntrugen_gaussian_falcon_512,
    ntrugen_gaussian_falcon_1024;

typedef struct {
    int32_t p;              /* 1 modulo 2048, and between 2^31 - 2^20 and 2^31 */
    uint32_t minus_inverse; /* -1/p mod 2^32 */
    int32_t roots[11]; /* entry k has the order 2^(k + 1) and is the square of the next; all times 2^32 */
} ntrugen_prime;

/* The two largest such primes, for a test of Hawk. */
extern const ntrugen_prime ntrugen_hawk_primes[2];

#endif
