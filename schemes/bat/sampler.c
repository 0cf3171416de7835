#include "sampler.h"

#include "ct.h"
#include "hash.h"

/* Draw a polynomial from the stream, starting at a label, and return its squared norm. */
static uint32_t sample_poly(small_poly *out, uint32_t label, sampler_scratch *scratch)
{
    blake2s_expand_blocks((uint8_t *)scratch->words, 8 * SAMPLES_PER_LABEL / BLAKE2S_DIGEST_BYTES,
                          scratch->stream_key, SEED_BYTES, label, N / SAMPLES_PER_LABEL);
    return sample_values(out, scratch->words);
}

int sample_key(small_poly *f, small_poly *g, const uint8_t seed[SEED_BYTES], sampler_scratch *scratch)
{
    blake2s_expand((uint8_t *)scratch->stream_key, SEED_BYTES, seed, SEED_BYTES, LABEL_FG_STREAM);

    /* A polynomial is odd exactly when its squared norm is. */
    const uint32_t f_norm = sample_poly(f, 0, scratch);
    uint32_t dropped = ~f_norm & 1;
    CT_DECLASSIFY(&dropped, sizeof dropped, "a dropped candidate is never used, and every key has an odd f");
    if (dropped)
        return -1;

    const uint32_t g_norm = sample_poly(g, N / SAMPLES_PER_LABEL, scratch);
    dropped = ct_barrier((~g_norm & 1) | (NORM_BOUND - GAMMA_SQUARED * f_norm - g_norm) >> 31);
    CT_DECLASSIFY(&dropped, sizeof dropped,
                  "a dropped candidate is never used, and every key passes this test");
    return -(int)dropped;
}
