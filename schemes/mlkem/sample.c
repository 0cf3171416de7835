#include "sample.h"

#include <string.h>

#include "bytes.h"
#include "sha3/sha3.h"

#define MATRIX_LANES (SPONGE_SHAKE128 / KECCAK_LANE_BYTES)
#define NOISE_LANES  (SPONGE_SHAKE256 / KECCAK_LANE_BYTES)

static void first_noise_block(stream *s, const stream_seed *seed, unsigned nonce)
{
    stream_start(&s->state, seed, nonce | SPONGE_SUFFIX_SHAKE << 8, NOISE_LANES - 1);
    keccak_permute(&s->state);
}

/* Four coefficients of SamplePolyCBD_3, plus 3, from the low 24 bits. */
static inline void four_of_eta3(int16_t out[4], uint32_t bits)
{
    const uint32_t each_third = 0x249249,
                   flipped = bits ^ 0xE38E38; /* a bit that is subtracted counts if 0 */
    const uint32_t sums = (flipped & each_third) + (flipped >> 1 & each_third) + (flipped >> 2 & each_third);
    const uint32_t fields = sums + (sums >> 3); /* at bits 0, 6, 12 and 18 */
    const uint32_t paired = (fields & 0xFFFF) | fields >> 6 << 16;
    store32((uint8_t *)out, paired & 0x00070007);
    store32((uint8_t *)(out + 2), paired >> 12 & 0x00070007);
}

/* Six bits a coefficient do not keep to the lanes, so these go through bytes, and into a second block. */
static void sample_eta3(poly *p, stream *s)
{
    keccak_read_lanes(&s->state, 0, s->bytes, NOISE_LANES);
    keccak_permute(&s->state);
    keccak_read_lanes(&s->state, 0, s->bytes + SPONGE_SHAKE256,
                      (sizeof s->bytes - SPONGE_SHAKE256) / KECCAK_LANE_BYTES);
    for (unsigned i = 0; i < N / 16; i++) {
        const uint8_t *in = s->bytes + 12 * i;
        const uint32_t low = load32(in), middle = load32(in + 4), high = load32(in + 8);
        four_of_eta3(p->c + 16 * i, low);
        four_of_eta3(p->c + 16 * i + 4, low >> 24 | middle << 8);
        four_of_eta3(p->c + 16 * i + 8, middle >> 16 | high << 16);
        four_of_eta3(p->c + 16 * i + 12, high >> 8);
    }
}

void noise_transformed(poly *p, stream *s, const stream_seed *seed, unsigned nonce)
{
    first_noise_block(s, seed, nonce);
    if (ETA1 == 3)
        sample_eta3(p, s);
    else
        sample_binomial(p, &s->state);
    poly_forward_noise(p);
}

void noise_add(poly *p, stream *s, const stream_seed *seed, unsigned nonce)
{
    first_noise_block(s, seed, nonce);
    sample_binomial_add(p, &s->state);
}

/* Each block's coefficients are multiplied as they come. Those short of a whole step wait for the next. */
void matrix_multiply(poly *sum, stream *s, const stream_seed *rho, unsigned entry, const poly *b, bool add)
{
    stream_start(&s->state, rho, entry | SPONGE_SUFFIX_SHAKE << 16, MATRIX_LANES - 1);
    for (size_t done = 0, held = 0; done < N;) {
        keccak_permute(&s->state);
        held += sample_uniform(s->accepted + held, &s->state, N - done - held);
        const size_t count = held < N - done ? held & ~(size_t)(PRODUCT_STEP - 1) : N - done;
        if (count == 0)
            continue;
        if (add)
            part_multiply_add(sum, s->accepted, b, done, count);
        else
            part_multiply(sum, s->accepted, b, done, count);
        memcpy(s->accepted, s->accepted + count, PRODUCT_STEP * sizeof(int16_t));
        held -= count;
        done += count;
    }
}
