/* ML-DSA.Verify (FIPS 204, Algorithms 3 and 8). Its time depends on the key and the signature. */
#include "api.h"

#include <stdbool.h>

#include "fields.h"
#include "frames.h"
#include "rounding.h"
#include "sample.h"
#include "sha3/sha3.h"
#include "stowed.h"
#include "unroll.h"
#include "wipe/wipe.h"

#define PART 64 /* coefficients of the challenge that are taken out at once */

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

/* The transformed challenge takes no room of its own. It is first brought between Q / 3 and 5 Q / 3. */
static void stow_challenge(int32_t *restrict z, const poly *restrict c)
{
    for (unsigned i = 0; i < N; i++)
        stow(z + i, N, (uint32_t)(c->c[i] - held(Q) * ((c->c[i] - (1 << 22)) >> 23)));
}

/* w <- the transform of -c t1 2^d, over R. */
static OWN_FRAME void start_row(poly *restrict w, const uint8_t *restrict t1, const int32_t *restrict z)
{
    int32_t c[PART];

    EACH_FIELD (T1_BITS)
        w->c[first + i] = -(read_field(t1, T1_BITS, first, i) << T0_BITS);
    poly_forward(w);
    for (unsigned first = 0; first < N; first += PART) {
        UNROLL(8)
        for (unsigned i = 0; i < PART; i++)
            c[i] = stowed(z + first + i, N);
        part_multiply(w->c + first, w->c + first, c, PART);
    }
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
    union {
        poly polys[COLUMNS];
        int32_t words[COLUMNS * N];
    } z;
    poly w;
    sponge hash;
    uint8_t digest[DIGEST_BYTES];

    if (ctxlen > LONGEST_CONTEXT || !hints_are_canonical(sig + SIG_HINTS_AT))
        return REFUSED;
    for (unsigned column = 0; column < COLUMNS; column++) {
        unpack_response(&z.polys[column], sig + SIG_Z_AT + column * Z_BYTES);
        if (!is_short(&z.polys[column]))
            return REFUSED;
        poly_forward(&z.polys[column]);
    }
    sample_challenge(&w, sig);
    poly_forward(&w);
    stow_challenge(z.words, &w);

    hash_shake256(digest, DIGEST_BYTES, pk, CRYPTO_PUBLICKEYBYTES);
    digest_message(digest, digest, m, mlen, ctx, ctxlen);
    sponge_init(&hash, SPONGE_SHAKE256);
    sponge_absorb(&hash, digest, DIGEST_BYTES);
    const uint8_t *const hints = sig + SIG_HINTS_AT, *const ends = hints + OMEGA;
    for (unsigned row = 0; row < ROWS; row++) {
        start_row(&w, pk + PK_T1_AT + row * T1_BYTES, z.words);
        row_multiply_add(&w, pk, row, z.polys);
        poly_inverse(&w);
        decompose(&w);
        use_hints(&w, hints + (row > 0 ? ends[row - 1] : 0), hints + ends[row]);
        absorb_high(&hash, &w);
    }
    sponge_finish(&hash, SPONGE_SUFFIX_SHAKE);
    sponge_squeeze(&hash, digest, COMMITMENT_BYTES);
    return ct_differs(digest, sig, COMMITMENT_BYTES) ? REFUSED : 0;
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
