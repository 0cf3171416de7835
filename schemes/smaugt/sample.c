#include "sample.h"

#include "ct.h"
#include "sample_tables.h"
#include "unroll.h"

/* Bit `bit` of 16 bytes, as the low bits of 16 pairs. The product moves four bits to its top byte. */
static uint32_t gather_signs(const uint8_t bytes[16], unsigned bit)
{
    uint32_t signs = 0;
    for (unsigned i = 0; i < 4; i++)
        signs |= (load32(bytes + 4 * i) >> bit & 0x01010101) * 0x01041040 >> 24 << 8 * i;
    return signs;
}

/* Position n is zero with chance (zeros still to place) / (positions left), decided by a uniform number below
 * the positions left: the top half of their product with a candidate. */
int sample_secret(ternary *s, const uint8_t stream[SECRET_STREAM_BYTES])
{
    const uint8_t *spare = stream + 2 * N, *signs = spare + 2 * SECRET_SPARES;
    uint32_t zeros = N - WEIGHT;
    for (unsigned word = 0; word < N / 16; word++) {
        uint32_t is_zero = 0;
        UNROLL(16)
        for (unsigned i = 0; i < 16; i++) {
            unsigned n = 16 * word + i;
            uint32_t product = load16(stream + 2 * n) * (N - n);
            for (;;) {
                int good = (product & 0xFFFF) >= discarded[n];
                CT_DECLASSIFY(&good, sizeof good, "a discarded candidate is independent of those kept");
                if (__builtin_expect(good, 1))
                    break;
                if (spare == signs)
                    return SAMPLE_OUT_OF_SPARES;
                product = load16(spare) * (N - n);
                spare += 2;
            }
            uint32_t zero = ct_barrier(((product >> 16) - zeros) >> 31);
            zeros = ct_barrier(zeros - zero);
            is_zero = ct_barrier(is_zero | zero << 2 * i);
        }
        uint32_t set = is_zero ^ LOW_OF_PAIRS, plus = gather_signs(signs + word / 8 * 16, word % 8);
        s->words[word] = set | (set & ~plus) << 1;
    }
    return 0;
}

/* Random bit t of the 32 coefficients from 32 * group on. */
static inline uint32_t error_plane(const uint8_t *stream, unsigned group, unsigned t)
{
    if (ERROR_PLANES_OF_64)
        return load32(stream + group / 2 * 8 * ERROR_BITS + 8 * t + group % 2 * 4);
    const uint8_t *in = stream + group * 4 * ERROR_BITS + t;
    return in[0] | (uint32_t)in[ERROR_BITS] << 8 | (uint32_t)in[2 * ERROR_BITS] << 16 |
           (uint32_t)in[3 * ERROR_BITS] << 24;
}

/* Bit-sliced, 32 coefficients at a time. Nine bits are a number U, whose magnitude is how many of the
 * thresholds 191, 438 and 505 it reaches; the tenth bit negates. */
void sample_error_minus(poly *a, const uint8_t stream[ERROR_STREAM_BYTES])
{
    for (unsigned group = 0; group < N / 32; group++) {
#define X(t) error_plane(stream, group, t)
        uint32_t x0 = X(0), x1 = X(1), x2 = X(2), x3 = X(3), x54 = X(5) & X(4);
        uint32_t x6 = X(6), x7 = X(7), x8 = X(8), minus = X(9);
#undef X
        uint32_t from1 = x8 | (x7 & (x6 | (x54 & x3 & x2 & x1 & x0)));
        uint32_t from2 = x8 & x7 & (x6 | (x54 & (x3 | (x2 & x1))));
        uint32_t from3 = x8 & x7 & x6 & x54 & x3 & (x2 | x1 | x0);
        /* The three bits of e in two's complement. */
        uint32_t ones = from1 ^ from2 ^ from3, twos = from2 ^ (ones & minus), sign = from1 & minus;
#pragma GCC unroll 4
        for (unsigned i = 0; i < 4; i++) {
            const uint32_t low = 0x11111111; /* nibble j takes coefficient 4j + i */
            uint32_t nibbles = (ones >> i & low) | (twos >> i & low) << 1 | (sign >> i & low) << 2;
            int32_t *at = a->at + 32 * group + i;
#pragma GCC unroll 8
            for (unsigned j = 0; j < 8; j++)
                at[4 * j] = ((int32_t)(nibbles << (29 - 4 * j)) >> 29) - at[4 * j];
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
