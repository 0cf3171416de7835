#include "sample.h"

#include "ct.h"
#include "kernels.h"
#include "sample_tables.h"
#include "unroll.h"

/* A word from four bytes that lie a stride apart. */
static inline uint32_t gather(const uint8_t *in, unsigned stride)
{
    return in[0] | (uint32_t)in[stride] << 8 | (uint32_t)in[2 * stride] << 16 |
           (uint32_t)in[3 * stride] << 24;
}

/* Turn codes of 1 into -1 where their sign bit is 0. Word w takes bit w mod 8 of 16 bytes. */
static void apply_signs(ternary *s, const uint8_t signs[N / 8])
{
    UNROLL(1)
    for (uint32_t *words = s->words; words < s->words + N / 16; words += 8, signs += 16) {
        uint32_t columns[4];
        UNROLL(4)
        for (unsigned i = 0; i < 4; i++)
            columns[i] = gather(signs + i, 4);
        UNROLL(1)
        for (unsigned bit = 0; bit < 8; bit++) {
            uint32_t plus = 0;
            for (unsigned i = 0; i < 4; i++)
                plus |= (columns[i] >> bit & 0x01010101) << 2 * i;
            words[bit] |= (words[bit] & ~plus) << 1;
        }
    }
}

/* The kernel stops at each word that has a candidate to discard, and goes on when spares have replaced those.
 */
int sample_secret(ternary *s, uint8_t stream[SECRET_STREAM_BYTES])
{
    const uint8_t *spare = stream + 2 * N, *signs = spare + 2 * SECRET_SPARES;
    placing progress = {N - WEIGHT, N};
    for (unsigned first = 0;;) {
        place_zeros(s->words + first / 16, stream + 2 * first, discarded + first, &progress);
        if (progress.left == 0)
            break;
        first = N - progress.left;
#pragma GCC unroll 1
        for (unsigned n = first; n < first + 16; n++) {
            for (;;) {
                int good = (load16(stream + 2 * n) * (N - n) & 0xFFFF) >= discarded[n];
                CT_DECLASSIFY(&good, sizeof good, "a discarded candidate is independent of those kept");
                if (good)
                    break;
                if (spare == signs)
                    return SAMPLE_OUT_OF_SPARES;
                store16(stream + 2 * n, load16(spare));
                spare += 2;
            }
        }
    }
    apply_signs(s, signs);
    return 0;
}

/* Random bit t of the 32 coefficients from 32 * group on. */
static inline uint32_t error_plane(const uint8_t *stream, unsigned group, unsigned t)
{
    if (ERROR_PLANES_OF_64)
        return load32(stream + group / 2 * 8 * ERROR_BITS + 8 * t + group % 2 * 4);
    return gather(stream + group * 4 * ERROR_BITS + t, ERROR_BITS);
}

/* Bit-sliced, 32 coefficients at a time. Nine bits are a number U, whose magnitude is how many of the
 * thresholds 191, 438 and 505 it reaches; the tenth bit negates. */
void sample_error_minus(poly *a, const uint8_t stream[ERROR_STREAM_BYTES])
{
    for (unsigned group = 0; group < N / 32; group++) {
        uint32_t x[ERROR_BITS];
        UNROLL(10)
        for (unsigned t = 0; t < ERROR_BITS; t++)
            x[t] = error_plane(stream, group, t);
        uint32_t x0 = x[0], x1 = x[1], x2 = x[2], x3 = x[3], x54 = x[5] & x[4];
        uint32_t x6 = x[6], x7 = x[7], x8 = x[8], minus = x[9];
        uint32_t from1 = x8 | (x7 & (x6 | (x54 & x3 & x2 & x1 & x0)));
        uint32_t from2 = x8 & x7 & (x6 | (x54 & (x3 | (x2 & x1))));
        uint32_t from3 = x8 & x7 & x6 & x54 & x3 & (x2 | x1 | x0);
        /* The three bits of e in two's complement. */
        uint32_t ones = from1 ^ from2 ^ from3, twos = from2 ^ (ones & minus), sign = from1 & minus;
        UNROLL(4)
        for (unsigned i = 0; i < 4; i++) {
            const uint32_t low = 0x11111111; /* nibble j takes coefficient 4j + i */
            uint32_t nibbles = (ones >> i & low) | (twos >> i & low) << 1 | (sign >> i & low) << 2;
            int32_t *at = a->at + 32 * group + i;
#pragma GCC unroll 8
            for (unsigned j = 0; j < 8; j++)
                at[4 * j] = ((int32_t)(nibbles << (29 - 4 * j)) >> 29) - (at[4 * j] >> FRACTION_BITS);
        }
    }
}

/* Eight coefficients from 8 * CBD_BITS bits, as 16 bits of codes. y holds their bits y0, y1, ... in turn. */
static inline uint32_t ephemeral_codes(uint32_t y)
{
    if (CBD_BITS == 2) { /* y0 - y1 */
        uint32_t set = (y ^ y >> 1) & LOW_OF_PAIRS;
        return set | (set << 1 & y);
    }
    if (CBD_BITS == 3) { /* y0 and y1, negated by y2 */
        uint32_t set = y & y >> 1 & 0x249249, codes = set | (set << 1 & y >> 1);
        codes = (codes & 0x0C30C3) | (codes & ~0x0C30C3u) >> 1; /* close the gaps: in twos, fours, eights */
        codes = (codes & 0x00F00F) | (codes & ~0x00F00Fu) >> 2;
        return (codes & 0xFF) | codes >> 12 << 8;
    }
    /* (y0 or y1) and y2, negated by y3 */
    uint32_t set = (y | y >> 1) & y >> 2 & 0x11111111, codes = set | (set << 1 & y >> 2);
    codes = (codes | codes >> 2) & 0x0F0F0F0F;
    codes = (codes | codes >> 4) & 0x00FF00FF;
    return (codes | codes >> 8) & 0xFFFF;
}

void sample_ephemeral(ternary *r, const uint8_t stream[CBD_STREAM_BYTES])
{
    for (unsigned word = 0; word < N / 16; word++, stream += 2 * CBD_BITS) {
        if (CBD_BITS == 2) { /* the codes replace the bits in place, so a whole word goes at once */
            r->words[word] = ephemeral_codes(load32(stream));
        } else {
            uint32_t second = load32(stream + 2 * CBD_BITS - 4) >> (32 - 8 * CBD_BITS);
            r->words[word] = ephemeral_codes(load32(stream)) | ephemeral_codes(second) << 16;
        }
    }
}
