/* For a back end that has no faster way. */
#include "sha3/kernels.h"

void keccak_absorb_blocks(keccak_state *state, const uint8_t *in, size_t blocks)
{
    do {
        keccak_xor_lanes(state, 0, in, KECCAK_BLOCK_LANES);
        keccak_permute(state);
        in += KECCAK_BLOCK_LANES * KECCAK_LANE_BYTES;
    } while (--blocks);
}
