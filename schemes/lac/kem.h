/* The parts of the KEM that the key exchanges build on. */
#ifndef LAC_KEM_H
#define LAC_KEM_H

#include <stddef.h>
#include <stdint.h>

#include "params.h"

/* out = SHA-256(first || second). out may overlap either. */
void hash_two(uint8_t out[KEY_BYTES], const uint8_t *first, size_t first_bytes, const uint8_t *second,
              size_t second_bytes);

/* crypto_kem_enc with the caller's message in place of a random one. */
void kem_encapsulate(uint8_t ct[CIPHERTEXT_BYTES], uint8_t ss[KEY_BYTES], const uint8_t pk[PUBLIC_KEY_BYTES],
                     const uint8_t m[MESSAGE_BYTES]);

#endif
