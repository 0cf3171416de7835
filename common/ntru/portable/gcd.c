#include "ntru/arithmetic.h"

int32_t ntru_divsteps(ntru_matrix *matrix, int32_t zeta, const ntru_pair *low)
{
    uint32_t f = (uint32_t)low->f, g = (uint32_t)low->g, z = (uint32_t)zeta;
    uint32_t ff = 1, fg = 0, gf = 0, gg = 1;
    for (int step = 0; step < NTRU_LIMB_BITS; step++) {
        /* An odd g gains f; or, if delta > 0, it loses f and its old value becomes f. */
        const uint32_t odd = ct_barrier(g & 1), swap = ct_barrier(odd & z >> 31), factor = odd - 2 * swap;
        g += factor * f;
        gf += factor * ff;
        gg += factor * fg;
        f += swap * g;
        ff = (ff + swap * gf) << 1;
        fg = (fg + swap * gg) << 1;
        g >>= 1;
        z = (z ^ (0 - swap)) - 1;
    }
    *matrix = (ntru_matrix){(int32_t)ff, (int32_t)fg, (int32_t)gf, (int32_t)gg};
    return (int32_t)z;
}

/* Add a row of the matrix times a limb to a carry. Returns the limb of the sum, and leaves its carry. */
static int32_t step(int32_t *carry, int32_t by_f, int32_t by_g, ntru_pair limb, unsigned shift)
{
    const unsigned spare = 32 - NTRU_LIMB_BITS - shift;
    const int64_t sum = (int64_t)*carry * (1 << shift) + (int64_t)by_f * limb.f + (int64_t)by_g * limb.g;
    *carry = (int32_t)(sum >> (32 - spare));
    return (int32_t)((uint32_t)sum << spare >> NTRU_PAIR_SHIFT);
}

void ntru_combine(ntru_pair *out, const ntru_pair *in, size_t length, const ntru_matrix *matrix)
{
    const int32_t unit = 1 << NTRU_PAIR_SHIFT;
    const ntru_matrix m = {matrix->ff * unit, matrix->fg * unit, matrix->gf * unit, matrix->gg * unit};
    int32_t f = 0, g = 0;
    for (; length > 1; length--) {
        const ntru_pair limb = *in++;
        *out++ = (ntru_pair){step(&f, m.ff, m.fg, limb, 2 * NTRU_PAIR_SHIFT),
                             step(&g, m.gf, m.gg, limb, 2 * NTRU_PAIR_SHIFT)};
    }
    const ntru_pair top = *in;
    out[0] =
        (ntru_pair){step(&f, m.ff, m.fg, top, NTRU_PAIR_SHIFT), step(&g, m.gf, m.gg, top, NTRU_PAIR_SHIFT)};
    out[1] = (ntru_pair){f, g};
}
