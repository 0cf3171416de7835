/* f and g from a key seed. The short key format depends on every detail of this. */
#ifndef BAT_SAMPLER_H
#define BAT_SAMPLER_H

#include "kernels.h"

typedef struct {
    uint32_t stream_key[SEED_BYTES / 4];
    uint64_t words[N];
} sampler_scratch;

/* Draw f and g, and return 0 if both are odd and their norm is within NORM_BOUND. Otherwise return -1 and
 * leave them unfinished. Only that result, and whether f is odd, steers a branch. The caller wipes scratch.
 */
int sample_key(small_poly *f, small_poly *g, const uint8_t seed[SEED_BYTES], sampler_scratch *scratch);

#endif
