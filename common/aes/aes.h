/* The AES-256 keystream (FIPS 197): the encryptions of 0, 1, 2, ... as 16-byte big-endian integers.
 *
 * Buffers may have any alignment and lengths may be zero. A stream has at most 2^32 blocks.
 * No branch or address depends on the key; for public keys, aes/public.h is faster. */
#ifndef AES_H
#define AES_H

#include "aes/kernels.h"

/* Use: init, any number of reads, wipe. Reads are cheapest in large multiples of AES_PAIR_BYTES. */
typedef struct {
    aes_key key;
    uint8_t pair[AES_PAIR_BYTES]; /* its last `unread` bytes come next */
    uint32_t unread;
    uint32_t counter; /* the first block not yet computed */
} aes_stream;

void aes_stream_init(aes_stream *s, const uint8_t key[32]);
void aes_stream_read(aes_stream *s, uint8_t *out, size_t length);
void aes_stream_wipe(aes_stream *s);

/* The first length bytes of the stream in one call; out may overlap key. */
void aes_keystream(uint8_t *out, size_t length, const uint8_t key[32]);

#endif
