#include "pqm4/keccakf1600.h"

#include <stdbool.h>
#include <stdlib.h>

#include "ct.h"
#include "pqm4/keep_scratch.h"
#include "sha3/kernels.h"

void KeccakF1600_StatePermute(uint64_t *state)
{
    KEEP_SCRATCH;
    keccak_permute((keccak_state *)state);
}

/* How many of the bytes the next step takes: whole lanes if it can, or else the rest of one. */
static size_t step(size_t offset, size_t length, bool *whole)
{
    size_t rest = KECCAK_LANE_BYTES - offset % KECCAK_LANE_BYTES;
    if (offset + length > KECCAK_RATE_LANES * KECCAK_LANE_BYTES)
        abort();
    *whole = rest == KECCAK_LANE_BYTES && length >= rest;
    return *whole ? length - length % KECCAK_LANE_BYTES : length < rest ? length : rest;
}

void KeccakF1600_StateXORBytes(uint64_t *state, const unsigned char *in, unsigned offset, unsigned length)
{
    KEEP_SCRATCH;
    for (size_t at = offset, end = at + length, size; at < end; at += size, in += size) {
        uint8_t lane[KECCAK_LANE_BYTES] = {0};
        bool whole;
        size = step(at, end - at, &whole);
        if (!whole)
            memcpy(lane + at % sizeof lane, in, size);
        keccak_xor_lanes((keccak_state *)state, at / sizeof lane, whole ? in : lane,
                         whole ? size / sizeof lane : 1);
        ct_wipe(lane, sizeof lane);
    }
}

void KeccakF1600_StateExtractBytes(uint64_t *state, unsigned char *out, unsigned offset, unsigned length)
{
    KEEP_SCRATCH;
    for (size_t at = offset, end = at + length, size; at < end; at += size, out += size) {
        uint8_t lane[KECCAK_LANE_BYTES];
        bool whole;
        size = step(at, end - at, &whole);
        keccak_read_lanes((keccak_state *)state, at / sizeof lane, whole ? out : lane,
                          whole ? size / sizeof lane : 1);
        if (!whole)
            memcpy(out, lane + at % sizeof lane, size);
        ct_wipe(lane, sizeof lane);
    }
}
