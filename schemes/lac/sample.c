/* The samplers. Contracts: sample.h.
 *
 * A seed yields a stream, its AES-256 keystream, and a reserve that replaces refused values: the chain
 * SHA-256(seed), SHA-256(SHA-256(seed)), ... */
#include "sample.h"

#include <string.h>

#include "aes/aes.h"
#include "aes/public.h"
#include "bytes.h"
#include "ct.h"
#include "frames.h"
#include "sha2/sha2.h"
#include "wipe/wipe.h"

#define DIGEST_BYTES 32
#define EACH_BYTE(x) (0x01010101u * (x))

_Static_assert(2 * RESERVE_BUDGET % DIGEST_BYTES == 0, "the budget is whole digests");

/* A reserve that is hashed as far as it is read. */
typedef struct {
    uint8_t digest[DIGEST_BYTES];
    size_t used;
} reserve;

static void reserve_open(reserve *r, const uint8_t seed[SEED_BYTES])
{
    memcpy(r->digest, seed, SEED_BYTES);
    r->used = DIGEST_BYTES;
}

static uint8_t reserve_next(reserve *r)
{
    if (r->used == DIGEST_BYTES) {
        sha2_256(r->digest, r->digest, DIGEST_BYTES);
        r->used = 0;
    }
    return r->digest[r->used++];
}

OWN_FRAME void sample_uniform(poly *a, const uint8_t seed[SEED_BYTES])
{
    aes_public_key key;
    reserve spare;

    aes_public_expand_key(&key, seed);
    aes_public_counter_blocks(&key, a->bytes, 0, N / AES_BLOCK_BYTES);
    reserve_open(&spare, seed);
    for (size_t i = 0; i < N / 4; i++) {
        /* A byte is Q or more when its top bit is set and its other bits plus 256 - Q reach 128. */
        const uint32_t four = (uint32_t)a->words[i];
        if ((((four & EACH_BYTE(0x7F)) + EACH_BYTE(256 - Q)) & four & EACH_BYTE(0x80)) == 0) {
            continue;
        }
        for (size_t j = 4 * i; j < 4 * i + 4; j++) {
            while (a->bytes[j] >= Q) {
                a->bytes[j] = reserve_next(&spare);
            }
        }
    }
}

CT_EXEMPT(sample_uniform, branch, "the seed of a is part of the public key");

/* Apart, so that the reserve is off the stack while AES is on it: the wipe covers this path too. */
OWN_FRAME static void place_unbounded(placement *p, const uint8_t *seed, uint32_t plus, uint32_t minus)
{
    reserve spare;

    reserve_open(&spare, seed);
    memset(&p->vector, 0, sizeof p->vector);
    for (size_t i = 0; i < WEIGHT; i++) {
        uint32_t candidate = p->primary[i];
        while (p->vector.bytes[candidate % N] != 0) {
            candidate = reserve_next(&spare);
            candidate |= (uint32_t)reserve_next(&spare) << 8;
        }
        p->vector.bytes[candidate % N] = (uint8_t)(i < WEIGHT / 2 ? plus : minus);
    }
    ct_wipe(&spare, sizeof spare);
}

void sample_unbounded(placement *p, const uint8_t seed[SEED_BYTES], uint32_t plus, uint32_t minus)
{
    aes_keystream((uint8_t *)p->primary, sizeof p->primary, seed);
    place_unbounded(p, seed, plus, minus);
}

static void sample_fixed(placement *p, const uint8_t seed[SEED_BYTES], uint32_t plus, uint32_t minus)
{
    aes_keystream((uint8_t *)p->primary, sizeof p->primary, seed);
    sha2_256_chain((uint8_t *)p->reserve, sizeof p->reserve / DIGEST_BYTES, seed);
    memset(&p->vector, 0, sizeof p->vector);

    uint32_t complete = place_positions(p, plus, minus);
    CT_DECLASSIFY(&complete, sizeof complete, "the sampler's reserve runs out for under 2^-128 of all seeds");
    if (!complete) {
        sample_unbounded(p, seed, plus, minus);
    }
}

OWN_FRAME void sample_secret(ternary *s, uint8_t *bytes, const uint8_t seed[SEED_BYTES])
{
    placement p;
    sample_fixed(&p, seed, 0x01, 0xFF);
    ternary_pack(s, p.vector.bytes);
    if (bytes != NULL) {
        memcpy(bytes, p.vector.bytes, N);
    }
    wipe_words(&p, sizeof p);
}

OWN_FRAME void sample_add_error(poly *x, const uint8_t seed[SEED_BYTES])
{
    placement p;
    sample_fixed(&p, seed, Q - 1, 1); /* the negated vector, mod Q */
    poly_sub(x, &p.vector);
    wipe_words(&p, sizeof p);
}

void sample_noise(uint8_t planes[NOISE_STREAM_BYTES], size_t plane_bytes, const uint8_t seed[SEED_BYTES])
{
    const size_t length = NOISE_PLANES * plane_bytes;
    const size_t blocks = length / AES_BLOCK_BYTES, tail = length % AES_BLOCK_BYTES;
    aes_keystream(planes, length, seed);

    /* The submission puts a last partial block at BYTE blocks - 1, and leaves zeros in its place. */
    for (size_t i = 0; i < tail; i++) {
        planes[blocks - 1 + i] = planes[length - tail + i];
        planes[length - tail + i] = 0;
    }

    /* With planes A and B a coefficient is A - B; with C and E as well it is (A - B)(C - E). */
    for (size_t i = 0; i < plane_bytes; i++) {
        uint8_t negative = planes[plane_bytes + i];
        uint8_t nonzero = planes[i] ^ negative;
        for (size_t k = 2; k < NOISE_PLANES; k += 2) {
            nonzero &= planes[k * plane_bytes + i] ^ planes[(k + 1) * plane_bytes + i];
            negative ^= planes[(k + 1) * plane_bytes + i];
        }
        planes[i] = nonzero & (uint8_t)~negative;
        planes[plane_bytes + i] = nonzero & negative;
    }
}
