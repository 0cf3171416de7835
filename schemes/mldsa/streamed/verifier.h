/* The part of verify.c that leaves z in the signature, and transforms it again for each row. */
#include "streamed/matrix.h"

typedef struct {
    packed_polys z;
    packed_challenge c;
} verifier;

static bool take_response(verifier *v, poly *scratch, const uint8_t *sig)
{
    v->z = (packed_polys){sig + SIG_Z_AT, Z_BITS, GAMMA1};
#pragma GCC unroll 1
    for (unsigned column = 0; column < COLUMNS; column++) {
        unpack_response(scratch, v->z.bytes + column * Z_BYTES);
        if (!is_short(scratch))
            return false;
    }
    return true;
}

static void take_challenge(verifier *v, const poly *c)
{
    pack_challenge(&v->c, c);
}

static void finish_row(poly *w, const verifier *v, const uint8_t *rho, unsigned row)
{
    multiply_by_challenge(w, &v->c);
    row_multiply_add(w, rho, row, &v->z);
}
