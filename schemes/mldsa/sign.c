/* ML-DSA.Sign, hedged (FIPS 204, Algorithms 2 and 7). */
#include "api.h"

#include <stdbool.h>

#include "frames.h"
#include "response.h"
#include "rounding.h"
#include "sample.h"
#include "sha3/sha3.h"
#include "wipe/wipe.h"

/* A good key needs more with a chance below 2^-256 (Appendix C). A damaged one may never succeed. */
#define MOST_ATTEMPTS 1000

/* Each defines a `signer` with mu, mask_seed and the room c, then prepare and attempt_signature. The caller's
 * buffer gets nothing before an attempt is accepted: a mask that is seen gives the key away. */
#ifdef SMALL
#include "streamed/signer.h"
#else
#include "stored/signer.h"
#endif

/* s has mu. Returns 0 when it has written the signature. */
static int sign_digest(uint8_t *sig, signer *s, const uint8_t *sk)
{
    /* cppcheck-suppress [uninitvar, ctuuninitvar] ; only its address is taken */
    uint8_t *input = s->c.bytes;

    if (wipe_randombytes(input + SEED_BYTES, SEED_BYTES) != 0)
        return NO_RANDOMNESS;
    memcpy(input, sk + SK_KEY_AT, SEED_BYTES);
    memcpy(input + 2 * SEED_BYTES, s->mu, DIGEST_BYTES);
    start_shake256(&s->c.hash, input, 2 * SEED_BYTES + DIGEST_BYTES);
    sponge_squeeze(&s->c.hash, s->mask_seed, DIGEST_BYTES);
    prepare(s, sk);
    for (unsigned attempt = 0; attempt < MOST_ATTEMPTS; attempt++)
        if (attempt_signature(sig, s, sk, attempt))
            return 0;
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
        digest_message(&s.c.hash, s.mu, sk + SK_DIGEST_AT, m, mlen, ctx, ctxlen);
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
