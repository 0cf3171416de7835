/* ML-DSA.Sign, hedged (FIPS 204, Algorithms 2 and 7). */
#include "api.h"

#include <stdbool.h>

#include "frames.h"
#include "response.h"
#include "rounding.h"
#include "sample.h"
#include "sha3/sha3.h"
#include "unroll.h"
#include "wipe/wipe.h"

/* A good key needs more with a chance below 2^-256 (Appendix C). A damaged one may never succeed. */
#define MOST_ATTEMPTS 1000

/* An attempt ends at the first row that fails, so later rows' pairs are seldom needed twice. */
#define KEPT_PAIRS 4

/* The caller's buffer gets nothing before an attempt is accepted: a mask that is seen gives the key away. */
typedef struct {
    matrix a;
    poly w[ROWS]; /* the transform of y, then w, then the hints */
    poly pairs[KEPT_PAIRS], c, product;
    uint8_t commitment[COMMITMENT_BYTES], z[COLUMNS][Z_BYTES];
    uint8_t mu[DIGEST_BYTES], mask_seed[DIGEST_BYTES + 2];
} signer;

static OWN_FRAME void hash_commitment(signer *s)
{
    sponge hash;
    uint8_t *packed = (uint8_t *)s->product.c;

    sponge_init(&hash, SPONGE_SHAKE256);
    sponge_absorb(&hash, s->mu, DIGEST_BYTES);
    for (unsigned row = 0; row < ROWS; row++) {
        poly_inverse(&s->w[row]);
        decompose(&s->w[row]);
        pack_high(packed, &s->w[row]);
        sponge_absorb(&hash, packed, W1_BYTES);
    }
    sponge_finish(&hash, SPONGE_SUFFIX_SHAKE);
    sponge_squeeze(&hash, s->commitment, COMMITMENT_BYTES);
}

static void commit(signer *s, unsigned attempt)
{
    for (unsigned column = 0; column < COLUMNS; column++) {
        store16(s->mask_seed + DIGEST_BYTES, (uint16_t)(attempt * COLUMNS + column));
        hash_shake256(s->z[column], Z_BYTES, s->mask_seed, sizeof s->mask_seed);
        unpack_response(&s->w[column], s->z[column]);
        poly_forward(&s->w[column]);
    }
    matrix_apply(s->w, &s->a);
    hash_commitment(s);
    sample_challenge(&s->c, s->commitment);
    poly_forward(&s->c);
}

static void times_challenge(signer *s, const poly *transformed)
{
    part_multiply(s->product.c, transformed->c, s->c.c, N);
    poly_inverse(&s->product);
}

static bool respond(signer *s, const uint8_t *sk)
{
    int32_t bad = 0, room = OMEGA;

    for (unsigned row = 0; row < ROWS; row++) {
        if (row >= KEPT_PAIRS) {
            unpack_pair(&s->product, sk, row);
            poly_forward(&s->product);
        }
        times_challenge(s, row < KEPT_PAIRS ? &s->pairs[row] : &s->product);
        bad = row < COLUMNS ? add_to_mask(s->z[row], &s->product) : 0;
        uint32_t rejected = (uint32_t)(bad | subtract_from_low(&s->w[row], &s->product)) >> 31;
        CT_DECLASSIFY(&rejected, sizeof rejected, "that z or r0 is too large says nothing about the key");
        if (rejected) {
            CT_KEEP_BRANCH();
            return false;
        }
    }
    for (unsigned row = 0; row < ROWS; row++) {
        unpack_t0(&s->product, sk + SK_T0_AT + row * T0_BYTES);
        poly_forward(&s->product);
        times_challenge(s, &s->product);
        bad |= make_hints(&s->w[row], &s->product, &room);
    }
    uint32_t rejected = (uint32_t)bad >> 31;
    CT_DECLASSIFY(&rejected, sizeof rejected, "the hints' rejection depends on t0, which need not be secret");
    if (rejected) {
        CT_KEEP_BRANCH();
        return false;
    }
    return true;
}

