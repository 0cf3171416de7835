/* Portable SHA-512 compression (FIPS 180-4, section 6.4.2). */
#include "sha2/kernels.h"

#include "bytes.h"
#include "ct.h"
#include "frames.h"

static void compress_block(uint64_t state[8], uint64_t w[16])
{
    uint64_t a = state[0], b = state[1], c = state[2], d = state[3];
    uint64_t e = state[4], f = state[5], g = state[6], h = state[7];
    for (size_t base = 0; base < 80; base += 16) {
#pragma GCC unroll 16
        for (size_t i = 0; i < 16; i++) {
            if (base > 0) {
                uint64_t early = w[(i + 1) % 16], late = w[(i + 14) % 16];
                w[i] += (rotate64(early, 1) ^ rotate64(early, 8) ^ early >> 7) + w[(i + 9) % 16] +
                        (rotate64(late, 19) ^ rotate64(late, 61) ^ late >> 6);
            }
            uint64_t t1 = h + (rotate64(e, 14) ^ rotate64(e, 18) ^ rotate64(e, 41)) + (g ^ (e & (f ^ g))) +
                          sha2_512_constants[base + i] + w[i];
            uint64_t t2 = (rotate64(a, 28) ^ rotate64(a, 34) ^ rotate64(a, 39)) + (b ^ ((a ^ b) & (b ^ c)));
            h = g, g = f, f = e, e = d + t1;
            d = c, c = b, b = a, a = t1 + t2;
        }
    }
    state[0] += a, state[1] += b, state[2] += c, state[3] += d;
    state[4] += e, state[5] += f, state[6] += g, state[7] += h;
}

OWN_FRAME void sha2_512_compress(uint64_t state[8], const uint8_t *in, size_t count)
{
    uint64_t w[16];
    for (; count > 0; count--, in += SHA2_512_BLOCK) {
        for (size_t i = 0; i < 16; i++)
            w[i] = __builtin_bswap64(load64(in + 8 * i));
        compress_block(state, w);
    }
    ct_wipe(w, sizeof w);
}
