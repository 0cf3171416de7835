/* BAT-128-256: h as 7-bit fields and c - C_MIN as 6-bit fields, low bits first. Every pattern is valid. */
#include "formats/formats.h"

#include "bytes.h"
#include "unroll.h"

/* Between the low `width` bits of four bytes and four adjacent fields. Other bits are ignored. */
static inline uint32_t squeeze(uint32_t bytes, unsigned width)
{
    const uint32_t mask = EACH_HALF((1u << width) - 1);
    const uint32_t pairs = (bytes & mask) | (bytes >> 8 & mask) << width;

    return (pairs & 0xFFFF) | pairs >> 16 << 2 * width;
}

static inline uint32_t spread(uint32_t fields, unsigned width)
{
    const uint32_t mask = EACH_HALF((1u << width) - 1);
    const uint32_t pairs = (fields & 0xFFFF) | fields >> 2 * width << 16;

    return (pairs & mask) | (pairs >> width & mask) << 8;
}

void h_pack(uint8_t out[H_BYTES], const ring_poly *h)
{
    for (unsigned i = 0; i < N / 4; i += 2, out += 7) {
        const uint32_t first = squeeze(h->words[i], 7), second = squeeze(h->words[i + 1], 7);

        store32(out, first);
        store32(out + 3, first >> 24 | second << 4);
    }
}

uint32_t h_unpack(ring_poly *h, const uint8_t in[H_BYTES])
{
    UNROLL(4)
    for (unsigned i = 0; i < N / 4; i += 2, in += 7) {
        h->words[i] = spread(load32(in), 7);
        h->words[i + 1] = spread(load32(in + 3) >> 4, 7);
    }
    return 0;
}

void c_pack(uint8_t out[C_BYTES], const small_poly *c)
{
    for (unsigned i = 0; i < N / 4; i += 4, out += 12) {
        uint32_t quads[4];

        for (unsigned j = 0; j < 4; j++)
            quads[j] = squeeze((c->words[i + j] & EACH_BYTE(0x7F)) + EACH_BYTE(-C_MIN), 6);
        store32(out, quads[0] | quads[1] << 24);
        store32(out + 4, quads[1] >> 8 | quads[2] << 16);
        store32(out + 8, quads[2] >> 16 | quads[3] << 8);
    }
}

uint32_t c_unpack(small_poly *c, const uint8_t in[C_BYTES])
{
    for (unsigned i = 0; i < N / 4; i += 4, in += 12) {
        const uint32_t first = load32(in), second = load32(in + 4), third = load32(in + 8);
        const uint32_t quads[4] = {first, first >> 24 | second << 8, second >> 16 | third << 16, third >> 8};

        for (unsigned j = 0; j < 4; j++)
            c->words[i + j] = (spread(quads[j], 6) + EACH_BYTE(0x80 + C_MIN)) ^ EACH_BYTE(0x80);
    }
    return 0;
}
