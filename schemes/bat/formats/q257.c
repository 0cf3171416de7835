/* h_pack for Q = 257. Each back end has its own c_pack and unpackers. */
#include "formats/q257.h"

#include "formats/formats.h"
#include "unroll.h"

void h_pack(uint8_t out[H_BYTES], const ring_poly *h)
{
    for (const int16_t *in = h->c; in < h->c + N;) {
        uint32_t top_bits = 0;

        for (unsigned group = 0; group < 8; group++, in += 8, out += H_LOW_BITS + 4) {
            uint32_t low = 0, halves[2] = {0, 0};

            UNROLL(8)
            for (unsigned i = 8; i-- > 0;) {
                const uint32_t value = (uint32_t)(in[i] + (Q & in[i] >> 15));
                low = low << H_LOW_BITS | (value & ((1u << H_LOW_BITS) - 1));
                halves[i / 4] = halves[i / 4] * BASE + (value >> H_LOW_BITS);
            }
            top_bits |= write_group(out, low, halves, H_LOW_BITS) << group;
        }
        *out++ = (uint8_t)top_bits;
    }
}
