/* The portable c_pack of kernels.h for Q = 257. */
#include "formats/formats.h"

#include "formats/q257.h"

void c_pack(uint8_t out[C_BYTES], const small_poly *c)
{
    for (const uint32_t *in = c->words; in < c->words + N / 4;) {
        uint32_t top_bits = 0;

#pragma GCC unroll 1
        for (unsigned group = 0; group < 8; group++, in += 2, out += C_LOW_BITS + 4) {
            uint32_t low = 0, halves[2];

            for (unsigned i = 0; i < 2; i++) {
                const uint32_t values = (in[i] ^ EACH_BYTE(0x80)) - EACH_BYTE(0x80 + C_MIN);
                const uint32_t digits = (values >> 3 & EACH_HALF(31)) + (values >> 11 & EACH_HALF(31)) * BASE;
                const uint32_t bits = (values & EACH_HALF(7)) | (values >> 5 & EACH_HALF(7 << 3));

                halves[i] = (digits & 0xFFFF) + (digits >> 16) * (BASE * BASE);
                low |= ((bits | bits >> 10) & 0xFFF) << 12 * i;
            }
            top_bits = top_bits >> 1 | write_group(out, low, halves, C_LOW_BITS) << 7;
        }
        *out++ = (uint8_t)top_bits;
    }
}
