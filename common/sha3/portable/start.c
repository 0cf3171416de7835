/* For a back end that has no faster way. */
#include "sha3/kernels.h"

#include "bytes.h"

void keccak_start(keccak_state *state, const uint8_t *seed, uint32_t tail, size_t last_lane)
{
    uint8_t lane[KECCAK_LANE_BYTES];

    memset(state, 0, sizeof *state);
    keccak_xor_lanes(state, 0, seed, KECCAK_SEED_LANES);
    store64(lane, tail);
    keccak_xor_lanes(state, KECCAK_SEED_LANES, lane, 1);
    keccak_flip_top_bit(state, last_lane);
}
