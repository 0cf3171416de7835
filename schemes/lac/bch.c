/* BCH encoding, and decoding in a fixed number of bit-sliced steps. Contracts: bch.h.
 *
 * The decoder finds the syndromes S_j = word(a^j), then the error locator L by an inversion-free
 * Berlekamp-Massey, then its roots: the bit of x^e is wrong exactly when L(a^-e) = 0. */
#include "bch.h"

#include <string.h>

#include "bch_tables.h"
#include "ct.h"
#include "frames.h"
#include "kernels.h"

/* A vector holds the coefficients 0 to BCH_T of a polynomial P in its low lanes, and in lane BCH_T + m the
 * coefficient of x^(2m + 1) in P(x) * (S_1 x + S_2 x^2 + ...), for 0 < m < BCH_T. For the locator these are
 * its coming discrepancies. One product thus updates both, and no step needs a sum across lanes. */
#define COEFFICIENT_LANES ((2u << BCH_T) - 1)

_Static_assert(2 * BCH_T <= 32, "a polynomial and its discrepancies share one vector");
_Static_assert(CODEWORD_BYTES <= 32 * BCH_BATCHES, "the root search takes 32 bytes at a time");

OWN_FRAME void bch_encode(uint8_t word[CODEWORD_BYTES])
{
    uint32_t parity[BCH_PARITY_WORDS];
    gf2_remainder(parity, word);
    memcpy(word + MESSAGE_BYTES, parity, PARITY_BYTES);
    ct_wipe(parity, sizeof parity);
}

/* Lane l goes to lane 2l, for l < BCH_T / 2; the others are dropped. */
static uint32_t double_lanes(uint32_t slice)
{
    slice &= (1u << BCH_T / 2) - 1;
    slice = (slice | slice << 4) & 0x0F0F0F0F;
    slice = (slice | slice << 2) & 0x33333333;
    return (slice | slice << 1) & 0x55555555;
}

static void square(gf_vector *v)
{
    const uint32_t *x = v->slice;
    *v = (gf_vector){
        {x[0] ^ x[7], x[5], x[1] ^ x[8], x[6], x[2] ^ x[7], x[5] ^ x[7], x[3] ^ x[8], x[6] ^ x[8], x[4]}};
}

/* Lane m of out is S_2m and lane BCH_T + m is S_(2m + 1), for m < BCH_T, with S_0 taken as 0. */
static void find_syndromes(gf_vector *out, const uint8_t word[CODEWORD_BYTES])
{
    struct {
        uint32_t remainder[BCH_PARITY_WORDS];
        gf_half_vector odd;
        gf_vector known;
    } v;

    /* The word and its remainder mod the generator have the same syndromes, which are linear in its bits. */
    gf2_remainder(v.remainder, word);
    for (size_t i = 0; i < PARITY_BYTES; i++) {
        ((uint8_t *)v.remainder)[i] ^= word[MESSAGE_BYTES + i];
    }
    gf_sum_rows(&v.odd, bch_syndrome_rows, (const uint8_t *)v.remainder);

    /* S_2m is the square of S_m. Each round has S_m in lane m of known, for the odd multiples m of step.
     * Unrolled, these loops would take a kilobyte of flash. */
#pragma GCC unroll 1
    for (size_t b = 0; b < BCH_FIELD_BITS; b++) {
        out->slice[b] = (uint32_t)v.odd.slice[b] << BCH_T;
        v.known.slice[b] = double_lanes(v.odd.slice[b]) << 1;
    }
#pragma GCC unroll 1
    for (size_t step = 1; step < BCH_T; step *= 2) {
        square(&v.known);
#pragma GCC unroll 1
        for (size_t b = 0; b < BCH_FIELD_BITS; b++) {
            out->slice[b] |= v.known.slice[b];
            v.known.slice[b] = double_lanes(v.known.slice[b]);
        }
    }
    ct_wipe(&v, sizeof v);
}

