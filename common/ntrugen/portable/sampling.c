#include "ntrugen/kernels.h"

#include "ct.h"

static inline void quarter_round(uint32_t x[16], size_t a, size_t b, size_t c, size_t d)
{
    x[d] = rotate32(x[d] ^ (x[a] += x[b]), 32 - 16);
    x[b] = rotate32(x[b] ^ (x[c] += x[d]), 32 - 12);
    x[d] = rotate32(x[d] ^ (x[a] += x[b]), 32 - 8);
    x[b] = rotate32(x[b] ^ (x[c] += x[d]), 32 - 7);
}

void ntrugen_chacha8(uint32_t *out, size_t blocks, ntrugen_stream *stream)
{
    uint32_t input[16] = {0x61707865, 0x3320646E, 0x79622D32, 0x6B206574}; /* "expand 32-byte k" */
    for (; blocks > 0; blocks--, out += NTRUGEN_BLOCK_WORDS) {
        memcpy(input + 4, stream, sizeof *stream);
        stream->counter[1] += ++stream->counter[0] == 0;
        memcpy(out, input, sizeof input);
        for (int round = 0; round < 8; round += 2) {
            for (size_t i = 0; i < 4; i++)
                quarter_round(out, i, 4 + i, 8 + i, 12 + i);
            for (size_t i = 0; i < 4; i++)
                quarter_round(out, i, 4 + (i + 1) % 4, 8 + (i + 2) % 4, 12 + (i + 3) % 4);
        }
        for (size_t i = 0; i < 16; i++)
            out[i] += input[i];
    }
    ct_wipe(input, sizeof input);
}

/* All ones if a value gives a negative sample or zero. */
static uint32_t is_low(uint32_t value)
{
    return ct_barrier((value >> 15) - 1);
}

/* The value in the upper half that gives a sample of the same size. */
static uint32_t fold(uint32_t value)
{
    return ct_select(is_low(value), 65536 - value, value);
}

/* All ones if a folded value is above a threshold. */
static uint32_t passes(uint32_t folded, uint32_t threshold)
{
    return ct_barrier(0 - (((threshold & 0xFFFF) - folded) >> 31));
}

uint32_t ntrugen_gaussian_parity(uint32_t *values, size_t n, const ntrugen_distribution *distribution)
{
    const uint32_t *const first = distribution->thresholds, *const last = first + 2 * distribution->borders;
    uint32_t parity = 0;
    for (size_t i = 0; i < n / 2; i++) {
        const uint32_t a = fold(values[i] & 0xFFFF), b = fold(values[i] >> 16);
        uint32_t of_a = *first, of_b = of_a;
        for (const uint32_t *t = first; t != last; t += 2) {
            of_a = ct_select(passes(a, t[1]), t[2], of_a);
            of_b = ct_select(passes(b, t[1]), t[2], of_b);
        }
        values[n / 2 + i] = (of_a & 0xFFFF) | of_b << 16;
        parity ^= passes(a, of_a) ^ passes(b, of_b);
    }
    return parity & 1;
}

void ntrugen_gaussian(int8_t *out, const uint32_t *values, size_t n, const ntrugen_distribution *distribution)
{
    for (size_t i = 0; i < n; i++) {
        const uint32_t value = values[i / 2] >> (i % 2 * 16) & 0xFFFF, low = is_low(value);
        const int32_t pivot = (int16_t)(values[(n + i) / 2] >> (i % 2 * 16));
        const uint32_t rotation = (uint32_t)distribution->multiplier * (uint32_t)pivot >> 16 & 31;
        const uint32_t found = distribution->lookup >> rotation | distribution->lookup << (-rotation & 31);
        const uint32_t size = (found & 30) + distribution->offset + ~passes(fold(value), (uint32_t)pivot);
        out[i] = (int8_t)((size ^ low) - low);
    }
}

uint32_t ntrugen_squared_norm(const int8_t *f, size_t n)
{
    int32_t sum = 0;
    for (const int8_t *end = f + n; f != end; f += 4)
        sum += f[0] * f[0] + f[1] * f[1] + f[2] * f[2] + f[3] * f[3];
    return (uint32_t)sum;
}
