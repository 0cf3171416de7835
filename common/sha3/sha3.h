/* SHA-3 and SHAKE (FIPS 202).
 *
 * Buffers may have any alignment and lengths may be zero. No branch or address depends on the data.
 * Calls are cheapest when they move many bytes at once, from and to word-aligned addresses that fall on
 * multiples of 8 in the stream. */
#ifndef SHA3_H
#define SHA3_H

#include "sha3/kernels.h"

/* Rates: the bytes absorbed or squeezed for each permutation. */
#define SPONGE_SHAKE128 168
#define SPONGE_SHAKE256 136
#define SPONGE_SHA3_256 136
#define SPONGE_SHA3_512 72

/* Domain suffixes, with the first bit of the padding. */
#define SPONGE_SUFFIX_SHAKE 0x1F
#define SPONGE_SUFFIX_SHA3  0x06

/* Use: init, any number of absorbs, finish, any number of squeezes, wipe. It may be copied by assignment. */
typedef struct {
    keccak_state state;
    uint8_t lane[KECCAK_LANE_BYTES]; /* the lane that position is inside: input so far, or its output */
    uint32_t position;               /* bytes of the current block that are used */
    uint32_t rate;
} sponge;

void sponge_init(sponge *s, size_t rate);
void sponge_absorb(sponge *s, const uint8_t *in, size_t length);
void sponge_finish(sponge *s, uint8_t suffix);

/* Permutes only when a byte of the next block is asked for. */
void sponge_squeeze(sponge *s, uint8_t *out, size_t length);

/* The permutation can be inverted, so a sponge that has seen a secret holds it until wiped. */
void sponge_wipe(sponge *s);

/* SHAKE of a seed of 32 bytes and `count` more, at most 3, from the low end of `more`. It is the cheapest way
 * to a stream, for a length that is a multiple of 8. The state is the caller's to wipe. */
static inline void sponge_expand(keccak_state *state, uint8_t *out, size_t length, const uint8_t *seed,
                                 uint32_t more, unsigned count, size_t rate)
{
    keccak_start(state, seed, more | (uint32_t)SPONGE_SUFFIX_SHAKE << 8 * count,
                 rate / KECCAK_LANE_BYTES - 1);
    for (size_t at = 0; at < length; at += rate) {
        keccak_permute(state);
        keccak_read_lanes(state, 0, out + at, (length - at < rate ? length - at : rate) / KECCAK_LANE_BYTES);
    }
}

/* One call for a whole message. These wipe their sponge, and out may overlap in. */
void sponge_hash(uint8_t *out, size_t out_length, const uint8_t *in, size_t length, size_t rate,
                 uint8_t suffix);

static inline void hash_shake256(uint8_t *out, size_t out_length, const uint8_t *in, size_t length)
{
    sponge_hash(out, out_length, in, length, SPONGE_SHAKE256, SPONGE_SUFFIX_SHAKE);
}

#endif
