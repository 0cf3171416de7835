/* NTRU+, by Jonghyun Kim and Jong Hwan Park. Buffers may have any alignment and must not overlap. */
#ifndef NTRUPLUS_API_H
#define NTRUPLUS_API_H

#include <stdint.h>

#include "params.h"

#define CRYPTO_PUBLICKEYBYTES  POLY_BYTES
#define CRYPTO_SECRETKEYBYTES  (2 * POLY_BYTES + TAG_BYTES)
#define CRYPTO_CIPHERTEXTBYTES POLY_BYTES
#define CRYPTO_BYTES           SECRET_BYTES

/* Returns 0; or -2, with pk and sk all zero, if randombytes fails. */
int crypto_kem_keypair(uint8_t *pk, uint8_t *sk);

/* Returns 0; or, with ct and ss all zero, 1 if pk is not a valid encoding and -2 if randombytes fails. */
int crypto_kem_enc(uint8_t *ct, uint8_t *ss, const uint8_t *pk);

/* Returns 0; or 1, with ss all zero, if ct is rejected or sk is not a valid encoding. */
int crypto_kem_dec(uint8_t *ss, const uint8_t *ct, const uint8_t *sk);

#endif