/* HintBitPack. */
static CT_KEEP_APART void pack_hints(uint8_t out[OMEGA + ROWS], const poly hints[ROWS])
{
    unsigned count = 0;

    memset(out, 0, OMEGA);
    for (unsigned row = 0; row < ROWS; row++) {
        UNROLL(4)
        for (unsigned i = 0; i < N; i++)
            if (hints[row].c[i])
                out[count++] = (uint8_t)i;
        out[OMEGA + row] = (uint8_t)count;
    }
}
CT_EXEMPT(pack_hints, branch, "the hints of an accepted attempt are part of the signature");

/* s has mu. Returns 0 when it has written the signature. */
static int sign_digest(uint8_t *sig, signer *s, const uint8_t *sk)
{
    /* cppcheck-suppress [uninitvar, ctuuninitvar] ; only its address is taken */
    uint8_t *input = (uint8_t *)s->product.c;

    if (wipe_randombytes(input + SEED_BYTES, SEED_BYTES) != 0)
        return NO_RANDOMNESS;
    memcpy(input, sk + SK_KEY_AT, SEED_BYTES);
    memcpy(input + 2 * SEED_BYTES, s->mu, DIGEST_BYTES);
    hash_shake256(s->mask_seed, DIGEST_BYTES, input, 2 * SEED_BYTES + DIGEST_BYTES);
    expand_matrix(&s->a, sk, s->product.c);
    for (unsigned row = 0; row < KEPT_PAIRS; row++) {
        unpack_pair(&s->pairs[row], sk, row);
        poly_forward(&s->pairs[row]);
    }
    for (unsigned attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
        commit(s, attempt);
        if (respond(s, sk)) {
            memcpy(sig, s->commitment, COMMITMENT_BYTES);
            memcpy(sig + SIG_Z_AT, s->z, sizeof s->z);
            pack_hints(sig + SIG_HINTS_AT, s->w);
            return 0;
        }
    }
    return REFUSED;
}

WIPE_OPERATION(crypto_sign_signature_ctx,
               (uint8_t *sig, size_t *siglen, const uint8_t *m, size_t mlen, const uint8_t *ctx,
                size_t ctxlen, const uint8_t *sk),
               (sig, siglen, m, mlen, ctx, ctxlen, sk))
{
    signer s;
    int status = REFUSED;

    if (ctxlen <= LONGEST_CONTEXT) {
        digest_message(s.mu, sk + SK_DIGEST_AT, m, mlen, ctx, ctxlen);
        status = sign_digest(sig, &s, sk);
    }
    if (status != 0)
        memset(sig, 0, CRYPTO_BYTES);
    *siglen = status == 0 ? CRYPTO_BYTES : 0;
    return status;
}

int crypto_sign_signature(uint8_t *sig, size_t *siglen, const uint8_t *m, size_t mlen, const uint8_t *sk)
{
    return crypto_sign_signature_ctx(sig, siglen, m, mlen, NULL, 0, sk);
}

int crypto_sign_ctx(uint8_t *sm, size_t *smlen, const uint8_t *m, size_t mlen, const uint8_t *ctx,
                    size_t ctxlen, const uint8_t *sk)
{
    uint8_t *moved = sm + CRYPTO_BYTES;

    if (mlen > 0) /* an empty message may be NULL */
        memmove(moved, m, mlen);
    const int status = crypto_sign_signature_ctx(sm, smlen, moved, mlen, ctx, ctxlen, sk);
    if (status == 0)
        *smlen += mlen;
    else
        memset(moved, 0, mlen);
    return status;
}

int crypto_sign(uint8_t *sm, size_t *smlen, const uint8_t *m, size_t mlen, const uint8_t *sk)
{
    return crypto_sign_ctx(sm, smlen, m, mlen, NULL, 0, sk);
}
