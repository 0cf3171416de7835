/* The hashes of the current revision: SHAKE256 behind a domain byte. */
#include "symmetric.h"

#include "ct.h"
#include "frames.h"
#include "sha3/sha3.h"

enum { DOMAIN_TAG = 0, DOMAIN_G = 1, DOMAIN_H = 2 };

static void begin(sponge *s, uint8_t domain)
{
    sponge_init(s, SPONGE_SHAKE256);
    sponge_absorb(s, &domain, 1);
}

static void end(sponge *s, void *out, size_t length)
{
    sponge_finish(s, SPONGE_SUFFIX_SHAKE);
    sponge_squeeze(s, out, length);
    sponge_wipe(s);
}

void hash_expand(uint32_t out[EXPANDED_WORDS], const uint8_t seed[SEED_BYTES])
{
    hash_shake256((uint8_t *)out, TERNARY_BYTES, seed, SEED_BYTES);
}

OWN_FRAME void hash_tag(uint8_t *tag, const uint8_t pk[POLY_BYTES])
{
    sponge s;
    begin(&s, DOMAIN_TAG);
    sponge_absorb(&s, pk, POLY_BYTES);
    end(&s, tag, TAG_BYTES);
}

OWN_FRAME void hash_h(derived_keys *out, const uint32_t message[PLANE_WORDS], const uint8_t *tag)
{
    sponge s;
    begin(&s, DOMAIN_H);
    sponge_absorb(&s, (const uint8_t *)message, MESSAGE_BYTES);
    sponge_absorb(&s, tag, TAG_BYTES);
    end(&s, out, sizeof *out);
}

OWN_FRAME void hash_g(uint32_t pad[TERNARY_WORDS], const uint8_t r[POLY_BYTES])
{
    sponge s;
    begin(&s, DOMAIN_G);
    sponge_absorb(&s, r, POLY_BYTES);
    end(&s, pad, TERNARY_BYTES);
}

OWN_FRAME void hash_g_poly(uint32_t pad[TERNARY_WORDS], const int16_t r[N], int32_t scale)
{
    _Alignas(4) uint8_t packed[PACKED_BYTES(CHUNK)];
    sponge s;
    begin(&s, DOMAIN_G);
    for (size_t first = 0; first < N; first += CHUNK) {
        size_t count = chunk_at(first);
        poly_pack(packed, r + first, count, scale);
        sponge_absorb(&s, packed, PACKED_BYTES(count));
    }
    end(&s, pad, TERNARY_BYTES);
    ct_wipe(packed, sizeof packed);
}
