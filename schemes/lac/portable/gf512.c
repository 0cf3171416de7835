/* Bit-sliced GF(2^9) in portable C. Contracts: kernels.h. */
#include "kernels.h"

#include "bch_tables.h"
#include "ct.h"

static void times_a(gf_vector *x)
{
    const uint32_t top = x->slice[BCH_FIELD_BITS - 1];
    for (size_t b = BCH_FIELD_BITS - 1; b > 0; b--) {
        x->slice[b] = x->slice[b - 1];
    }
    x->slice[0] = top;
    x->slice[4] ^= top;
}

static void add_masked(gf_vector *sum, const gf_vector *x, uint32_t mask)
{
    for (size_t b = 0; b < BCH_FIELD_BITS; b++) {
        sum->slice[b] ^= x->slice[b] & mask;
    }
}

uint32_t gf_lane(const gf_vector *x, uint32_t lane)
{
    uint32_t element = 0;
    for (size_t b = 0; b < BCH_FIELD_BITS; b++) {
        element |= (x->slice[b] >> lane & 1) << b;
    }
    return element;
}

void gf_scale(gf_vector *out, const gf_vector *x, uint32_t factor)
{
    *out = (gf_vector){{0}};
    for (size_t b = BCH_FIELD_BITS; b-- > 0;) {
        times_a(out);
        add_masked(out, x, ct_mask_nonzero(factor >> b & 1));
    }
}

static uint32_t bit_at(const uint8_t *bits, size_t i)
{
    return (uint32_t)bits[i / 8] >> (7 - i % 8) & 1;
}

void gf_sum_rows(gf_half_vector *out, const gf_half_vector rows[8 * PARITY_BYTES],
                 const uint8_t bits[PARITY_BYTES])
{
    *out = (gf_half_vector){{0}};
    for (size_t i = 0; i < 8 * PARITY_BYTES; i++) {
        const uint32_t mask = ct_mask_nonzero(bit_at(bits, i));
        for (size_t w = 0; w < sizeof out->words / sizeof *out->words; w++) {
            out->words[w] ^= rows[i].words[w] & mask;
        }
    }
}

void gf_roots(uint32_t roots[8], const gf_vector coefficients[BCH_T + 1])
{
    gf_vector value;
    for (size_t g = 0; g < 8; g++) {
        value = coefficients[BCH_T];
        for (size_t j = BCH_T; j-- > 0;) {
            for (size_t i = 0; i < g; i++) {
                times_a(&value);
            }
            add_masked(&value, &coefficients[j], UINT32_MAX);
        }
        roots[g] = UINT32_MAX;
        for (size_t b = 0; b < BCH_FIELD_BITS; b++) {
            roots[g] &= ~value.slice[b];
        }
    }
    ct_wipe(&value, sizeof value);
}

void gf2_remainder(uint32_t out[BCH_PARITY_WORDS], const uint8_t message[MESSAGE_BYTES])
{
    uint32_t rest[BCH_PARITY_WORDS + 1] = {0}; /* highest word first; the last stays zero */
    for (size_t i = 0; i < 8 * MESSAGE_BYTES; i++) {
        const uint32_t mask = ct_mask_nonzero(rest[0] >> 31 ^ bit_at(message, i));
        for (size_t w = 0; w < BCH_PARITY_WORDS; w++) {
            rest[w] = (rest[w] << 1 | rest[w + 1] >> 31) ^ (bch_generator[w] & mask);
        }
    }
    for (size_t i = 0; i < 4 * BCH_PARITY_WORDS; i++) {
        ((uint8_t *)out)[i] = (uint8_t)(rest[i / 4] >> (24 - 8 * (i % 4)));
    }
    ct_wipe(rest, sizeof rest);
}
