/* The portable samplers. They see lanes only as bytes, so they suit any encoding of the state. */
#include "kernels.h"

#include <string.h>

#include "bytes.h"
#include "portable/fields.h"

#define LANE       KECCAK_LANE_BYTES
#define SEED_LANES (SEED_BYTES / LANE)

void stream_prepare(stream_seed *seed, const uint8_t in[SEED_BYTES])
{
    memcpy(seed->bytes, in, SEED_BYTES);
}

void stream_start(keccak_state *state, const stream_seed *seed, uint32_t tail, size_t last_lane)
{
    uint8_t lane[LANE];

    memset(state, 0, sizeof *state);
    keccak_xor_lanes(state, 0, seed->bytes, SEED_LANES);
    store64(lane, tail);
    keccak_xor_lanes(state, SEED_LANES, lane, 1);
    keccak_flip_top_bit(state, last_lane);
}

size_t sample_uniform(int16_t out[UNIFORM_MOST], const keccak_state *state, size_t wanted)
{
    size_t count = 0, lane = 0;
    do {
        uint8_t group[3 * LANE];
        const uint8_t *in = group;
        bit_queue queue = {0};

        keccak_read_lanes(state, lane, group, 3);
        for (unsigned i = 0; i < UNIFORM_GROUP; i++) {
            const uint32_t candidate = field_read(&queue, &in, PACKED_BITS);
            if (candidate < Q)
                out[count++] = (int16_t)candidate;
        }
        lane += 3;
    } while (lane < KECCAK_RATE_LANES && count < wanted);
    return count;
}

/* Coefficient i of SamplePolyCBD_2, plus 2. */
static int32_t binomial(const uint8_t *bytes, unsigned i)
{
    const uint32_t bits = (uint32_t)bytes[i / 2] >> 4 * (i % 2);
    const uint32_t sums = (bits & 5) + (bits >> 1 & 5);
    return (int32_t)(2 + (sums & 3) - (sums >> 2));
}

void sample_binomial(poly *p, const keccak_state *state)
{
    uint8_t bytes[N / 2];

    keccak_read_lanes(state, 0, bytes, sizeof bytes / LANE);
    for (unsigned i = 0; i < N; i++)
        p->c[i] = (int16_t)binomial(bytes, i);
}

void sample_binomial_add(poly *p, const keccak_state *state)
{
    uint8_t bytes[N / 2];

    keccak_read_lanes(state, 0, bytes, sizeof bytes / LANE);
    for (unsigned i = 0; i < N; i++)
        p->c[i] = (int16_t)(p->c[i] + binomial(bytes, i) - 2);
}
