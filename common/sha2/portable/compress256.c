/* Portable SHA-256 compression (FIPS 180-4, section 6.2.2). */
#include "sha2/kernels.h"

#include <string.h>

#include "bytes.h"
#include "ct.h"
#include "frames.h"

static void compress_block(uint32_t state[8], uint32_t w[16])
{
    uint32_t a = state[0], b = state[1], c = state[2], d = state[3];
    uint32_t e = state[4], f = state[5], g = state[6], h = state[7];
    for (size_t base = 0; base < 64; base += 16) {
#pragma GCC unroll 16
        for (size_t i = 0; i < 16; i++) {
            if (base > 0) {
                uint32_t early = w[(i + 1) % 16], late = w[(i + 14) % 16];
                w[i] += (rotate32(early, 7) ^ rotate32(early, 18) ^ early >> 3) + w[(i + 9) % 16] +
                        (rotate32(late, 17) ^ rotate32(late, 19) ^ late >> 10);
            }
            uint32_t t1 = h + (rotate32(e, 6) ^ rotate32(e, 11) ^ rotate32(e, 25)) + (g ^ (e & (f ^ g))) +
                          sha2_256_constants[base + i] + w[i];
            uint32_t t2 = (rotate32(a, 2) ^ rotate32(a, 13) ^ rotate32(a, 22)) + (b ^ ((a ^ b) & (b ^ c)));
            h = g, g = f, f = e, e = d + t1;
            d = c, c = b, b = a, a = t1 + t2;
        }
    }
    state[0] += a, state[1] += b, state[2] += c, state[3] += d;
    state[4] += e, state[5] += f, state[6] += g, state[7] += h;
}

OWN_FRAME void sha2_256_compress(uint32_t state[8], const uint8_t *in, size_t count)
{
    uint32_t w[16];
    for (; count > 0; count--, in += SHA2_256_BLOCK) {
        for (size_t i = 0; i < 16; i++)
            w[i] = __builtin_bswap32(load32(in + 4 * i));
        compress_block(state, w);
    }
    ct_wipe(w, sizeof w);
}

void sha2_256_chain(uint8_t *out, size_t count, const uint8_t seed[32])
{
    static const uint32_t padding[8] = {[0] = 0x80000000, [7] = 8 * 32};
    uint32_t state[8], w[16];
    for (size_t i = 0; i < 8; i++)
        state[i] = __builtin_bswap32(load32(seed + 4 * i));
    for (; count > 0; count--, out += 32) {
        memcpy(w, state, sizeof state);
        memcpy(w + 8, padding, sizeof padding);
        memcpy(state, sha2_256_initial, sizeof state);
        compress_block(state, w);
        for (size_t i = 0; i < 8; i++)
            store32(out + 4 * i, __builtin_bswap32(state[i]));
    }
    ct_wipe(w, sizeof w);
    ct_wipe(state, sizeof state);
}
