/* ML-DSA (FIPS 204). Buffers may have any alignment. Only m and sm may overlap. */
#ifndef MLDSA_API_H
#define MLDSA_API_H

#include <stddef.h>
#include <stdint.h>

#include "params.h"

#define CRYPTO_ALGNAME        SET_TITLE
#define CRYPTO_PUBLICKEYBYTES (PK_T1_AT + ROWS * T1_BYTES)
#define CRYPTO_SECRETKEYBYTES (SK_T0_AT + ROWS * T0_BYTES)
#define CRYPTO_BYTES          (SIG_HINTS_AT + OMEGA + ROWS)

/* Each returns 0, or -1 for what it refuses, or -2 if randombytes fails. A length that it gives is then 0.
 * Key generation and signing then fill their outputs with zeros, and opening does not write to m. */
int crypto_sign_keypair(uint8_t *pk, uint8_t *sk);
int crypto_sign(uint8_t *sm, size_t *smlen, const uint8_t *m, size_t mlen, const uint8_t *sk);
int crypto_sign_open(uint8_t *m, size_t *mlen, const uint8_t *sm, size_t smlen, const uint8_t *pk);

#include "further_api.h"

#endif
