/* The portable Gaussian sampler. Contract: kernels.h. */
#include "kernels.h"

static const uint64_t thresholds[] = {GAUSS_THRESHOLDS};

/* The upper thresholds mirror the lower ones, so a word of the upper half is complemented and its value
 * negated. */
uint32_t sample_values(small_poly *out, const uint64_t words[N])
{
    uint32_t norm = 0;

    for (unsigned i = 0; i < N; i++) {
        const uint64_t upper = words[i] >> 63, folded = words[i] ^ (0 - upper);
        uint32_t size = 0;

        for (unsigned j = 0; j < sizeof thresholds / sizeof thresholds[0]; j++)
            size += (uint32_t)((folded - thresholds[j] - 1) >> 63);
        out->c[i] = (int8_t)((int32_t)size * (2 * (int32_t)upper - 1));
        norm += size * size;
    }
    return norm;
}
