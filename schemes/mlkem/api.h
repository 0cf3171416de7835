/* ML-KEM (FIPS 203). Buffers may have any alignment and must not overlap. */
#ifndef MLKEM_API_H
#define MLKEM_API_H

#include <stdint.h>

#include "params.h"

#define CRYPTO_ALGNAME         SET_TITLE
#define CRYPTO_PUBLICKEYBYTES  PUBLIC_KEY_BYTES
#define CRYPTO_SECRETKEYBYTES  (SK_REJECTION_AT + SEED_BYTES)
#define CRYPTO_CIPHERTEXTBYTES (CT_V_AT + V_BYTES)
#define CRYPTO_BYTES           32

/* Each returns 0, or fills its outputs with zeros and returns -1 for a public key that crypto_kem_check_pk
 * refuses and -2 if randombytes fails. Rejection of a ciphertext is implicit. */
int crypto_kem_keypair(uint8_t *pk, uint8_t *sk);
int crypto_kem_enc(uint8_t *ct, uint8_t *ss, const uint8_t *pk);
int crypto_kem_dec(uint8_t *ss, const uint8_t *ct, const uint8_t *sk);

#include "further_api.h"

#endif