/* Find the locator, up to a factor, and return its length: the number of errors that it claims. */
static uint32_t find_locator(gf_vector *locator, const uint8_t word[CODEWORD_BYTES])
{
    gf_vector earlier;  /* the locator before its length last grew, times a power of x */
    uint32_t scale = 1; /* the discrepancy of that step */
    uint32_t length = 0;
    gf_vector terms[2];

    /* Start from locator = 1 and earlier = x. */
    find_syndromes(locator, word);
    uint32_t discrepancy = gf_lane(locator, BCH_T);
    for (size_t b = 0; b < BCH_FIELD_BITS; b++) {
        earlier.slice[b] = locator->slice[b] << BCH_T;
        locator->slice[b] &= ~COEFFICIENT_LANES;
    }
    locator->slice[0] |= 1;
    earlier.slice[0] |= 2;

    for (uint32_t k = 0; k < BCH_T; k++) {
        if (k > 0) {
            discrepancy = gf_lane(locator, BCH_T + k);
        }
        const uint32_t short_enough = ct_barrier(((k - length) >> 31) - 1); /* length <= k */
        const uint32_t grow = ct_mask_nonzero(discrepancy) & short_enough;
        gf_scale(&terms[0], locator, scale);
        gf_scale(&terms[1], &earlier, discrepancy);
        for (size_t b = 0; b < BCH_FIELD_BITS; b++) {
            /* Times x^2, which moves coefficients by two lanes and discrepancies by one. */
            const uint32_t kept = ct_select(grow, locator->slice[b], earlier.slice[b]);
            earlier.slice[b] = (kept << 2 & COEFFICIENT_LANES) | (kept & ~COEFFICIENT_LANES) << 1;
            locator->slice[b] = terms[0].slice[b] ^ terms[1].slice[b];
        }
        scale = ct_select(grow, discrepancy, scale);
        length = ct_select(grow, 2 * k + 1 - length, length);
    }
    ct_wipe(&earlier, sizeof earlier);
    ct_wipe(terms, sizeof terms);
    return length;
}

/* Set the bits of errors that the locator marks as wrong in bytes 32 * batch to 32 * batch + 31 of a word.
 *
 * Lane 8i + w stands for byte 4w + i of the batch. If the top bit of that byte is x^e, its coefficient j is
 * L_j a^(-ej), and the value at a^g is L(a^-(e - g)), which decides bit 7 - g. */
static void find_errors(uint32_t errors[8], const gf_vector *locator, size_t batch)
{
    gf_vector coefficients[BCH_T + 1];
    uint32_t roots[8];

    for (size_t b = 0; b < BCH_FIELD_BITS; b++) {
        coefficients[0].slice[b] = 0u - (locator->slice[b] & 1);
    }
    for (uint32_t j = 1; j <= BCH_T; j++) {
        gf_scale(&coefficients[j], &bch_position_powers[batch][j - 1], gf_lane(locator, j));
    }
    gf_roots(roots, coefficients);
#pragma GCC unroll 1
    for (size_t w = 0; w < 8; w++) {
        uint32_t four = 0;
        for (size_t g = 0; g < 8; g++) {
            four = four << 1 | (roots[g] >> w & 0x01010101u);
        }
        errors[w] = four;
    }
    ct_wipe(coefficients, sizeof coefficients);
    ct_wipe(roots, sizeof roots);
}

static void flip(uint8_t word[CODEWORD_BYTES], const uint32_t errors[8], uint32_t mask)
{
    for (size_t w = 0; w < MESSAGE_BYTES / 4; w++) {
        store32(word + 4 * w, load32(word + 4 * w) ^ (errors[w] & mask));
    }
}

OWN_FRAME void bch_correct(uint8_t word[CODEWORD_BYTES])
{
    gf_vector locator;
    uint32_t errors[8];

    find_locator(&locator, word);
    find_errors(errors, &locator, 0);
    flip(word, errors, UINT32_MAX);
    ct_wipe(&locator, sizeof locator);
    ct_wipe(errors, sizeof errors);
}

static uint32_t count_bits(uint32_t byte)
{
    byte -= byte >> 1 & 0x55;
    byte = (byte & 0x33) + (byte >> 2 & 0x33);
    return (byte + (byte >> 4)) & 15;
}

OWN_FRAME void bch_decode(uint8_t word[CODEWORD_BYTES])
{
    gf_vector locator;
    uint32_t errors[BCH_BATCHES][8];

    /* A word is decodable when the locator has as many roots in it as it claims. A length above BCH_T
     * fails this too, since the coefficients that are kept have at most BCH_T roots. */
    uint32_t missing = find_locator(&locator, word);
    for (size_t batch = 0; batch < BCH_BATCHES; batch++) {
        find_errors(errors[batch], &locator, batch);
    }
    for (size_t i = 0; i < CODEWORD_BYTES; i++) {
        missing -= count_bits(((const uint8_t *)errors)[i]);
    }
    flip(word, errors[0], ~ct_mask_nonzero(missing));
    ct_wipe(&locator, sizeof locator);
    ct_wipe(errors, sizeof errors);
}
