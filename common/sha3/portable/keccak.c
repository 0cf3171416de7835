/* Portable Keccak-f[1600] on plain 64-bit lanes; lane (x, y) is lanes[x + 5y]. */
#include "sha3/kernels.h"

#include "bytes.h"
#include "ct.h"
#include "frames.h"
#include "sha3/keccak_tables.h"

static const uint64_t round_constants[] = {KECCAK_ROUND_CONSTANTS};
static const uint8_t rho[KECCAK_LANES] = {KECCAK_RHO};

/* The loops are unrolled so that every index and rotation is a constant. */
static void keccak_round(uint64_t out[KECCAK_LANES], const uint64_t in[KECCAK_LANES], uint64_t constant)
{
    uint64_t parity[5], effect[5];
#pragma GCC unroll 5
    for (unsigned x = 0; x < 5; x++)
        parity[x] = in[x] ^ in[x + 5] ^ in[x + 10] ^ in[x + 15] ^ in[x + 20];
#pragma GCC unroll 5
    for (unsigned x = 0; x < 5; x++)
        effect[x] = parity[(x + 4) % 5] ^ rotate64(parity[(x + 1) % 5], 64u - 1);
#pragma GCC unroll 5
    for (unsigned y = 0; y < 5; y++) {
        uint64_t plane[5];
#pragma GCC unroll 5
        for (unsigned x = 0; x < 5; x++) {
            unsigned column = (x + 3 * y) % 5, source = column + 5 * x;
            plane[x] = rotate64(in[source] ^ effect[column], 64u - rho[source]);
        }
#pragma GCC unroll 5
        for (unsigned x = 0; x < 5; x++)
            out[x + 5 * y] = plane[x] ^ (~plane[(x + 1) % 5] & plane[(x + 2) % 5]);
    }
    out[0] ^= constant;
}

OWN_FRAME void keccak_permute(keccak_state *state)
{
    uint64_t other[KECCAK_LANES];
    for (size_t round = 0; round < sizeof round_constants / sizeof *round_constants; round += 2) {
        keccak_round(other, state->lanes, round_constants[round]);
        keccak_round(state->lanes, other, round_constants[round + 1]);
    }
    ct_wipe(other, sizeof other);
}

void keccak_xor_lanes(keccak_state *state, size_t first, const uint8_t *in, size_t count)
{
    for (size_t i = 0; i < count; i++)
        state->lanes[first + i] ^= load64(in + KECCAK_LANE_BYTES * i);
}

void keccak_read_lanes(const keccak_state *state, size_t first, uint8_t *out, size_t count)
{
    for (size_t i = 0; i < count; i++)
        store64(out + KECCAK_LANE_BYTES * i, state->lanes[first + i]);
}

void keccak_flip_top_bit(keccak_state *state, size_t lane)
{
    state->lanes[lane] ^= (uint64_t)1 << 63;
}
