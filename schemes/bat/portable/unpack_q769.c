/* The portable h_unpack and c_unpack of kernels.h for Q = 769. */
#include "formats/formats.h"

#include "bytes.h"
#include "formats/q769.h"
#include "portable/digits.h"

#define TOP_PLACE(base) ((base) * (base) * (base) * (base))

uint32_t h_unpack(ring_poly *h, const uint8_t in[H_BYTES])
{
    int32_t bad = 0;

    for (unsigned i = 0; i < GROUPED; i += 5, in += 6) {
        const uint32_t low = load16(in);
        uint64_t scaled = SCALE_DIGITS((uint64_t)load32(in + 2) << 1 | low >> 15, 1, TOP_PLACE(H_BASE));

        for (unsigned j = 5; j-- > 0;)
            h->c[i + j] = (int16_t)(take_digit(&scaled, H_BASE) << 3 | (low >> 3 * j & 7));
    }
    for (unsigned j = 0; j < N - GROUPED; j++)
        h->c[GROUPED + j] = (int16_t)(load16(in + j) >> (H_LAST_BITS - 8) * j & ((1 << H_LAST_BITS) - 1));
    for (unsigned i = 0; i < N; i++)
        bad |= Q - 1 - h->c[i];
    return (uint32_t)bad >> 31;
}

uint32_t c_unpack(small_poly *c, const uint8_t in[C_BYTES])
{
    int32_t bad = 0;

    for (unsigned i = 0, bit = 0; i < GROUPED; i += 5, bit += C_GROUP_BITS) {
        /* The last four values keep this load inside the string. */
        uint64_t scaled = SCALE_DIGITS(load64(in + bit / 8) >> bit % 8, C_GROUP_BITS - 32, TOP_PLACE(C_BASE));

        for (unsigned j = 5; j-- > 0;) {
            const int32_t value = (int32_t)take_digit(&scaled, C_BASE) + C_MIN;

            c->c[i + j] = (int8_t)value;
            bad |= C_MAX - value;
        }
    }
    for (unsigned i = GROUPED; i < N; i++) {
        const int32_t value = in[C_BYTES - (N - i)] + C_MIN;

        c->c[i] = (int8_t)value;
        bad |= C_MAX - value;
    }
    return (uint32_t)bad >> 31;
}
