/* SMAUG-T and TiMER. Buffers may have any alignment and must not overlap. Every string of the right length
 * is a public key or a ciphertext, and rejection is implicit, so the functions return 0 unless randombytes
 * fails. They then return -2, with their outputs all zero. */
#ifndef SMAUGT_API_H
#define SMAUGT_API_H

#include <stdint.h>

#include "params.h"

#define CRYPTO_ALGNAME         SET_TITLE REVISION_TITLE
#define CRYPTO_PUBLICKEYBYTES  PUBLIC_KEY_BYTES
#define CRYPTO_SECRETKEYBYTES  (SK_PUBLIC_KEY_AT + PUBLIC_KEY_BYTES)
#define CRYPTO_CIPHERTEXTBYTES (CT_V_AT + V_BYTES)
#define CRYPTO_BYTES           32

int crypto_kem_keypair(uint8_t *pk, uint8_t *sk);
int crypto_kem_enc(uint8_t *ct, uint8_t *ss, const uint8_t *pk);
int crypto_kem_dec(uint8_t *ss, const uint8_t *ct, const uint8_t *sk);

#endif
