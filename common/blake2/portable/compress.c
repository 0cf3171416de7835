/* The portable compression functions of BLAKE2 (RFC 7693, 3.1 and 3.2). */
#include "blake2/kernels.h"

#include "ct.h"
#include "frames.h"

#define SIGMA_ROW(...) {__VA_ARGS__},
static const uint8_t sigma[10][16] = {BLAKE2_SIGMA(SIGMA_ROW)};

/* A round mixes the four columns of the 4 x 4 state v and then its four diagonals. */
#define ROUND(mix, v, block, row)                                                                            \
    _Pragma("GCC unroll 8") for (unsigned step = 0; step < 8; step++)                                        \
    {                                                                                                        \
        const unsigned i = step % 4, slope = step / 4;                                                       \
        mix(&(v)[i], &(v)[4 + (i + slope) % 4], &(v)[8 + (i + 2 * slope) % 4],                               \
            &(v)[12 + (i + 3 * slope) % 4], block, (row) + 2 * step);                                        \
    }

static inline void mix32(uint32_t *a, uint32_t *b, uint32_t *c, uint32_t *d, const uint8_t *block,
                         const uint8_t word[2])
{
    *a += *b + load32(block + 4 * word[0]);
    *d = rotate32(*d ^ *a, 16);
    *c += *d;
    *b = rotate32(*b ^ *c, 12);
    *a += *b + load32(block + 4 * word[1]);
    *d = rotate32(*d ^ *a, 8);
    *c += *d;
    *b = rotate32(*b ^ *c, 7);
}

static inline void mix64(uint64_t *a, uint64_t *b, uint64_t *c, uint64_t *d, const uint8_t *block,
                         const uint8_t word[2])
{
    *a += *b + load64(block + 8 * word[0]);
    *d = rotate64(*d ^ *a, 32);
    *c += *d;
    *b = rotate64(*b ^ *c, 24);
    *a += *b + load64(block + 8 * word[1]);
    *d = rotate64(*d ^ *a, 16);
    *c += *d;
    *b = rotate64(*b ^ *c, 63);
}

OWN_FRAME void blake2s_compress(uint32_t h[8], const uint8_t *block, uint32_t count, uint32_t last)
{
    uint32_t v[16];

    memcpy(v, h, sizeof v / 2);
    memcpy(v + 8, blake2s_iv, sizeof v / 2);
    v[12] ^= count;
    v[14] ^= last;
    for (unsigned round = 0; round < 10; round++)
        ROUND(mix32, v, block, sigma[round])
    for (unsigned i = 0; i < 8; i++)
        h[i] ^= v[i] ^ v[i + 8];
    ct_wipe(v, sizeof v);
}

OWN_FRAME void blake2b_compress(uint64_t h[8], const uint8_t *block, uint32_t count, uint32_t last)
{
    uint64_t v[16];

    memcpy(v, h, sizeof v / 2);
    memcpy(v + 8, blake2b_iv, sizeof v / 2);
    v[12] ^= count;
    v[14] ^= (uint64_t)last << 32 | last;
    for (unsigned round = 0; round < 12; round++)
        ROUND(mix64, v, block, sigma[round < 10 ? round : round - 10])
    for (unsigned i = 0; i < 8; i++)
        h[i] ^= v[i] ^ v[i + 8];
    ct_wipe(v, sizeof v);
}
