#include "aes/aes.h"

#include <string.h>

#include "ct.h"
#include "frames.h"

void aes_stream_init(aes_stream *s, const uint8_t key[32])
{
    aes_expand_key(&s->key, key);
    s->unread = 0;
    s->counter = 0;
}

void aes_stream_read(aes_stream *s, uint8_t *out, size_t length)
{
    while (length > 0) {
        size_t given;
        if (s->unread == 0 && length >= AES_PAIR_BYTES) {
            size_t pairs = length / AES_PAIR_BYTES;
            aes_counter_pairs(&s->key, out, s->counter, pairs);
            s->counter += 2 * (uint32_t)pairs;
            given = pairs * AES_PAIR_BYTES;
        } else {
            if (s->unread == 0) {
                aes_counter_pairs(&s->key, s->pair, s->counter, 1);
                s->counter += 2;
                s->unread = AES_PAIR_BYTES;
            }
            given = length < s->unread ? length : s->unread;
            memcpy(out, s->pair + AES_PAIR_BYTES - s->unread, given);
            s->unread -= (uint32_t)given;
        }
        out += given;
        length -= given;
    }
}

void aes_stream_wipe(aes_stream *s)
{
    ct_wipe(s, sizeof *s);
}

OWN_FRAME void aes_keystream(uint8_t *out, size_t length, const uint8_t key[32])
{
    aes_stream s;
    aes_stream_init(&s, key);
    aes_stream_read(&s, out, length);
    aes_stream_wipe(&s);
}
