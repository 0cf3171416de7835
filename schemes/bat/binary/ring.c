/* The ring's functions modulo 256 that both back ends share. */
#include "ring.h"

#include "bits.h"
#include "ct.h"
#include "frames.h"
#include "unroll.h"

void ring_transform_small(ring_poly *out, const small_poly *in)
{
    memcpy(out->words, in->words, sizeof in->words);
    ring_forward(out);
}

void ring_transform_bits(ring_poly *out, const bit_poly *in)
{
    UNROLL(8)
    for (unsigned i = 0; i < N / 4; i++) {
        const uint32_t four = in->words[i / 8] >> i % 8 * 4 & 15;
        out->words[i] = four * 0x00204081u & EACH_BYTE(1); /* bit j again at 8j */
    }
    ring_forward(out);
}

uint32_t ring_round(small_poly *c, const ring_poly *y)
{
    UNROLL(8)
    for (unsigned i = 0; i < N / 4; i++) {
        /* c - C_MIN is half of (y + 63) mod 128. */
        const uint32_t raised = ((y->words[i] & EACH_BYTE(0x7F)) + EACH_BYTE(63)) >> 1 & EACH_BYTE(0x3F);
        c->words[i] = (raised + EACH_BYTE(0x80 + C_MIN)) ^ EACH_BYTE(0x80);
    }
    return 0;
}

/* An odd f is 1 modulo x + 1, and x^N + 1 is (x + 1)^N modulo 2. So Newton's step v <- v (2 - f v), from v =
 * 1, gives the inverse modulo 2 after LOG_N steps, and modulo 256 after three more. */
OWN_FRAME uint32_t ring_reciprocal(ring_poly *out, const small_poly *f, ring_poly spare[2])
{
    struct {
        bit_poly f, inverse;
        bits_scratch scratch;
    } s = {.inverse = {.bytes = {1}}};
    uint32_t sum = 0;

    for (unsigned i = 0; i < N; i++) {
        bits_append(&s.f, i, (uint32_t)f->c[i]);
        sum += (uint8_t)f->c[i];
    }
    for (unsigned step = 0; step < LOG_N; step++) {
        bits_multiply(&s.inverse, &s.inverse, &s.inverse, &s.scratch);
        bits_multiply(&s.inverse, &s.inverse, &s.f, &s.scratch);
    }
    ring_transform_bits(out, &s.inverse);
    ct_wipe(&s, sizeof s);

    ring_transform_small(&spare[0], f);
    for (unsigned step = 0; step < 3; step++) {
        spare[1] = spare[0];
        ring_multiply(&spare[1], out);
        ring_inverse(&spare[1]);
        for (unsigned i = 0; i < N; i++)
            spare[1].c[i] = (int8_t)((i == 0 ? 2 : 0) - spare[1].c[i]);
        ring_forward(&spare[1]);
        ring_multiply(out, &spare[1]);
        ring_inverse(out);
        ring_forward(out);
    }
    return (sum & 1) - 1;
}
