/* The part of verify.c that holds the transform of z. */
#include "stored/matrix.h"
#include "stored/stowed.h"

#define PART 64 /* coefficients of the challenge that are taken out at once */

typedef union {
    poly z[COLUMNS];
    int32_t words[COLUMNS * N];
} verifier;

static bool take_response(verifier *v, poly *scratch, const uint8_t *sig)
{
    (void)scratch;
    for (unsigned column = 0; column < COLUMNS; column++) {
        unpack_response(&v->z[column], sig + SIG_Z_AT + column * Z_BYTES);
        if (!is_short(&v->z[column]))
            return false;
        poly_forward(&v->z[column]);
    }
    return true;
}

/* Its transform takes no room of its own. That is first brought between Q / 3 and 5 Q / 3. */
static void take_challenge(verifier *restrict v, poly *restrict c)
{
    poly_forward(c);
    for (unsigned i = 0; i < N; i++)
        stow(v->words + i, N, (uint32_t)nearest_to(c->c[i], 1));
}

static OWN_FRAME void multiply_by_challenge(poly *restrict w, const verifier *restrict v)
{
    int32_t c[PART];

    for (unsigned first = 0; first < N; first += PART) {
        UNROLL(8)
        for (unsigned i = 0; i < PART; i++)
            c[i] = stowed(v->words + first + i, N);
        part_multiply(w->c + first, w->c + first, c, PART);
    }
}

static void finish_row(poly *w, const verifier *v, const uint8_t *rho, unsigned row)
{
    multiply_by_challenge(w, v);
    row_multiply_add(w, rho, row, v->z);
}
