/* The portable h_unpack and c_unpack of kernels.h for Q = 257. */
#include "formats/formats.h"

#include "bytes.h"
#include "formats/q257.h"
#include "portable/digits.h"

/* Read group number `group`, and return a negative number if one of its values is out of range. */
static int32_t read_group(int32_t values[8], const uint8_t *in, unsigned group, unsigned t)
{
    const uint8_t *const block = in + group / 8 * (8 * (t + 4) + 1), *const start =
                                                                         block + group % 8 * (t + 4);
    const uint64_t number = (uint64_t)(block[8 * (t + 4)] >> group % 8 & 1) << 32 | load32(start + t);
    uint64_t scaled = SCALE_DIGITS(number, 1, FOUR_DIGITS * BASE * BASE * BASE);
    int32_t bad = 0;

    for (unsigned i = 8; i-- > 0;) {
        values[i] = (int32_t)(take_digit(&scaled, BASE) << t | (load32(start) >> t * i & ((1u << t) - 1)));
        bad |= (16 << t) - values[i];
    }
    return bad;
}

uint32_t h_unpack(ring_poly *h, const uint8_t in[H_BYTES])
{
    int32_t bad = 0, values[8];

    for (unsigned group = 0; group < N / 8; group++) {
        bad |= read_group(values, in, group, H_LOW_BITS);
        for (unsigned i = 0; i < 8; i++)
            h->c[8 * group + i] = (int16_t)values[i];
    }
    return (uint32_t)bad >> 31;
}

uint32_t c_unpack(small_poly *c, const uint8_t in[C_BYTES])
{
    int32_t bad = 0, values[8];

    for (unsigned group = 0; group < N / 8; group++) {
        bad |= read_group(values, in, group, C_LOW_BITS);
        for (unsigned i = 0; i < 8; i++)
            c->c[8 * group + i] = (int8_t)(values[i] + C_MIN);
    }
    return (uint32_t)bad >> 31;
}
