/* ML-DSA.Verify (FIPS 204, Algorithms 3 and 8). Its time depends on the key and the signature. */
#include "api.h"

#include <stdbool.h>

#include "fields.h"
#include "frames.h"
#include "rounding.h"
#include "sample.h"
#include "sha3/sha3.h"
#include "unroll.h"
#include "wipe/wipe.h"

/* The checks of HintBitUnpack, which leave each hint vector one encoding. */
static bool hints_are_canonical(const uint8_t hints[OMEGA + ROWS])
{
    unsigned at = 0;

    for (unsigned row = 0; row < ROWS; row++) {
        const unsigned start = at, end = hints[OMEGA + row];
        if (end < start || end > OMEGA)
            return false;
        for (; at < end; at++)
            if (at > start && hints[at - 1] >= hints[at])
                return false;
    }
    for (; at < OMEGA; at++)
        if (hints[at] != 0)
            return false;
    return true;
}

static bool is_short(const poly *z)
{
    int32_t bad = 0;

    UNROLL(8)
    for (unsigned i = 0; i < N; i++)
        bad |= outside(z->c[i], BETA + 1 - GAMMA1, GAMMA1 - BETA - 1);
    return bad >= 0;
}

/* Each defines a `verifier`; take_response, which checks z; take_challenge; and finish_row, which turns a
 * transformed w into (c w + that row of A z) / R. */
#ifdef SMALL
#include "streamed/verifier.h"
#else
#include "stored/verifier.h"
#endif

/* -t1 2^d */
static void unpack_t1(poly *restrict w, const uint8_t *restrict t1)
{
    EACH_FIELD (T1_BITS)
        w->c[first + i] = -(read_field(t1, T1_BITS, first, i) << T0_BITS);
}

/* UseHint, at these places of a decomposed polynomial. */
static void use_hints(poly *w, const uint8_t *place, const uint8_t *end)
{
    for (; place < end; place++) {
        const int32_t word = w->c[*place];
        const int32_t high = (word & (LOW_UNIT - 1)) + (word >> LOW_SHIFT > GAMMA2 ? 1 : -1);
        w->c[*place] = high < 0 ? HIGH_PARTS - 1 : high == HIGH_PARTS ? 0 : high;
    }
}

static OWN_FRAME void absorb_high(sponge *hash, const poly *w)
{
    uint8_t packed[W1_BYTES];

    pack_high(packed, w);
    sponge_absorb(hash, packed, sizeof packed);
}

static OWN_FRAME int verify(const uint8_t *sig, const uint8_t *m, size_t mlen, const uint8_t *ctx,
                            size_t ctxlen, const uint8_t *pk)
{
    const uint8_t *const hints = sig + SIG_HINTS_AT, *const ends = hints + OMEGA;
    verifier v;
    poly_room w;
    sponge hash;

    if (ctxlen > LONGEST_CONTEXT || !hints_are_canonical(hints) || !take_response(&v, &w.p, sig))
        return REFUSED;
    sample_challenge(&w, sig);
    take_challenge(&v, &w.p);

    start_shake256(&hash, pk, CRYPTO_PUBLICKEYBYTES);
    sponge_squeeze(&hash, w.bytes, DIGEST_BYTES);
    digest_message(&hash, w.bytes, w.bytes, m, mlen, ctx, ctxlen);
    sponge_init(&hash, SPONGE_SHAKE256);
    sponge_absorb(&hash, w.bytes, DIGEST_BYTES);
    for (unsigned row = 0; row < ROWS; row++) {
        unpack_t1(&w.p, pk + PK_T1_AT + row * T1_BYTES);
        poly_forward(&w.p);
        finish_row(&w.p, &v, pk, row);
        poly_inverse(&w.p);
        decompose(&w.p);
        use_hints(&w.p, hints + (row > 0 ? ends[row - 1] : 0), hints + ends[row]);
        absorb_high(&hash, &w.p);
    }
    sponge_finish(&hash, SPONGE_SUFFIX_SHAKE);
    sponge_squeeze(&hash, w.bytes, COMMITMENT_BYTES);
    return ct_differs(w.bytes, sig, COMMITMENT_BYTES) ? REFUSED : 0;
}

WIPE_OPERATION(crypto_sign_verify_ctx,
               (const uint8_t *sig, size_t siglen, const uint8_t *m, size_t mlen, const uint8_t *ctx,
                size_t ctxlen, const uint8_t *pk),
               (sig, siglen, m, mlen, ctx, ctxlen, pk))
{
    return siglen == CRYPTO_BYTES ? verify(sig, m, mlen, ctx, ctxlen, pk) : REFUSED;
}

int crypto_sign_verify(const uint8_t *sig, size_t siglen, const uint8_t *m, size_t mlen, const uint8_t *pk)
{
    return crypto_sign_verify_ctx(sig, siglen, m, mlen, NULL, 0, pk);
}

WIPE_OPERATION(crypto_sign_open_ctx,
               (uint8_t *m, size_t *mlen, const uint8_t *sm, size_t smlen, const uint8_t *ctx, size_t ctxlen,
                const uint8_t *pk),
               (m, mlen, sm, smlen, ctx, ctxlen, pk))
{
    const size_t length = smlen - CRYPTO_BYTES;

    *mlen = 0;
    if (smlen < CRYPTO_BYTES || verify(sm, sm + CRYPTO_BYTES, length, ctx, ctxlen, pk) != 0)
        return REFUSED;
    if (length > 0)
        memmove(m, sm + CRYPTO_BYTES, length);
    *mlen = length;
    return 0;
}

int crypto_sign_open(uint8_t *m, size_t *mlen, const uint8_t *sm, size_t smlen, const uint8_t *pk)
{
    return crypto_sign_open_ctx(m, mlen, sm, smlen, NULL, 0, pk);
}
