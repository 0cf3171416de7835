/* Buffering and padding for SHA-256 and SHA-512. */
#include "sha2/sha2.h"

#include <string.h>

#include "bytes.h"
#include "ct.h"
#include "frames.h"

/* Inlined, so that size is a constant and one kernel is chosen. At -O0 GCC would keep both, and warn. */
#ifdef __OPTIMIZE__
#define SPECIALISED static inline __attribute__((always_inline))
#else
#define SPECIALISED static
#endif

/* Not a function pointer, which at -O0 would hide the depth of the stack from the wipe. */
SPECIALISED void compress(size_t size, void *state, const uint8_t *in, size_t count)
{
    if (size == SHA2_256_BLOCK)
        sha2_256_compress(state, in, count);
    else
        sha2_512_compress(state, in, count);
}

SPECIALISED void update(size_t size, void *state, uint8_t *block, uint64_t *total, const uint8_t *in,
                        size_t length)
{
    size_t used = (size_t)*total & (size - 1);
    *total += length;
    if (used > 0 && length >= size - used) {
        memcpy(block + used, in, size - used);
        compress(size, state, block, 1);
        in += size - used;
        length -= size - used;
        used = 0;
    }
    size_t rest = length & (size - 1);
    if (length >= size)
        compress(size, state, in, length >> __builtin_ctz((unsigned)size));
    if (rest > 0)
        memcpy(block + used, in + (length - rest), rest);
}

/* The length field takes the last eighth of a block. */
SPECIALISED void pad(size_t size, void *state, uint8_t *block, uint64_t total)
{
    size_t used = (size_t)total & (size - 1);
    block[used++] = 0x80;
    if (used > size - size / 8) {
        memset(block + used, 0, size - used);
        compress(size, state, block, 1);
        used = 0;
    }
    memset(block + used, 0, size - 8 - used);
    store64(block + size - 8, __builtin_bswap64(8 * total));
    compress(size, state, block, 1);
}

void sha2_256_init(sha2_256_context *c)
{
    memcpy(c->state, sha2_256_initial, sizeof c->state);
    c->length = 0;
}

void sha2_256_update(sha2_256_context *c, const uint8_t *in, size_t length)
{
    update(SHA2_256_BLOCK, c->state, c->block, &c->length, in, length);
}

void sha2_256_final(sha2_256_context *c, uint8_t out[32])
{
    pad(SHA2_256_BLOCK, c->state, c->block, c->length);
    for (size_t i = 0; i < 8; i++)
        store32(out + 4 * i, __builtin_bswap32(c->state[i]));
    ct_wipe(c, sizeof *c);
}

OWN_FRAME void sha2_256(uint8_t out[32], const uint8_t *in, size_t length)
{
    sha2_256_context c;
    sha2_256_init(&c);
    sha2_256_update(&c, in, length);
    sha2_256_final(&c, out);
}

void sha2_512_init(sha2_512_context *c)
{
    memcpy(c->state, sha2_512_initial, sizeof c->state);
    c->length = 0;
}

void sha2_512_update(sha2_512_context *c, const uint8_t *in, size_t length)
{
    update(SHA2_512_BLOCK, c->state, c->block, &c->length, in, length);
}

void sha2_512_final(sha2_512_context *c, uint8_t out[64])
{
    pad(SHA2_512_BLOCK, c->state, c->block, c->length);
    for (size_t i = 0; i < 8; i++)
        store64(out + 8 * i, __builtin_bswap64(c->state[i]));
    ct_wipe(c, sizeof *c);
}

OWN_FRAME void sha2_512(uint8_t out[64], const uint8_t *in, size_t length)
{
    sha2_512_context c;
    sha2_512_init(&c);
    sha2_512_update(&c, in, length);
    sha2_512_final(&c, out);
}
