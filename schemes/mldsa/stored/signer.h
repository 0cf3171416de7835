/* The part of sign.c that holds the matrix and whole vectors. */
#include "stored/matrix.h"

/* An attempt ends at the first row that fails, so later rows' pairs are seldom needed twice. */
#define KEPT_PAIRS 4

typedef struct {
    matrix a;
    poly w[ROWS]; /* the transform of y, then w, then the hints */
    poly pairs[KEPT_PAIRS], product;
    poly_room c;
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
    poly_forward(&s->c.p);
}

static void times_challenge(signer *s, const poly *transformed)
{
    part_multiply(s->product.c, transformed->c, s->c.p.c, N);
    poly_inverse(&s->product);
}

static bool respond(signer *s, const uint8_t *sk)
{
    int32_t verdict = 0, room = OMEGA;

    for (unsigned row = 0; row < ROWS; row++) {
        if (row >= KEPT_PAIRS) {
            unpack_pair(&s->product, sk, row);
            poly_forward(&s->product);
        }
        times_challenge(s, row < KEPT_PAIRS ? &s->pairs[row] : &s->product);
        const int32_t of_z = row < COLUMNS ? add_to_mask(s->z[row], &s->product) : 0;
        if (rejects(of_z | subtract_from_low(&s->w[row], &s->product)))
            return false;
    }
    for (unsigned row = 0; row < ROWS; row++) {
        unpack_t0(&s->product, sk + SK_T0_AT + row * T0_BYTES);
        poly_forward(&s->product);
        times_challenge(s, &s->product);
        verdict |= make_hints(&s->w[row], &s->product, &room);
    }
    return !rejects(verdict);
}

static void prepare(signer *s, const uint8_t *sk)
{
    expand_matrix(&s->a, sk, s->product.c);
    for (unsigned row = 0; row < KEPT_PAIRS; row++) {
        unpack_pair(&s->pairs[row], sk, row);
        poly_forward(&s->pairs[row]);
    }
}

static bool attempt_signature(uint8_t *sig, signer *s, const uint8_t *sk, unsigned attempt)
{
    commit(s, attempt);
    if (!respond(s, sk))
        return false;
    memcpy(sig, s->commitment, COMMITMENT_BYTES);
    memcpy(sig + SIG_Z_AT, s->z, sizeof s->z);
    pack_hints(sig + SIG_HINTS_AT, (const uint8_t *)s->w, sizeof(int32_t));
    return true;
}
