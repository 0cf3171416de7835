/* Key generation, encryption and decryption. Contracts: pke.h.
 *
 * Each keeps one polynomial of N bytes and one packed ternary vector. The samplers and the product have
 * their large arrays in their own frames, so these share the same stack. */
#include "pke.h"

#include <string.h>

#include "aes/aes.h"
#include "ct.h"
#include "frames.h"
#include "kernels.h"
#include "sample.h"
#include "wipe/wipe.h"

OWN_FRAME void pke_keypair(uint8_t pk[PUBLIC_KEY_BYTES], uint8_t sk[SECRET_KEY_BYTES],
                           const uint8_t seed[SEED_BYTES])
{
    struct {
        uint8_t a[SEED_BYTES], s[SEED_BYTES], e[SEED_BYTES];
    } seeds;
    poly b;
    ternary s;

    aes_keystream((uint8_t *)&seeds, sizeof seeds, seed);
    CT_DECLASSIFY(seeds.a, sizeof seeds.a, "the seed of a is part of the public key");
    sample_secret(&s, sk, seeds.s);
    sample_uniform(&b, seeds.a);
    poly_mul(&b, b.bytes, &s, N);
    sample_add_error(&b, seeds.e);

    memcpy(pk, seeds.a, SEED_BYTES);
    memcpy(pk + SEED_BYTES, b.bytes, N);
    memcpy(PUBLIC_KEY_IN(sk), pk, PUBLIC_KEY_BYTES);
    ct_wipe(&seeds, sizeof seeds);
    wipe_words(&b, sizeof b);
    ct_wipe(&s, sizeof s);
}

/* A ciphertext is either written, or compared piece by piece so that it needs no room of its own. */
typedef struct {
    uint8_t *out; /* NULL to compare */
    const uint8_t *expected;
    uint32_t differs;
} sink;

/* Not inlined: words of a re-encryption must not linger in registers that deeper calls save. */
CT_KEEP_APART static void emit(sink *to, size_t offset, const poly *piece, size_t length)
{
    if (to->out != NULL) {
        memcpy(to->out + offset, piece->bytes, length);
    } else {
        to->differs |= ct_differs(to->expected + offset, piece->bytes, length);
    }
}

static void encrypt(sink *to, const uint8_t *code, size_t code_bytes, const uint8_t *pk, const uint8_t *coins)
{
    struct {
        uint8_t r[SEED_BYTES], e1[SEED_BYTES], e2[SEED_BYTES];
    } seeds;
    poly c;
    union {
        ternary r;
        uint8_t e2[NOISE_STREAM_BYTES]; /* once r is spent */
    } small;

    aes_keystream((uint8_t *)&seeds, sizeof seeds, coins);
    sample_secret(&small.r, NULL, seeds.r);

    sample_uniform(&c, pk);
    poly_mul(&c, c.bytes, &small.r, N);
    sample_add_error(&c, seeds.e1);
    emit(to, 0, &c, N);

    poly_mul(&c, pk + SEED_BYTES, &small.r, C2_COEFFICIENTS(code_bytes));
    sample_noise(small.e2, COPIES * code_bytes, seeds.e2);
    encode_c2(&c, code, code_bytes, small.e2);
    emit(to, N, &c, C2_BYTES(code_bytes));

    ct_wipe(&seeds, sizeof seeds);
    wipe_words(&c, sizeof c);
    ct_wipe(&small, sizeof small);
}

OWN_FRAME void pke_encrypt(uint8_t *c, const uint8_t *code, size_t code_bytes,
                           const uint8_t pk[PUBLIC_KEY_BYTES], const uint8_t coins[SEED_BYTES])
{
    sink to = {.out = c};
    encrypt(&to, code, code_bytes, pk, coins);
}

OWN_FRAME uint32_t pke_differs(const uint8_t c[CIPHERTEXT_BYTES], const uint8_t code[CODEWORD_BYTES],
                               const uint8_t pk[PUBLIC_KEY_BYTES], const uint8_t coins[SEED_BYTES])
{
    sink to = {.expected = c};
    encrypt(&to, code, CODEWORD_BYTES, pk, coins);
    const uint32_t differs = to.differs;
    ct_wipe(&to, sizeof to);
    return differs;
}

OWN_FRAME void pke_decrypt(uint8_t *code, size_t code_bytes, const uint8_t *c,
                           const uint8_t sk[SECRET_KEY_BYTES])
{
    poly mask;
    ternary s;

    ternary_pack(&s, sk);
    poly_mul(&mask, c, &s, C2_COEFFICIENTS(code_bytes));
    decode_c2(code, code_bytes, c + N, &mask);
    wipe_words(&mask, sizeof mask);
    ct_wipe(&s, sizeof s);
}
