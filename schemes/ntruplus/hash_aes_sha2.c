/* The hashes of the 2022 revision: SHA-2 makes a key, and AES-256 in counter mode stretches it. */
#include "symmetric.h"

#include "aes/aes.h"
#include "ct.h"
#include "frames.h"
#include "sha2/sha2.h"

#define KEY_BYTES 32
_Static_assert(TAG_BYTES == 0, "nothing binds the public key");
_Static_assert(KEY_BYTES <= TERNARY_BYTES, "each key waits at the start of the string that replaces it");

static void stretch(uint32_t string[TERNARY_WORDS])
{
    aes_keystream((uint8_t *)string, TERNARY_BYTES, (const uint8_t *)string);
}

void hash_expand(uint32_t out[EXPANDED_WORDS], const uint8_t seed[SEED_BYTES])
{
    aes_keystream((uint8_t *)out, 2 * TERNARY_BYTES, seed);
}

void hash_tag(uint8_t *tag, const uint8_t pk[POLY_BYTES])
{
    (void)tag;
    (void)pk;
}

/* The first half of the digest is the secret, and the second half the key. */
OWN_FRAME void hash_h(derived_keys *out, const uint32_t message[PLANE_WORDS], const uint8_t *tag)
{
    (void)tag;
    sha2_512((uint8_t *)out, (const uint8_t *)message, MESSAGE_BYTES);
    stretch(out->coins);
}

OWN_FRAME void hash_g(uint32_t pad[TERNARY_WORDS], const uint8_t r[POLY_BYTES])
{
    sha2_256((uint8_t *)pad, r, POLY_BYTES);
    stretch(pad);
}

/* Not inlined, so that its buffers are off the stack when AES runs. */
OWN_FRAME static void digest_poly(uint8_t digest[KEY_BYTES], const int16_t r[N], int32_t scale)
{
    _Alignas(4) uint8_t packed[PACKED_BYTES(CHUNK)];
    sha2_256_context context;
    sha2_256_init(&context);
    for (size_t first = 0; first < N; first += CHUNK) {
        size_t count = chunk_at(first);
        poly_pack(packed, r + first, count, scale);
        sha2_256_update(&context, packed, PACKED_BYTES(count));
    }
    sha2_256_final(&context, digest);
    ct_wipe(packed, sizeof packed);
}

OWN_FRAME void hash_g_poly(uint32_t pad[TERNARY_WORDS], const int16_t r[N], int32_t scale)
{
    digest_poly((uint8_t *)pad, r, scale);
    stretch(pad);
}
