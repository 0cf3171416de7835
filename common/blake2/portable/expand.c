/* The counter mode of kernels.h, over any compression function. */
#include "blake2/kernels.h"

#include "ct.h"
#include "frames.h"

OWN_FRAME void blake2s_expand_blocks(uint8_t *out, size_t blocks, const uint32_t seed[8], size_t seed_length,
                                     uint32_t label, size_t labels)
{
    struct {
        uint32_t message[BLAKE2S_BLOCK_BYTES / 4], h[8];
    } s = {.message = {label}};

    memcpy(s.message + 4, seed, 8 * sizeof *seed);
    for (size_t left = blocks * labels; left > 0; left--, out += sizeof s.h) {
        memcpy(s.h, blake2s_iv, sizeof s.h);
        s.h[0] ^= BLAKE2_SEQUENTIAL | sizeof s.h;
        blake2s_compress(s.h, (const uint8_t *)s.message, (uint32_t)(16 + seed_length), UINT32_MAX);
        memcpy(out, s.h, sizeof s.h);
        if (++s.message[2] == blocks) {
            s.message[2] = 0;
            s.message[0]++;
        }
    }
    ct_wipe(&s, sizeof s);
}
