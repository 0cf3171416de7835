#ifndef SMAUGT_HASH_STATE_H
#define SMAUGT_HASH_STATE_H

#include "aes/kernels.h"
#include "aes/public.h"

typedef union {
    aes_key secret_key;
    aes_public_key public_key;
    struct {
        uint8_t digest[64]; /* of G */
        size_t read;
    };
} hash_state;

/* The first length bytes of C(key, nonce): AES-256 of the nonce, little-endian, and a big-endian counter from
 * 0, of 8 bytes each. out may be the key. No branch or address depends on the key or the nonce. */
void stream_of_secret(hash_state *state, uint8_t *out, size_t length, const uint8_t key[32], uint64_t nonce);

/* Piece number `index` of C(key, 0), whose pieces are of `blocks` blocks. Its addresses give away the key. */
void stream_of_public(hash_state *state, uint8_t *out, size_t blocks, const uint8_t key[32], unsigned index);

#endif
