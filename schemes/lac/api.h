/* LAC.CCA, the key encapsulation mechanism. The functions return 0; or -2, with their outputs all zero, if
 * randombytes fails. */
#ifndef LAC_API_H
#define LAC_API_H

#include <stdint.h>

#include "params.h"

#define CRYPTO_ALGNAME         SET_NAME
#define CRYPTO_PUBLICKEYBYTES  PUBLIC_KEY_BYTES
#define CRYPTO_SECRETKEYBYTES  SECRET_KEY_BYTES
#define CRYPTO_CIPHERTEXTBYTES CIPHERTEXT_BYTES
#define CRYPTO_BYTES           KEY_BYTES

/* These keys also serve the primitives in protocols.h. */
int crypto_kem_keypair(uint8_t *pk, uint8_t *sk);
int crypto_kem_enc(uint8_t *ct, uint8_t *ss, const uint8_t *pk);

/* A ciphertext that is not a true encapsulation gives a pseudorandom ss. */
int crypto_kem_dec(uint8_t *ss, const uint8_t *ct, const uint8_t *sk);

#endif
