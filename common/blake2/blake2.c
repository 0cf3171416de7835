/* Padding and the counter mode, over either back end's compression functions. */
#include "blake2/blake2.h"

#include "blake2/kernels.h"
#include "ct.h"
#include "frames.h"

#define COUNTER_BYTES 16 /* the label and the block number */

/* Zero an aligned object, even one that is never read again. At these sizes memset takes twice as long. */
#ifdef SMALL
#define ZERO(object) ct_wipe(&(object), sizeof(object))
#else
#define ZERO(object) zero_words(&(object), sizeof(object) / 4)
static inline void zero_words(void *object, size_t count)
{
    const uint32_t zero = ct_barrier(0); /* or the loop becomes a call of memset */

#pragma GCC unroll 48
    for (size_t i = 0; i < count; i++)
        store32((uint8_t *)object + 4 * i, zero);
    __asm__ volatile("" : : "r"(object) : "memory");
}
#endif

OWN_FRAME void blake2s_hash(uint8_t *out, size_t out_length, const uint8_t *in, size_t length)
{
    struct {
        uint32_t h[8];
        uint8_t block[BLAKE2S_BLOCK_BYTES];
    } s;
    size_t done = 0;

    memcpy(s.h, blake2s_iv, sizeof s.h);
    s.h[0] ^= BLAKE2_SEQUENTIAL | (uint32_t)out_length;
    for (; length - done > sizeof s.block; done += sizeof s.block)
        blake2s_compress(s.h, in + done, (uint32_t)(done + sizeof s.block), 0);
    if (length - done == sizeof s.block) {
        blake2s_compress(s.h, in + done, (uint32_t)length, UINT32_MAX);
    } else {
        ZERO(s.block);
        memcpy(s.block, in + done, length - done);
        blake2s_compress(s.h, s.block, (uint32_t)length, UINT32_MAX);
    }
    memcpy(out, s.h, out_length);
    ZERO(s);
}

OWN_FRAME void blake2b_hash(uint8_t *out, size_t out_length, const uint8_t *in, size_t length)
{
    struct {
        uint64_t h[8];
        uint8_t block[BLAKE2B_BLOCK_BYTES];
    } s;
    size_t done = 0;

    memcpy(s.h, blake2b_iv, sizeof s.h);
    s.h[0] ^= BLAKE2_SEQUENTIAL | out_length;
    for (; length - done > sizeof s.block; done += sizeof s.block)
        blake2b_compress(s.h, in + done, (uint32_t)(done + sizeof s.block), 0);
    if (length - done == sizeof s.block) {
        blake2b_compress(s.h, in + done, (uint32_t)length, UINT32_MAX);
    } else {
        ZERO(s.block);
        memcpy(s.block, in + done, length - done);
        blake2b_compress(s.h, s.block, (uint32_t)length, UINT32_MAX);
    }
    memcpy(out, s.h, out_length);
    ZERO(s);
}

OWN_FRAME void blake2s_expand(uint8_t *out, size_t out_length, const uint8_t *seed, size_t seed_length,
                              uint32_t label)
{
    uint32_t padded[BLAKE2_MAX_SEED_BYTES / 4];

    ZERO(padded);
    memcpy(padded, seed, seed_length);
    if (out_length >= BLAKE2S_DIGEST_BYTES)
        blake2s_expand_blocks(out, out_length / BLAKE2S_DIGEST_BYTES, padded, seed_length, label, 1);
    ZERO(padded);
}

OWN_FRAME void blake2b_expand(uint8_t *out, size_t out_length, const uint8_t *seed, size_t seed_length,
                              uint32_t label)
{
    struct {
        uint64_t h[8];
        uint8_t block[BLAKE2B_BLOCK_BYTES];
    } s;

    ZERO(s.block);
    store32(s.block, label);
    memcpy(s.block + COUNTER_BYTES, seed, seed_length);
    for (size_t done = 0; done < out_length; done += sizeof s.h) {
        store32(s.block + COUNTER_BYTES / 2, (uint32_t)(done / sizeof s.h));
        memcpy(s.h, blake2b_iv, sizeof s.h);
        s.h[0] ^= BLAKE2_SEQUENTIAL | BLAKE2B_DIGEST_BYTES;
        blake2b_compress(s.h, s.block, (uint32_t)(COUNTER_BYTES + seed_length), UINT32_MAX);
        memcpy(out + done, s.h, out_length - done < sizeof s.h ? out_length - done : sizeof s.h);
    }
    ZERO(s);
}
