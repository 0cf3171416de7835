/* The packers for Q = 257. Each back end has its own unpackers. */
#include "formats/q257.h"

#include "bytes.h"
#include "formats/formats.h"
#include "unroll.h"

/* Write a group's t + 4 bytes, given its digits as two numbers of four, and return its top bit. */
static inline uint32_t write_group(uint8_t *out, uint32_t low, const uint32_t halves[2], unsigned t)
{
    const uint64_t high = (uint64_t)halves[1] * FOUR_DIGITS + halves[0];

    store32(out, low);
    store32(out + t, (uint32_t)high);
    return (uint32_t)(high >> 32);
}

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
