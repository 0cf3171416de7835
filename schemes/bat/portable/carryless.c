/* The portable product modulo 2. Contract: kernels.h. */
#include "kernels.h"

/* Integer products of every fourth bit: a sum of at most 8 terms never carries into the next bit that counts.
 */
static uint64_t word_product(uint32_t a, uint32_t b)
{
    uint64_t product = 0;

    for (unsigned place = 0; place < 4; place++) {
        uint64_t sum = 0;
        for (unsigned i = 0; i < 4; i++)
            sum ^= (uint64_t)(a & 0x11111111u << i) * (b & 0x11111111u << (place - i) % 4);
        product |= sum & 0x1111111111111111u << place;
    }
    return product;
}

void bits_leaf_product(uint32_t out[2 * BITS_LEAF_WORDS], const uint32_t a[BITS_LEAF_WORDS],
                       const uint32_t b[BITS_LEAF_WORDS])
{
    for (unsigned i = 0; i < 2 * BITS_LEAF_WORDS; i++)
        out[i] = 0;
    for (unsigned i = 0; i < BITS_LEAF_WORDS; i++)
        for (unsigned j = 0; j < BITS_LEAF_WORDS; j++) {
            const uint64_t product = word_product(a[i], b[j]);
            out[i + j] ^= (uint32_t)product;
            out[i + j + 1] ^= (uint32_t)(product >> 32);
        }
}
