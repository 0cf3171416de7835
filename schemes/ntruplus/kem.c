/* NTRU+ key encapsulation, both revisions.
 *
 * Each operation keeps one polynomial in RAM. Its other operands stay packed in the caller's buffers, and an
 * output buffer holds an intermediate value until the result replaces it. */
#include "api.h"

#include "ct.h"
#include "frames.h"
#include "steps.h"
#include "symmetric.h"
#include "unroll.h"
#include "wipe/wipe.h"

/* The parts of a secret key. */
#define SK_F         0
#define SK_H_INVERSE POLY_BYTES
#define SK_TAG       (2 * POLY_BYTES)

#define ONE_THIRD (-(Q / 3))
_Static_assert(3 * ONE_THIRD + Q == 1, "ONE_THIRD is the inverse of 3");

static void transform(int16_t a[N], const uint32_t string[TERNARY_WORDS], int32_t constant)
{
    poly_sample(a, string);
    poly_ntt(a, constant);
}

static bool draw(uint32_t strings[EXPANDED_WORDS])
{
    uint8_t seed[SEED_BYTES];
    if (wipe_randombytes(seed, sizeof seed) != 0)
        return false;
    hash_expand(strings, seed);
    return true;
}

/* f = 3 * string + 1 and g = 3 * string, so h = g / f is computed from f / 3 and g / 3, which are ternary but
 * for one constant. 3 / f waits in pk. */
static bool try_f(uint8_t *pk, uint8_t *sk, int16_t a[N], const uint32_t string[TERNARY_WORDS])
{
    transform(a, string, ONE_THIRD);
    poly_pack(sk + SK_F, a, N, SCALE(3));
    return poly_invert(pk, a, SCALE(1));
}

static void restore_f_inverse(uint8_t *pk, const uint8_t *sk, int16_t a[N])
{
    memset(a, 0, N * sizeof *a);
#pragma GCC unroll 1
    for (size_t i = 0; i < N; i += BLOCK)
        a[i] = 1;
    poly_multiply(a, sk + SK_F);
    (void)poly_invert(pk, a, SCALE(3 * LAMBDA));
}

/* h has an inverse exactly when g has; inverting h itself saves the product f * (1 / g). A failure leaves 3 /
 * f in pk, if the next g needs it. */
static bool try_g(uint8_t *pk, uint8_t *sk, int16_t a[N], const uint32_t string[TERNARY_WORDS])
{
    transform(a, string, 0);
    poly_multiply(a, pk);
    if (!INVERT_KEEPS_INPUT)
        poly_pack(pk, a, N, SCALE(KEY_FACTOR * LAMBDA_INVERSE));
    if (!poly_invert(sk + SK_H_INVERSE, a, SCALE(KEY_FACTOR * LAMBDA))) {
        if (!INVERT_KEEPS_INPUT && !ONE_SEED_FOR_F_AND_G)
            restore_f_inverse(pk, sk, a);
        return false;
    }
    if (INVERT_KEEPS_INPUT)
        poly_pack(pk, a, N, SCALE(KEY_FACTOR * LAMBDA_INVERSE));
    return true;
}

WIPE_OPERATION(crypto_kem_keypair, (uint8_t *pk, uint8_t *sk), (pk, sk))
{
    _Alignas(4) int16_t a[N];
    uint32_t strings[EXPANDED_WORDS];
    const uint32_t *string_g = strings + EXPANDED_WORDS - TERNARY_WORDS;
    bool have_f = false;

    /* A draw serves f and g together, or whichever is still missing. */
    while (draw(strings)) {
        if (ONE_SEED_FOR_F_AND_G || !have_f) {
            have_f = try_f(pk, sk, a, strings);
            if (!ONE_SEED_FOR_F_AND_G || !have_f)
                continue;
        }
        if (try_g(pk, sk, a, string_g)) {
            hash_tag(sk + SK_TAG, pk);
            return 0;
        }
    }
    memset(pk, 0, CRYPTO_PUBLICKEYBYTES);
    memset(sk, 0, CRYPTO_SECRETKEYBYTES);
    return NO_RANDOMNESS;
}

/* Turn the pad into the string of m. */
OWN_FRAME static void hide(uint32_t pad[TERNARY_WORDS], const uint32_t message[PLANE_WORDS])
{
    UNROLL(8)
    for (size_t i = 0; i < PLANE_WORDS; i++)
        pad[i] ^= message[i];
}

WIPE_OPERATION(crypto_kem_enc, (uint8_t *ct, uint8_t *ss, const uint8_t *pk), (ct, ss, pk))
{
    _Alignas(4) int16_t a[N];
    uint32_t message[PLANE_WORDS];
    derived_keys keys;
    uint8_t *tag = keys.secret;
    uint32_t *pad = keys.coins;

    if (wipe_randombytes((uint8_t *)message, sizeof message) != 0) {
        memset(ct, 0, CRYPTO_CIPHERTEXTBYTES);
        memset(ss, 0, CRYPTO_BYTES);
        return NO_RANDOMNESS;
    }
    hash_tag(tag, pk);
    hash_h(&keys, message, tag);

    /* r waits in ct. */
    transform(a, keys.coins, 0);
    poly_pack(ct, a, N, SCALE(1));
    hash_g(pad, ct);

    hide(pad, message);
    transform(a, pad, 0);
    bool refused = poly_encrypt(a, pk, ct) != 0;

    memcpy(ss, keys.secret, SECRET_BYTES);
    if (refused) {
        ct_wipe(ct, CRYPTO_CIPHERTEXTBYTES);
        ct_wipe(ss, CRYPTO_BYTES);
    }

    return refused;
}

/* Replace the first plane of the pad by the message that m hides under it. Not 0 if no message gives this m.
 */
OWN_FRAME static uint32_t reveal(uint32_t pad[TERNARY_WORDS], const uint32_t m[TERNARY_WORDS])
{
    uint32_t out_of_range = 0;
    UNROLL(4)
    for (size_t i = 0; i < PLANE_WORDS; i++) {
        uint32_t plus = m[i], minus = m[PLANE_WORDS + i], subtracted = pad[PLANE_WORDS + i];
        out_of_range |= (plus & subtracted) | (minus & ~subtracted);
        pad[i] ^= plus ^ minus ^ subtracted;
    }
    return out_of_range;
}

WIPE_OPERATION(crypto_kem_dec, (uint8_t *ss, const uint8_t *ct, const uint8_t *sk), (ss, ct, sk))
{
    _Alignas(4) int16_t a[N];
    uint32_t m[TERNARY_WORDS];
    derived_keys keys;
    uint32_t *pad = keys.coins;

    /* Every step runs whatever the others find: the time must not tell which check failed. */
    uint32_t bad = poly_multiply_packed(a, sk + SK_F, ct);
    poly_recover(a, m);

    /* r = (c - m) / h */
    poly_ntt(a, 0);
    bad |= poly_multiply_difference(a, sk + SK_H_INVERSE, ct);
    hash_g_poly(pad, a, SCALE_KEY_PRODUCT);

    uint32_t out_of_range = reveal(pad, m);
    if (CHECKS_RANGE)
        bad |= out_of_range;
    hash_h(&keys, pad, sk + SK_TAG);
    bad |= poly_differs(a, keys.coins);

    uint32_t rejected = ct_mask_nonzero(bad);
    for (size_t i = 0; i < SECRET_BYTES; i += 4)
        store32(ss + i, load32(keys.secret + i) & ~rejected);

    return (int)(rejected & 1);
}
