/* The sponge. The kernels move whole lanes; the ends of a piece that fall inside a lane go through s->lane.
 */
#include "sha3/sha3.h"

#include <string.h>

#include "frames.h"

#define LANE  KECCAK_LANE_BYTES
#define BLOCK (KECCAK_BLOCK_LANES * LANE)

static size_t smaller(size_t a, size_t b)
{
    return a < b ? a : b;
}

/* From 1 to length / BLOCK, and the latter up to 16 MiB. At -Os a division would be a udiv, which `m4kem ct`
 * cannot tell from one of a secret. in: length >= BLOCK */
static size_t whole_blocks(size_t length)
{
    return 1 + (size_t)((uint64_t)(uint32_t)(length - BLOCK + 1) * (UINT32_MAX / BLOCK) >> 32);
}

void sponge_init(sponge *s, size_t rate)
{
    sponge_wipe(s);
    s->rate = (uint32_t)rate;
}

void sponge_absorb(sponge *s, const uint8_t *in, size_t length)
{
    size_t position = s->position;
    while (length > 0) {
        size_t offset = position % LANE, taken;
        if (position == 0 && length >= BLOCK && s->rate == BLOCK) {
            const size_t blocks = whole_blocks(length);
            keccak_absorb_blocks(&s->state, in, blocks);
            in += blocks * BLOCK;
            length -= blocks * BLOCK;
            continue;
        }
        if (offset == 0 && length >= LANE) {
            taken = smaller(length, s->rate - position) / LANE * LANE;
            keccak_xor_lanes(&s->state, position / LANE, in, taken / LANE);
        } else {
            taken = smaller(length, LANE - offset);
            memcpy(s->lane + offset, in, taken);
            if (offset + taken == LANE) {
                keccak_xor_lanes(&s->state, position / LANE, s->lane, 1);
                memset(s->lane, 0, LANE);
            }
        }
        in += taken;
        length -= taken;
        position += taken;
        if (position == s->rate) { /* not ahead of need: the padding at least is still to come */
            keccak_permute(&s->state);
            position = 0;
        }
    }
    s->position = (uint32_t)position;
}

void sponge_finish(sponge *s, uint8_t suffix)
{
    s->lane[s->position % LANE] = suffix;
    keccak_xor_lanes(&s->state, s->position / LANE, s->lane, 1);
    keccak_flip_top_bit(&s->state, s->rate / LANE - 1);
    s->position = s->rate;
}

void sponge_squeeze(sponge *s, uint8_t *out, size_t length)
{
    size_t position = s->position;
    while (length > 0) {
        if (position == s->rate) {
            keccak_permute(&s->state);
            position = 0;
        }
        size_t offset = position % LANE, given;
        if (offset == 0 && length >= LANE) {
            given = smaller(length, s->rate - position) / LANE * LANE;
            keccak_read_lanes(&s->state, position / LANE, out, given / LANE);
        } else {
            if (offset == 0)
                keccak_read_lanes(&s->state, position / LANE, s->lane, 1);
            given = smaller(length, LANE - offset);
            memcpy(out, s->lane + offset, given);
        }
        out += given;
        length -= given;
        position += given;
    }
    s->position = (uint32_t)position;
}

__attribute__((noinline)) void sponge_wipe(sponge *s)
{
    /* Volatile word stores are a wipe that cannot be dropped, and unrolled they take a third of memset's
     * time. */
    typedef volatile uint32_t __attribute__((may_alias)) word;
#pragma GCC unroll 64
    for (size_t i = 0; i < sizeof *s / sizeof(word); i++)
        ((word *)s)[i] = 0;
}

OWN_FRAME void sponge_hash(uint8_t *out, size_t out_length, const uint8_t *in, size_t length, size_t rate,
                           uint8_t suffix)
{
    sponge s;
    sponge_init(&s, rate);
    sponge_absorb(&s, in, length);
    sponge_finish(&s, suffix);
    sponge_squeeze(&s, out, out_length);
    sponge_wipe(&s);
}
