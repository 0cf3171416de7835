#include "hash_state.h"

#include "bytes.h"

void stream_of_secret(hash_state *state, uint8_t *out, size_t length, const uint8_t key[32], uint64_t nonce)
{
    uint8_t pair[AES_PAIR_BYTES];

    aes_expand_key(&state->secret_key, key);
    for (size_t at = 0; at < length; at += sizeof pair) {
        for (size_t block = 0; block < 2; block++) {
            store64(pair + block * AES_BLOCK_BYTES, nonce);
            store64(pair + block * AES_BLOCK_BYTES + 8, __builtin_bswap64(at / AES_BLOCK_BYTES + block));
        }
        aes_encrypt_pair(&state->secret_key, length - at < sizeof pair ? pair : out + at, pair,
                         AES256_ROUNDS);
    }
    /* cppcheck-suppress uninitvar ; nothing is copied unless the loop has run */
    memcpy(out + length - length % sizeof pair, pair, length % sizeof pair);
}

void stream_of_public(hash_state *state, uint8_t *out, size_t blocks, const uint8_t key[32], unsigned index)
{
    aes_public_expand_key(&state->public_key, key);
    aes_public_counter_blocks(&state->public_key, out, (uint32_t)(index * blocks), blocks);
}
