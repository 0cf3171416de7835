/* Portable table AES, for public keys only. */
#include "aes/public.h"

#include "bytes.h"

/* What one row of a column adds to the next state, with MixColumns and without. */
static inline uint32_t mixed(uint32_t column, unsigned row)
{
    return rotate32(aes_public_table[column >> 8 * row & 0xFF], 32 - 8 * row);
}

static inline uint32_t substituted(uint32_t column, unsigned row)
{
    return (aes_public_table[column >> 8 * row & 0xFF] >> 8 & 0xFF) << 8 * row;
}

void aes_public_counter_blocks(const aes_public_key *key, uint8_t *out, uint32_t counter, size_t blocks)
{
    for (; blocks > 0; blocks--, counter++, out += 16) {
        const uint32_t *w = key->words;
        uint32_t s[4] = {w[0], w[1], w[2], w[3] ^ __builtin_bswap32(counter)}, t[4];
        for (w += 4; w < key->words + 56; w += 4) {
            for (size_t c = 0; c < 4; c++)
                t[c] = mixed(s[c], 0) ^ mixed(s[(c + 1) % 4], 1) ^ mixed(s[(c + 2) % 4], 2) ^
                       mixed(s[(c + 3) % 4], 3);
            for (size_t c = 0; c < 4; c++)
                s[c] = t[c] ^ w[c];
        }
        for (size_t c = 0; c < 4; c++)
            store32(out + 4 * c, w[c] ^ substituted(s[c], 0) ^ substituted(s[(c + 1) % 4], 1) ^
                                     substituted(s[(c + 2) % 4], 2) ^ substituted(s[(c + 3) % 4], 3));
    }
}
