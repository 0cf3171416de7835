/* The hash functions of NTRU+; each revision defines them. What they leave on the stack, the
 * operation wipes. */
#ifndef NTRUPLUS_SYMMETRIC_H
#define NTRUPLUS_SYMMETRIC_H

#include "kernels.h"

/* What one seed expands to: the string of f or of g, or both. */
#define EXPANDED_WORDS ((1 + ONE_SEED_FOR_F_AND_G) * TERNARY_WORDS)

/* The output of H. */
typedef struct {
    uint8_t secret[SECRET_BYTES];
    uint32_t coins[TERNARY_WORDS];
} derived_keys;
_Static_assert(sizeof(derived_keys) == SECRET_BYTES + TERNARY_BYTES, "H fills it as one string");

void hash_expand(uint32_t out[EXPANDED_WORDS], const uint8_t seed[SEED_BYTES]);

/* Writes TAG_BYTES bytes. */
void hash_tag(uint8_t *tag, const uint8_t pk[POLY_BYTES]);

/* H(message, tag). Both may lie inside *out. */
void hash_h(derived_keys *out, const uint32_t message[PLANE_WORDS], const uint8_t *tag);

/* G of a packed polynomial, and of what poly_pack makes of r with this scale. */
void hash_g(uint32_t pad[TERNARY_WORDS], const uint8_t r[POLY_BYTES]);
void hash_g_poly(uint32_t pad[TERNARY_WORDS], const int16_t r[N], int32_t scale);

#endif
