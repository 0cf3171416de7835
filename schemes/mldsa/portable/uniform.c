#include "kernels.h"

#include "fields.h"

size_t sample_uniform(int32_t out[UNIFORM_MOST], const keccak_state *state, size_t wanted)
{
    size_t count = 0;

    for (size_t lane = 0; lane < KECCAK_RATE_LANES && (lane == 0 || count < wanted); lane += 3) {
        uint8_t group[3 * UNIFORM_GROUP];

        keccak_read_lanes(state, lane, group, 3);
        for (const uint8_t *in = group; in < group + sizeof group; in += 3) {
            const int32_t candidate = read_candidate(in);
            if (candidate < Q)
                out[count++] = candidate;
        }
    }
    return count;
}
