/* From a ciphertext polynomial c to the binary secret s. docs/schemes/bat.md derives the method, and has the
 * names used here. No branch or address depends on the key or on c. */
#ifndef BAT_DECODER_H
#define BAT_DECODER_H

#include "bits.h"
#include "wide.h"

typedef struct {
    bit_poly f, big_f;    /* modulo 2 */
    bit_poly alpha, zeta; /* s = F * alpha + f * zeta */
    low_poly a_low, w_low;
    ring_poly c; /* the transform */
    union {
        wide_factors wide; /* a and w */
        struct {
            wide_poly a; /* wide.a, which outlives the rest */
            union {
                basis_row row;
                bits_scratch bits;
            };
        };
    };
} decoder_scratch;

/* Gives s for every ciphertext that the scheme's failure rate counts as decodable, and something else for
 * others. Returns non-zero if a field of f, g, F, G or w in the long key sk is out of range.
 * The caller wipes d. */
uint32_t decode_secret(bit_poly *s, const small_poly *c, const uint8_t *sk, decoder_scratch *d);

#endif
