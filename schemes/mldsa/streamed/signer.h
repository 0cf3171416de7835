/* The part of sign.c that holds only w, in three bytes a coefficient, and one whole polynomial. */
#include "streamed/steps.h"

typedef struct {
    poly_room c; /* whichever polynomial is at hand */
    narrow_poly w[ROWS];
    uint8_t mu[DIGEST_BYTES], mask_seed[MASK_SEED_BYTES];
} signer;

static void prepare(signer *s, const uint8_t *sk)
{
    (void)s, (void)sk; /* nothing is kept between attempts */
}

static const uint8_t *seed_of_mask(signer *s, unsigned attempt, unsigned column)
{
    store16(s->mask_seed + DIGEST_BYTES, (uint16_t)(attempt * COLUMNS + column));
    return s->mask_seed;
}

static void times_challenge(poly *p, const packed_challenge *c)
{
    poly_forward(p);
    multiply_by_challenge(p, c);
    poly_inverse(p);
}

/* Its locals are not on the stack together with the matrix's sponge. z is computed twice: first to judge it.
 */
static OWN_FRAME bool respond(uint8_t *sig, signer *s, const uint8_t *sk, unsigned attempt)
{
    uint8_t commitment[COMMITMENT_BYTES];
    packed_challenge c;
    poly *const p = &s->c.p;
    int32_t verdict = 0, room = OMEGA;

    sponge_squeeze(&s->c.hash, commitment, sizeof commitment);
    sample_challenge(&s->c, commitment);
    pack_challenge(&c, p);
#pragma GCC unroll 1
    for (unsigned row = 0; row < ROWS; row++) {
        unpack_pair(p, sk, row);
        times_challenge(p, &c);
        if (rejects(subtract_from_row(&s->w[row], p)) ||
            (row < COLUMNS && rejects(respond_to_mask(NULL, &s->c, seed_of_mask(s, attempt, row)))))
            return false;
    }
#pragma GCC unroll 1
    for (unsigned row = 0; row < ROWS; row++) {
        unpack_t0(p, sk + SK_T0_AT + row * T0_BYTES);
        times_challenge(p, &c);
        verdict |= make_row_hints(&s->w[row], p, &room);
    }
    if (rejects(verdict))
        return false;
    memcpy(sig, commitment, sizeof commitment);
#pragma GCC unroll 1
    for (unsigned column = 0; column < COLUMNS; column++) {
        unpack_pair(p, sk, column);
        times_challenge(p, &c);
        respond_to_mask(sig + SIG_Z_AT + column * Z_BYTES, &s->c, seed_of_mask(s, attempt, column));
    }
    pack_hints(sig + SIG_HINTS_AT, (const uint8_t *)s->w, NARROW_BYTES);
    return true;
}

static bool attempt_signature(uint8_t *sig, signer *s, const uint8_t *sk, unsigned attempt)
{
    memset(s->w, 0, sizeof s->w);
#pragma GCC unroll 1
    for (unsigned column = 0; column < COLUMNS; column++) {
        draw_mask(&s->c, seed_of_mask(s, attempt, column));
        poly_forward(&s->c.p);
        column_multiply_add(s->w, sk, column, &s->c.p);
    }
    hash_rows(&s->c, s->w, s->mu);
    return respond(sig, s, sk, attempt);
}
