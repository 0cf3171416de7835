#include "response.h"

#include "fields.h"
#include "rounding.h"
#include "unroll.h"

#define PAIR_UNIT (1 << PAIR_SHIFT)

void unpack_pair(poly *restrict pair, const uint8_t *restrict sk, unsigned row)
{
    const int32_t weight = row < COLUMNS ? PAIR_UNIT : 0;
    const uint8_t *s1 = sk + SK_S1_AT + row * S_BYTES, *s2 = sk + SK_S2_AT + row * S_BYTES;

    EACH_FIELD (S_BITS)
        pair->c[first + i] =
            ETA * (weight + 1) - read_field(s2, S_BITS, first, i) - weight * read_field(s1, S_BITS, first, i);
}

static inline int32_t upper_part(int32_t pair)
{
    return (pair + PAIR_UNIT / 2) >> PAIR_SHIFT;
}

static inline int32_t lower_part(int32_t pair)
{
    return (int32_t)((uint32_t)pair << (32 - PAIR_SHIFT)) >> (32 - PAIR_SHIFT);
}

/* A field is GAMMA1 - z. One that does not fit spoils its neighbours, in an attempt that is rejected. */
int32_t add_to_mask(uint8_t *restrict z, const poly *restrict product)
{
    const int32_t highest = held(2 * GAMMA1 - BETA - 1);
    uint32_t pending = 0;
    int32_t bad = 0;

    EACH_FIELD (Z_BITS) {
        const int32_t field = read_field(z, Z_BITS, first, i) - upper_part(product->c[first + i]);
        bad |= outside(field, BETA + 1, highest);
        write_field(z, Z_BITS, first, i, &pending, field);
    }
    return bad;
}

int32_t subtract_from_low(poly *restrict w, const poly *restrict product)
{
    const int32_t lowest = held(LOW_UNIT * (BETA + 1)), highest = held(LOW_UNIT * (2 * GAMMA2 - BETA) - 1);
    int32_t bad = 0;

    UNROLL(8)
    for (unsigned i = 0; i < N; i++) {
        w->c[i] -= LOW_UNIT * lower_part(product->c[i]);
        bad |= outside(w->c[i], lowest, highest);
    }
    return bad;
}

void unpack_t0(poly *restrict t0, const uint8_t *restrict in)
{
    EACH_FIELD (T0_BITS)
        t0->c[first + i] = (1 << (T0_BITS - 1)) - read_field(in, T0_BITS, first, i);
}

/* The high part stays while -GAMMA2 < r0 <= GAMMA2, and also at -GAMMA2 if it is 0. */
int32_t make_hints(poly *restrict w, const poly *restrict product, int32_t *room)
{
    int32_t bad = 0, count = 0;

    UNROLL(4)
    for (unsigned i = 0; i < N; i++) {
        const int32_t sum = w->c[i] + LOW_UNIT * product->c[i];
        const int32_t moved = outside(sum, LOW_UNIT, LOW_UNIT * (2 * GAMMA2 + 1) - 1) & (sum | -sum);
        bad |= outside(product->c[i], 1 - GAMMA2, GAMMA2 - 1);
        w->c[i] = (int32_t)((uint32_t)moved >> 31);
        count += w->c[i];
    }
    *room -= count;
    return bad | *room;
}
