/* K-PKE (FIPS 203, section 5). Each function leaves secrets on the stack, for its operation to wipe. */
#ifndef MLKEM_PKE_H
#define MLKEM_PKE_H

#include "kernels.h"

/* The matrix's seed takes the place of the message, once that is encrypted. */
typedef struct {
    union {
        uint8_t message[SEED_BYTES];
        stream_seed matrix;
    };
    stream_seed noise;
} pke_seeds;
_Static_assert(sizeof(pke_seeds) == 2 * SEED_BYTES, "the two are hashed as one string");

/* Write t and s, from seeds->noise and the rho that pk already holds. */
void pke_keypair(uint8_t *pk, uint8_t *sk, pke_seeds *seeds);

/* Encrypt seeds->message with seeds->noise. One of ct and expected is NULL: write the ciphertext to ct, or
 * return 0 only if it equals expected. */
uint32_t pke_encrypt(uint8_t *ct, const uint8_t *expected, const uint8_t *pk, pke_seeds *seeds);

void pke_decrypt(uint8_t message[SEED_BYTES], const uint8_t *ct, const uint8_t *sk);

#endif
