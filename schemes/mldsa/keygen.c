/* ML-DSA.KeyGen (FIPS 204, Algorithms 1 and 6). */
#include "api.h"

#include "fields.h"
#include "sample.h"
#include "sha3/sha3.h"
#include "wipe/wipe.h"

#ifdef SMALL
#include "streamed/matrix.h"
#else
#include "stored/matrix.h"
#endif

#define T0_HALF (1 << (T0_BITS - 1))

static void add_secret(poly *restrict p, const uint8_t *restrict packed)
{
    EACH_FIELD (S_BITS)
        p->c[first + i] += ETA - read_field(packed, S_BITS, first, i);
}

/* Power2Round, into the two keys. Raised by T0_HALF - 1, t has t1 above T0_BITS and the complement of the
 * field of t0 below.
 *   bounds: |t| < Q */
static void split_row(uint8_t *restrict t1, uint8_t *restrict t0, poly *restrict t)
{
    uint32_t pending = 0;

    EACH_FIELD (T0_BITS) {
        const int32_t value = t->c[first + i], raised = value + (Q & sign_mask(value)) + T0_HALF - 1;
        t->c[first + i] = raised >> T0_BITS;
        write_field(t0, T0_BITS, first, i, &pending, ~raised & (2 * T0_HALF - 1));
    }
    EACH_FIELD (T1_BITS)
        write_field(t1, T1_BITS, first, i, &pending, t->c[first + i]);
}

WIPE_OPERATION(crypto_sign_keypair, (uint8_t *pk, uint8_t *sk), (pk, sk))
{
    struct {
        uint8_t rho[SEED_BYTES], noise[DIGEST_BYTES], key[SEED_BYTES];
    } seeds;
    poly t;

    if (wipe_randombytes(seeds.rho, SEED_BYTES) != 0) {
        memset(pk, 0, CRYPTO_PUBLICKEYBYTES);
        memset(sk, 0, CRYPTO_SECRETKEYBYTES);
        return NO_RANDOMNESS;
    }
    seeds.noise[0] = ROWS;
    seeds.noise[1] = COLUMNS;
    hash_shake256((uint8_t *)&seeds, sizeof seeds, (const uint8_t *)&seeds, SEED_BYTES + 2);
    CT_DECLASSIFY(seeds.rho, SEED_BYTES, "rho is part of the public key");
    memcpy(pk, seeds.rho, SEED_BYTES);
    memcpy(sk, seeds.rho, SEED_BYTES);
    memcpy(sk + SK_KEY_AT, seeds.key, SEED_BYTES);

    for (unsigned index = 0; index < COLUMNS + ROWS; index++)
        sample_secret(sk + SK_S1_AT + index * S_BYTES, seeds.noise, index);
#ifdef SMALL
    const packed_polys packed = {sk + SK_S1_AT, S_BITS, ETA}, *s1 = &packed;
#else
    poly s1[COLUMNS];
    wipe_words(s1, sizeof s1);
    for (unsigned column = 0; column < COLUMNS; column++) {
        add_secret(&s1[column], sk + SK_S1_AT + column * S_BYTES);
        poly_forward(&s1[column]);
    }
#endif
    for (unsigned row = 0; row < ROWS; row++) {
        wipe_words(&t, sizeof t);
        row_multiply_add(&t, seeds.rho, row, s1);
        poly_inverse(&t);
        add_secret(&t, sk + SK_S2_AT + row * S_BYTES);
        split_row(pk + PK_T1_AT + row * T1_BYTES, sk + SK_T0_AT + row * T0_BYTES, &t);
    }
    hash_shake256(sk + SK_DIGEST_AT, DIGEST_BYTES, pk, CRYPTO_PUBLICKEYBYTES);
    return 0;
}
