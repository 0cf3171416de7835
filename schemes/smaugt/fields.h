/* The plain encoding: N fields of `width` bits, little-endian, eight of them to `width` bytes.
 * Callers pass constants, so that the unrolled loops keep only the shifts that the width needs. */
#ifndef SMAUGT_FIELDS_H
#define SMAUGT_FIELDS_H

#include "bytes.h"
#include "poly.h"
#include "unroll.h"

/* The `width` bits below bit `top`. */
static inline uint32_t top_field(int32_t x, unsigned width, unsigned top)
{
    return (uint32_t)x >> (top - width) & ((1u << width) - 1);
}

__attribute__((always_inline)) static inline void fields_encode(uint8_t *out, const poly *a, unsigned width,
                                                                unsigned top)
{
    UNROLL(4)
    for (const int32_t *in = a->at; in < a->at + N; in += 8, out += width) {
        uint32_t word = 0;
#pragma GCC unroll 8
        for (unsigned i = 0; i < 8; i++) {
            uint32_t field = top_field(in[i], width, top);
            unsigned shift = i * width % 32;
            word |= field << shift;
            if (shift + width >= 32) {
                store32(out + i * width / 32 * 4, word);
                word = field >> (32 - shift);
            }
        }
        if (width & 2)
            store16(out + width / 4 * 4, (uint16_t)word);
        if (width & 1)
            out[width - 1] = (uint8_t)(word >> 8 * (width & 2));
    }
}

/* Each field is cut from one load, which stays within the bytes of its eight. */
__attribute__((always_inline)) static inline void fields_decode(poly *a, const uint8_t *in, unsigned width)
{
    const unsigned last = width - (width < 4 ? 2 : 4);
    UNROLL(4)
    for (int32_t *out = a->at; out < a->at + N; out += 8, in += width) {
        uint32_t fields[8];
#pragma GCC unroll 8
        for (unsigned i = 0; i < 8; i++) {
            const unsigned near = width < 4 ? i * width / 8 : i * width / 16 * 2,
                           at = near < last ? near : last;
            fields[i] = (width < 4 ? load16(in + at) : load32(in + at)) >> (i * width - 8 * at);
        }
#pragma GCC unroll 8
        for (unsigned i = 0; i < 8; i++)
            out[i] = (int32_t)(fields[i] & ((1u << width) - 1));
    }
}

#endif
