/* The hashes of the current revision: SHAKE256 behind a domain byte. Their lengths are known, so they call
 * the sponge's kernels directly. */
#include "symmetric.h"

#include "bytes.h"
#include "frames.h"
#include "sha3/sha3.h"
#include "unroll.h"

#define LANE  KECCAK_LANE_BYTES
#define RATE  SPONGE_SHAKE256
#define LANES (RATE / LANE)

enum { DOMAIN_TAG = 0, DOMAIN_G = 1, DOMAIN_H = 2 };

_Static_assert(LANES == KECCAK_BLOCK_LANES && POLY_BYTES % LANE == 0 && TERNARY_BYTES % LANE == 0,
               "whole lanes, but for the domain byte");

static inline void clear(keccak_state *state)
{
    /* Volatile, or the stores would become a slower memset. */
    typedef volatile uint32_t __attribute__((may_alias)) word;
    UNROLL(50)
    for (size_t i = 0; i < sizeof *state / sizeof(word); i++)
        ((word *)state)[i] = 0;
}

/* The state has all of its input, and the suffix. */
static void squeeze(keccak_state *state, void *out, size_t length)
{
    keccak_flip_top_bit(state, LANES - 1);
    for (size_t at = 0; at < length; at += RATE) {
        keccak_permute(state);
        keccak_read_lanes(state, 0, (uint8_t *)out + at, (length - at < RATE ? length - at : RATE) / LANE);
    }
}

void hash_expand(uint32_t out[EXPANDED_WORDS], const uint8_t seed[SEED_BYTES])
{
    keccak_state state;
    sponge_expand(&state, (uint8_t *)out, TERNARY_BYTES, seed, 0, 0, RATE);
}

/* The lanes of the last block that a packed polynomial fills. One byte is then left. */
#define LAST_LANES (POLY_BYTES % RATE / LANE)
_Static_assert(LAST_LANES > 0, "the kernels take a lane at least");

OWN_FRAME static void hash_packed(void *out, size_t length, uint8_t domain, const uint8_t in[POLY_BYTES])
{
    keccak_state state;
    uint8_t lane[LANE];

    clear(&state);
    store64(lane, load64(in) << 8 | domain);
    keccak_xor_lanes(&state, 0, lane, 1);
    keccak_xor_lanes(&state, 1, in + LANE - 1, LANES - 1);
    keccak_permute(&state);
    keccak_absorb_blocks(&state, in + RATE - 1, POLY_BYTES / RATE - 1);
    keccak_xor_lanes(&state, 0, in + POLY_BYTES / RATE * RATE - 1, LAST_LANES);
    store64(lane, in[POLY_BYTES - 1] | SPONGE_SUFFIX_SHAKE << 8);
    keccak_xor_lanes(&state, LAST_LANES, lane, 1);
    squeeze(&state, out, length);
}

void hash_tag(uint8_t *tag, const uint8_t pk[POLY_BYTES])
{
    hash_packed(tag, TAG_BYTES, DOMAIN_TAG, pk);
}

void hash_g(uint32_t pad[TERNARY_WORDS], const uint8_t r[POLY_BYTES])
{
    hash_packed(pad, TERNARY_BYTES, DOMAIN_G, r);
}

/* Byte i of the input is at in[i + 1], and is moved there by words, which is faster than at odd addresses. */
static inline uint32_t copy_behind(uint32_t *to, uint32_t byte, const uint8_t *from, size_t length)
{
    UNROLL(36)
    for (size_t i = 0; i < length / 4; i++) {
        const uint32_t word = load32(from + 4 * i);
        to[i] = byte | word << 8;
        byte = word >> 24;
    }
    return byte;
}

OWN_FRAME void hash_h(derived_keys *out, const uint32_t message[PLANE_WORDS], const uint8_t *tag)
{
    enum { LAST = (MESSAGE_BYTES + TAG_BYTES) / 4, COUNT = LAST / 2 + 1 };
    keccak_state state;
    uint32_t words[2 * COUNT];

    words[2 * COUNT - 1] = 0;
    uint32_t byte = copy_behind(words, DOMAIN_H, (const uint8_t *)message, MESSAGE_BYTES);
    byte = copy_behind(words + PLANE_WORDS, byte, tag, TAG_BYTES);
    words[LAST] = byte | SPONGE_SUFFIX_SHAKE << 8;
    clear(&state);
    if (COUNT > LANES)
        keccak_absorb_blocks(&state, (const uint8_t *)words, 1);
    keccak_xor_lanes(&state, 0, (const uint8_t *)words + (COUNT > LANES) * RATE,
                     COUNT - (COUNT > LANES) * LANES);
    squeeze(&state, out, sizeof *out);
}

/* r is packed GROUP coefficients at a time, until there is a block. What exceeds it starts the next. */
OWN_FRAME void hash_g_poly(uint32_t pad[TERNARY_WORDS], const int16_t r[N], int32_t scale)
{
    enum { GROUP = 32, GROUP_BYTES = PACKED_BYTES(GROUP) };
    keccak_state state;
    _Alignas(4) uint8_t block[RATE + GROUP_BYTES];
    size_t filled = 1;

    clear(&state);
    block[0] = DOMAIN_G;
#pragma GCC unroll 1
    for (size_t blocks = 0; blocks < POLY_BYTES / RATE; blocks++) {
        const size_t groups = filled + 2 * GROUP_BYTES < RATE ? 3 : 2;
        poly_pack(block + filled, r, groups * GROUP, scale);
        r += groups * GROUP;
        filled += groups * GROUP_BYTES - RATE;
        keccak_absorb_blocks(&state, block, 1);
        UNROLL(12)
        for (size_t i = 0; i < GROUP_BYTES; i += 4)
            store32(block + i, load32(block + RATE + i));
    }
    if (LAST_LANES * LANE >= GROUP_BYTES)
        poly_pack(block + filled, r, LAST_LANES * LANE / GROUP_BYTES * GROUP, scale);
    store64(block + LAST_LANES * LANE, block[LAST_LANES * LANE] | SPONGE_SUFFIX_SHAKE << 8);
    keccak_xor_lanes(&state, 0, block, LAST_LANES + 1);
    squeeze(&state, pad, TERNARY_BYTES);
}
