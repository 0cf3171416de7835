/* Counter mode, on blocks that hold the diversifier, the limit and the count, the last two big-endian. */
#include "pqm4/nistseedexpander.h"

#include <string.h>

#include "bytes.h"
#include "pqm4/aes.h"

enum { LIMIT_AT = 8, COUNT_AT = 12 };

int seedexpander_init(AES_XOF_struct *state, const uint8_t *seed, const uint8_t *diversifier, size_t limit)
{
    if ((uint32_t)limit != limit)
        return RNG_BAD_MAXLEN;
    *state = (AES_XOF_struct){.buffer_pos = sizeof state->buffer, .length_remaining = limit};
    memcpy(state->key, seed, sizeof state->key);
    memcpy(state->ctr, diversifier, LIMIT_AT);
    store32(state->ctr + LIMIT_AT, __builtin_bswap32((uint32_t)limit));
    return RNG_SUCCESS;
}

int seedexpander(AES_XOF_struct *state, uint8_t *out, size_t length)
{
    if (out == NULL)
        return RNG_BAD_OUTBUF;
    if (length >= state->length_remaining)
        return RNG_BAD_REQ_LEN;
    state->length_remaining -= length;

    aes256ctx key;
    aes256_ecb_keyexp(&key, state->key);
    for (size_t i = 0; i < length; i++) {
        if (state->buffer_pos == sizeof state->buffer) {
            aes256_ecb(state->buffer, state->ctr, 1, &key);
            store32(state->ctr + COUNT_AT,
                    __builtin_bswap32(__builtin_bswap32(load32(state->ctr + COUNT_AT)) + 1));
            state->buffer_pos = 0;
        }
        out[i] = state->buffer[state->buffer_pos++];
    }
    aes256_ctx_release(&key);
    return RNG_SUCCESS;
}
