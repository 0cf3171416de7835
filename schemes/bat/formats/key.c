/* The fields of a private key, which all sets lay out alike. */
#include "formats/formats.h"

#include "bytes.h"
#include "formats/fields.h"
#include "unroll.h"

/* Four fields are two bytes or three. */
void small_pack(uint8_t *out, const int8_t in[N], unsigned width)
{
    const uint32_t mask = EACH_HALF((1u << width) - 1);

    for (unsigned i = 0; i < N; i += 4, out += width / 2) {
        const uint32_t bytes = load32((const uint8_t *)in + i);
        const uint32_t pairs = (bytes & mask) << width | (bytes >> 8 & mask);
        const uint32_t four = pairs << 2 * width | pairs >> 16;

        out[0] = (uint8_t)(four >> (4 * width - 8));
        out[1] = (uint8_t)(four >> (4 * width - 16));
        out[width / 2 - 1] = (uint8_t)four;
    }
}

/* Each field gives two bytes, and every eighth one more. */
void w_pack(uint8_t out[N / 8 * W_BITS], const int32_t w[N])
{
    for (const int32_t *const end = w + N; w < end;) {
        uint32_t pending = 0;

        UNROLL(8)
        for (unsigned left = 1; left <= 8; left++) {
            pending = pending << W_BITS | ((uint32_t)*w++ & ((1u << W_BITS) - 1));
            *out++ = (uint8_t)(pending >> left >> 8);
            *out++ = (uint8_t)(pending >> left);
        }
        *out++ = (uint8_t)pending;
    }
}

uint32_t small_unpack(small_poly *out, const uint8_t *in, unsigned width)
{
    field_reader reader = {.in = in};

    for (unsigned i = 0; i < N; i++)
        out->c[i] = (int8_t)read_field(&reader, width);
    return reader.bad;
}
