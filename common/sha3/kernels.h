/* The kernels under the sponge: Keccak-f[1600] (FIPS 202, section 3) and access to its lanes.
 * No branch or address depends on the state or the data. */
#ifndef SHA3_KERNELS_H
#define SHA3_KERNELS_H

#define KECCAK_LANES       25
#define KECCAK_RATE_LANES  21 /* in the largest rate, SHAKE128's */
#define KECCAK_BLOCK_LANES 17 /* in the rate that takes the long inputs: SHAKE256's and SHA3-256's */
#define KECCAK_SEED_LANES  4
#define KECCAK_LANE_BYTES  8

#ifndef __ASSEMBLER__

#include <stddef.h>
#include <stdint.h>

/* The encoding of a lane is private to the back end, except that zero is all zero bits. */
typedef struct {
    uint64_t lanes[KECCAK_LANES];
} keccak_state;

void keccak_permute(keccak_state *state);

/* XOR count little-endian lanes of in into the lanes from first on.
 *   bounds: count >= 1 and first + count <= KECCAK_RATE_LANES
 *   memory: in may have any alignment */
void keccak_xor_lanes(keccak_state *state, size_t first, const uint8_t *in, size_t count);

/* For each block of KECCAK_BLOCK_LANES lanes of in: XOR it into the first lanes, and permute.
 *   bounds: blocks >= 1
 *   memory: in may have any alignment */
void keccak_absorb_blocks(keccak_state *state, const uint8_t *in, size_t blocks);

/* Replace the state by one padded block: a seed of KECCAK_SEED_LANES lanes, at any alignment, then the
 * little-endian tail, which ends with the suffix, and the padding's last bit in last_lane. */
void keccak_start(keccak_state *state, const uint8_t *seed, uint32_t tail, size_t last_lane);

/* Write count lanes, from first on, to out. Bounds and alignment as for keccak_xor_lanes. */
void keccak_read_lanes(const keccak_state *state, size_t first, uint8_t *out, size_t count);

/* Flip bit 63 of a lane below KECCAK_RATE_LANES: the last bit of the padding. */
void keccak_flip_top_bit(keccak_state *state, size_t lane);

#endif
#endif
