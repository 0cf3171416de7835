#include "response.h"

#include "fields.h"
#include "rounding.h"
#include "unroll.h"

void unpack_pair(poly *restrict pair, const uint8_t *restrict sk, unsigned row)
{
    const int32_t weight = row < COLUMNS ? PAIR_UNIT : 0;
    const uint8_t *s1 = sk + SK_S1_AT + row * S_BYTES, *s2 = sk + SK_S2_AT + row * S_BYTES;

    EACH_FIELD (S_BITS)
        pair->c[first + i] =
            ETA * (weight + 1) - read_field(s2, S_BITS, first, i) - weight * read_field(s1, S_BITS, first, i);
}

/* A field is GAMMA1 - z. One that does not fit spoils its neighbours, in an attempt that is rejected. */
int32_t add_to_mask(uint8_t *restrict z, const poly *restrict product)
{
    uint32_t pending = 0;
    int32_t bad = 0;

    EACH_FIELD (Z_BITS) {
        const int32_t field = read_field(z, Z_BITS, first, i) - upper_part(product->c[first + i]);
        bad |= z_verdict(field);
        write_field(z, Z_BITS, first, i, &pending, field);
    }
    return bad;
}

int32_t subtract_from_low(poly *restrict w, const poly *restrict product)
{
    int32_t bad = 0;

    UNROLL(8)
    for (unsigned i = 0; i < N; i++) {
        w->c[i] -= LOW_UNIT * lower_part(product->c[i]);
        bad |= r0_verdict(w->c[i]);
    }
    return bad;
}

void unpack_t0(poly *restrict t0, const uint8_t *restrict in)
{
    EACH_FIELD (T0_BITS)
        t0->c[first + i] = (1 << (T0_BITS - 1)) - read_field(in, T0_BITS, first, i);
}

int32_t make_hints(poly *restrict w, const poly *restrict product, int32_t *room)
{
    int32_t bad = 0, count = 0;

    UNROLL(4)
    for (unsigned i = 0; i < N; i++) {
        bad |= ct0_verdict(product->c[i]);
        w->c[i] = hint(w->c[i], product->c[i]);
        count += w->c[i];
    }
    *room -= count;
    return bad | *room;
}

CT_KEEP_APART void pack_hints(uint8_t out[OMEGA + ROWS], const uint8_t *hints, size_t stride)
{
    unsigned count = 0;

    memset(out, 0, OMEGA);
    for (unsigned row = 0; row < ROWS; row++) {
        UNROLL(4)
        for (unsigned i = 0; i < N; i++, hints += stride)
            if (*hints)
                out[count++] = (uint8_t)i;
        out[OMEGA + row] = (uint8_t)count;
    }
}
CT_EXEMPT(pack_hints, branch, "the hints of an accepted attempt are part of the signature");
