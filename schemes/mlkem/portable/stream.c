/* The portable samplers. They see lanes only as bytes, so they suit any encoding of the state. */
#include "kernels.h"

#include <string.h>

#include "bytes.h"
#include "unroll.h"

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
    int16_t *next = out;
    size_t lane = 0;
    do {
        uint8_t group[3 * LANE];

        keccak_read_lanes(state, lane, group, 3);
        UNROLL(8)
        for (const uint8_t *in = group; in < group + sizeof group; in += 3) {
            const uint32_t first = load16(in) & 0xFFFu, second = (uint32_t)load16(in + 1) >> 4;
            if (first < Q)
                *next++ = (int16_t)first;
            if (second < Q)
                *next++ = (int16_t)second;
        }
        lane += 3;
    } while (lane < KECCAK_RATE_LANES && next < out + wanted);
    return (size_t)(next - out);
}

/* Eight coefficients of SamplePolyCBD_2, plus 2, in nibbles. A bit that is subtracted counts if it is 0. */
static uint32_t binomials(const uint8_t *in)
{
    const uint32_t bits = load32(in) ^ 0xCCCCCCCC;
    const uint32_t sums = (bits & 0x55555555) + (bits >> 1 & 0x55555555);
    return (sums & 0x33333333) + (sums >> 2 & 0x33333333);
}

void sample_binomial(poly *p, const keccak_state *state)
{
    for (unsigned i = 0; i < N; i++)
        p->c[i] = 2;
    sample_binomial_add(p, state);
}

void sample_binomial_add(poly *p, const keccak_state *state)
{
    uint8_t bytes[N / 2];

    keccak_read_lanes(state, 0, bytes, sizeof bytes / LANE);
    UNROLL(1)
    for (unsigned i = 0; i < N; i += 8) {
        const uint32_t nibbles = binomials(bytes + i / 2);
        for (unsigned k = 0; k < 8; k++)
            p->c[i + k] = (int16_t)(p->c[i + k] + (int32_t)(nibbles >> 4 * k & 15) - 2);
    }
}
