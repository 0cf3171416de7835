#include "sample.h"

#include "ct.h"
#include "fields.h"
#include "frames.h"
#include "sha3/sha3.h"
#include "unroll.h"
#include "wipe/wipe.h"

#define LANE KECCAK_LANE_BYTES

void start_shake256(sponge *s, const uint8_t *in, size_t length)
{
    sponge_init(s, SPONGE_SHAKE256);
    sponge_absorb(s, in, length);
    sponge_finish(s, SPONGE_SUFFIX_SHAKE);
}

void start_entry(keccak_state *state, const uint8_t rho[SEED_BYTES], unsigned row, unsigned column)
{
    uint8_t tail[LANE];

    store64(tail, column | row << 8 | SPONGE_SUFFIX_SHAKE << 16);
    wipe_words(state, sizeof *state);
    keccak_xor_lanes(state, 0, rho, SEED_BYTES / LANE);
    keccak_xor_lanes(state, SEED_BYTES / LANE, tail, 1);
    keccak_flip_top_bit(state, KECCAK_RATE_LANES - 1);
}

/* Append a block's acceptable nibbles to `count` earlier ones. It may give 7 more than N. */
static CT_KEEP_APART size_t keep_nibbles(uint8_t kept[N + 7], size_t count, const uint8_t *block)
{
    const unsigned limit = ETA == 2 ? 15 : 9;

    for (size_t i = 0; i < SPONGE_SHAKE256 && count < N; i += 4) {
        const uint32_t word = load32(block + i);
        UNROLL(8)
        for (unsigned shift = 0; shift < 32; shift += 4) {
            const uint32_t nibble = word >> shift & 15;
            kept[count] = (uint8_t)nibble;
            count += (nibble - limit) >> 31;
        }
    }
    return count;
}
CT_EXEMPT(keep_nibbles, branch, "which candidates of a secret are rejected is independent of those kept");

/* From a nibble in each byte. The key holds ETA - s, which is the nibble, modulo 5 if ETA is 2. */
static inline int32_t four_fields(uint32_t bytes)
{
    if (ETA == 2)
        bytes -= 5 * (13 * bytes >> 6 & 0x03030303);
    const uint32_t halves = (bytes | bytes >> (8 - S_BITS)) & 0x00010001 * ((1 << 2 * S_BITS) - 1);
    return (int32_t)((halves | halves >> (16 - 2 * S_BITS)) & ((1 << 4 * S_BITS) - 1));
}

OWN_FRAME void sample_secret(uint8_t out[S_BYTES], const uint8_t seed[DIGEST_BYTES], unsigned index)
{
    sponge s;
    uint8_t block[SPONGE_SHAKE256], kept[N + 7];
    uint32_t pending = 0;

    memcpy(block, seed, DIGEST_BYTES);
    store16(block + DIGEST_BYTES, (uint16_t)index);
    start_shake256(&s, block, DIGEST_BYTES + 2);
    for (size_t count = 0;;) {
        sponge_squeeze(&s, block, sizeof block);
        count = keep_nibbles(kept, count, block);
        CT_DECLASSIFY(&count, sizeof count, "the number of rejected candidates is independent of those kept");
        if (count >= N)
            break;
    }
    for (unsigned first = 0; first < N / 4; first += 8) {
        UNROLL(8)
        for (unsigned i = 0; i < 8; i++)
            write_field(out, 4 * S_BITS, first, i, &pending, four_fields(load32(kept + 4 * (first + i))));
    }
}

/* Append the places of the shuffle that these bytes give to `count` earlier ones. */
static CT_KEEP_APART size_t keep_places(uint8_t places[TAU], size_t count, const uint8_t *in, size_t length)
{
    for (size_t i = 0; i < length && count < TAU; i++) {
        places[count] = in[i];
        count += (uint32_t)(in[i] - (N - TAU + 1) - count) >> 31;
    }
    return count;
}
CT_EXEMPT(keep_places, branch, "which candidates of a challenge are rejected is independent of those kept");

/* The shuffle works on two strings of N bits, and each step reads and writes all of both. */
static OWN_FRAME void shuffle(poly_room *c, const uint8_t places[TAU], const uint8_t signs[LANE])
{
    uint32_t nonzero[N / 32] = {0}, negative[N / 32] = {0};

    for (unsigned step = 0; step < TAU; step++) {
        const unsigned shift = places[step] % 32, last = N - TAU + step;
        const uint32_t bit = 1u << shift, words = ct_barrier(1u << places[step] / 32);
        const uint32_t sign = ct_barrier(0u - (signs[step / 8] >> step % 8 & 1));
        uint32_t was_nonzero = 0, was_negative = 0;
        UNROLL(8)
        for (unsigned word = 0; word < N / 32; word++) {
            const uint32_t here = bit & (0u - (words >> word & 1)), old = negative[word] & here;
            was_nonzero |= nonzero[word] & here;
            was_negative |= old;
            nonzero[word] |= here;
            negative[word] ^= old ^ (sign & here);
        }
        nonzero[last / 32] |= was_nonzero >> shift << last % 32;
        negative[last / 32] |= was_negative >> shift << last % 32;
    }
    EACH_FIELD (1)
        c->p.c[first + i] =
            (int32_t)(nonzero[first / 32] >> i & 1) | -(int32_t)(negative[first / 32] >> i & 1);
}

OWN_FRAME void sample_challenge(poly_room *c, const uint8_t commitment[COMMITMENT_BYTES])
{
    uint8_t *const signs = c->bytes, *const candidates = signs + LANE, *const places = signs + N;

    start_shake256(&c->hash, commitment, COMMITMENT_BYTES);
    sponge_squeeze(&c->hash, signs, LANE);
    for (size_t count = 0;;) {
        sponge_squeeze(&c->hash, candidates, SPONGE_SHAKE256 - LANE);
        count = keep_places(places, count, candidates, SPONGE_SHAKE256 - LANE);
        CT_DECLASSIFY(&count, sizeof count, "the number of rejected candidates is independent of those kept");
        if (count == TAU)
            break;
    }
    shuffle(c, places, signs);
}

void digest_message(sponge *s, uint8_t mu[DIGEST_BYTES], const uint8_t key_digest[DIGEST_BYTES],
                    const uint8_t *m, size_t mlen, const uint8_t *ctx, size_t ctxlen)
{
    const uint8_t header[] = {0, (uint8_t)ctxlen}; /* 0: the message was not hashed before */

    sponge_init(s, SPONGE_SHAKE256);
    sponge_absorb(s, key_digest, DIGEST_BYTES);
    sponge_absorb(s, header, sizeof header);
    sponge_absorb(s, ctx, ctxlen);
    sponge_absorb(s, m, mlen);
    sponge_finish(s, SPONGE_SUFFIX_SHAKE);
    sponge_squeeze(s, mu, DIGEST_BYTES);
}
