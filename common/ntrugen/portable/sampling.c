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

uint32_t ntrugen_gaussian(int8_t *out, const uint32_t *random, size_t n, const uint32_t *table)
{
    uint32_t parity = 0;
    for (size_t i = 0; i < n; i++) {
        const uint32_t value = random[i / 2] >> (i % 2 * 16) & 0xFFFF;
        const uint32_t negative = ct_barrier((value >> 15) - 1);
        const uint32_t folded = ct_select(negative, 65536 - value, value);
        uint32_t size = 0;
        for (size_t k = 1; k <= (table[0] & 0xFFFF); k++)
            size += ((table[k] & 0xFFFF) - folded) >> 31;
        out[i] = (int8_t)((size ^ negative) - negative);
        parity ^= size;
    }
    return parity & 1;
}

uint32_t ntrugen_squared_norm(const int8_t *f, size_t n)
{
    int32_t sum = 0;
    for (const int8_t *end = f + n; f != end; f += 4)
        sum += f[0] * f[0] + f[1] * f[1] + f[2] * f[2] + f[3] * f[3];
    return (uint32_t)sum;
}
