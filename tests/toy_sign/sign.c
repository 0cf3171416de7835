/* The shape of a signature and none of its security, for testing the suite. Tests plant faults at the
 * comments in capitals. sk = z | pk     sig = salt | tag(pk, salt, ctx, m)     sm = sig | m */
#include <string.h>

#include "api.h"
#include "randombytes.h"

enum { N = 32, SALT = 16, TAG = 8 };

/* GLOBALS */

static uint64_t absorb(uint64_t state, const uint8_t *in, size_t length)
{
    for (size_t i = 0; i < length; i++)
        state = (state ^ in[i]) * 0x100000001B3;
    return state * 3 + length;
}

static uint64_t tag(const uint8_t *pk, const uint8_t *salt, const uint8_t *ctx, size_t ctxlen,
                    const uint8_t *m, size_t mlen)
{
    /* BEFORE_TAG */
    return absorb(absorb(absorb(absorb(1, pk, N), salt, SALT), ctx, ctxlen), m, mlen);
}

int crypto_sign_keypair(uint8_t *pk, uint8_t *sk)
{
    randombytes(sk, N);
    for (int i = 0; i < N; i++)
        pk[i] = sk[N + i] = (uint8_t)(5 * sk[i] + 1);
    return 0;
}

int crypto_sign_signature_ctx(uint8_t *sig, size_t *siglen, const uint8_t *m, size_t mlen, const uint8_t *ctx,
                              size_t ctxlen, const uint8_t *sk)
{
    /* BEFORE_SIGNING */
    if (ctxlen > 255)
        return -1;
    randombytes(sig, SALT);
    uint64_t value = tag(sk + N, sig, ctx, ctxlen, m, mlen);
    memcpy(sig + SALT, &value, TAG);
    *siglen = CRYPTO_BYTES;
    /* AFTER_SIGNING */
    return 0;
}

int crypto_sign_verify_ctx(const uint8_t *sig, size_t siglen, const uint8_t *m, size_t mlen,
                           const uint8_t *ctx, size_t ctxlen, const uint8_t *pk)
{
    /* BEFORE_VERIFYING */
    if (siglen != CRYPTO_BYTES)
        return -1;
    uint64_t value = tag(pk, sig, ctx, ctxlen, m, mlen);
    return memcmp(sig + SALT, &value, TAG) ? -1 : 0;
}

int crypto_sign(uint8_t *sm, size_t *smlen, const uint8_t *m, size_t mlen, const uint8_t *sk)
{
    size_t siglen;
    memmove(sm + CRYPTO_BYTES, m, mlen);
    *smlen = CRYPTO_BYTES + mlen;
    return crypto_sign_signature_ctx(sm, &siglen, sm + CRYPTO_BYTES, mlen, NULL, 0, sk);
}

int crypto_sign_open(uint8_t *m, size_t *mlen, const uint8_t *sm, size_t smlen, const uint8_t *pk)
{
    if (smlen < CRYPTO_BYTES ||
        crypto_sign_verify_ctx(sm, CRYPTO_BYTES, sm + CRYPTO_BYTES, smlen - CRYPTO_BYTES, NULL, 0, pk))
        return -1;
    *mlen = smlen - CRYPTO_BYTES;
    memmove(m, sm + CRYPTO_BYTES, *mlen);
    /* AFTER_OPENING */
    return 0;
}
