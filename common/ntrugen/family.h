/* What the three families of key pair generators supply and share. */
#ifndef NTRUGEN_FAMILY_H
#define NTRUGEN_FAMILY_H

#include "ntrugen/kernels.h"
#include "ntrugen/ntrugen.h"
#include "ntrugen/tables.h"

#define NTRUGEN_MAX_SEED_BYTES 40

struct ntrugen_set {
    const ntru_profile *profile;
    const void *parameters;               /* the family's own */
    const ntrugen_distribution *gaussian; /* for ntrugen_draw_gaussian */
    uint8_t seed_bytes;
    uint8_t output_bytes; /* in the scratch area for each coefficient, without the seed */

    /* The link finds the depth of these two by their functions' names: see WIPE_MAY_CALL in ntrugen.c. */

    /* Draw until f and g are odd, and give their seed if they have one. */
    void (*draw)(const ntrugen_set *set, ntrugen_stream *stream, uint8_t *seed, int8_t *f, int8_t *g,
                 void *scratch);

    /* As ntrugen_complete, without the wiping. */
    int (*complete)(const ntrugen_set *set, const int8_t *f, const int8_t *g, void *scratch);
};

/* The `draw` of BAT and Falcon: f and g are redrawn one at a time. */
void ntrugen_draw_gaussian(const ntrugen_set *set, ntrugen_stream *stream, uint8_t *seed, int8_t *f,
                           int8_t *g, void *scratch);

/* NTRU_OK if f and g are odd and least <= weight * |f|^2 + |g|^2 <= most; otherwise NTRU_ERR_REJECTED. */
int ntrugen_test_norm(const ntrugen_set *set, const int8_t *f, const int8_t *g, uint32_t weight,
                      uint32_t least, uint32_t most);

/* Non-zero unless a self-adjoint polynomial, with coefficients below 2^30 in size, is invertible modulo the
 * prime. work is 3n/4 words of scratch. */
uint32_t ntrugen_is_singular(const int32_t *x, unsigned logn, const ntrugen_prime *prime, int32_t *work);

#endif
