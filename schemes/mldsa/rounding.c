#include "rounding.h"

#include "fields.h"
#include "unroll.h"

void decompose(poly *w)
{
    UNROLL(8)
    for (unsigned i = 0; i < N; i++)
        w->c[i] = decomposed(w->c[i]);
}

void pack_high(uint8_t *restrict out, const poly *restrict w)
{
    uint32_t pending = 0;

    EACH_FIELD (W1_BITS)
        write_field(out, W1_BITS, first, i, &pending, w->c[first + i] & (LOW_UNIT - 1));
}

void unpack_response(poly *restrict z, const uint8_t *restrict in)
{
    EACH_FIELD (Z_BITS)
        z->c[first + i] = GAMMA1 - read_field(in, Z_BITS, first, i);
}
