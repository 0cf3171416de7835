#include "decoder.h"

#include "unroll.h"

static void multiply_by_c(decoder_scratch *d)
{
    ring_forward(&d->row.first);
    ring_multiply(&d->row.first, &d->c);
    ring_inverse(&d->row.first);
}

/* a_low <- a_low * w_low */
static void multiply_low_parts(decoder_scratch *d)
{
#if Q & 1
    bits_multiply(&d->a_low, &d->a_low, &d->w_low, &d->bits);
#else
    ring_forward(&d->a_low);
    ring_forward(&d->w_low);
    ring_multiply(&d->a_low, &d->w_low);
    ring_inverse(&d->a_low);
#endif
}

uint32_t decode_secret(bit_poly *s, const small_poly *c, const uint8_t *sk, decoder_scratch *d)
{
    ring_transform_small(&d->c, c);
    uint32_t malformed = unpack_fg(&d->row, &d->f, sk);
    multiply_by_c(d);
    lift_first(&d->a, &d->a_low, &d->alpha, &d->row);

    malformed |= unpack_w(&d->wide.b, &d->w_low, sk);
    wide_multiply(&d->wide);
    multiply_low_parts(d);

    malformed |= unpack_big_fg(&d->row, &d->big_f, sk);
    multiply_by_c(d);
    lift_second(&d->a, &d->a_low, &d->zeta, &d->row);

    bits_multiply(&d->alpha, &d->alpha, &d->big_f, &d->bits);
    bits_multiply(&d->zeta, &d->zeta, &d->f, &d->bits);
    UNROLL(8)
    for (unsigned i = 0; i < N / 32; i++)
        s->words[i] = d->alpha.words[i] ^ d->zeta.words[i];
    return malformed;
}
