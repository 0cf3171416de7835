#include "bits.h"

#include "frames.h"
#include "unroll.h"

/* Define productW, the whole product of W words by W words, by one level of Karatsuba. It takes 2W words of
 * scratch and hands on the rest. */
#define KARATSUBA(words, half_product)                                                                       \
    static OWN_FRAME void product##words(uint32_t *restrict out, const uint32_t *a, const uint32_t *b,       \
                                         uint32_t *restrict scratch)                                         \
    {                                                                                                        \
        enum { HALF = (words) / 2 };                                                                         \
        uint32_t *const middle = scratch + 2 * HALF;                                                         \
        UNROLL(4)                                                                                            \
        for (unsigned i = 0; i < HALF; i++) {                                                                \
            scratch[i] = a[i] ^ a[HALF + i];                                                                 \
            scratch[HALF + i] = b[i] ^ b[HALF + i];                                                          \
        }                                                                                                    \
        half_product(middle, scratch, scratch + HALF, middle + 2 * HALF);                                    \
        half_product(out, a, b, middle + 2 * HALF);                                                          \
        half_product(out + 2 * HALF, a + HALF, b + HALF, middle + 2 * HALF);                                 \
        UNROLL(4)                                                                                            \
        for (unsigned i = 0; i < HALF; i++) {                                                                \
            const uint32_t shared = out[HALF + i] ^ out[2 * HALF + i];                                       \
            out[HALF + i] = shared ^ out[i] ^ middle[i];                                                     \
            out[2 * HALF + i] = shared ^ out[3 * HALF + i] ^ middle[HALF + i];                               \
        }                                                                                                    \
    }

#define LEAF(out, a, b, scratch) bits_leaf_product(out, a, b)
KARATSUBA(8, LEAF)
KARATSUBA(16, product8)
KARATSUBA(32, product16)

_Static_assert(N == 256 || N == 512 || N == 1024, "bits_multiply has a product for these sizes");

void bits_multiply(bit_poly *out, const bit_poly *a, const bit_poly *b, bits_scratch *scratch)
{
    uint32_t *const whole = scratch->words;

    (N == 256 ? product8 : N == 512 ? product16 : product32)(whole, a->words, b->words, whole + 2 * N / 32);
    UNROLL(8)
    for (unsigned i = 0; i < N / 32; i++)
        out->words[i] = whole[i] ^ whole[N / 32 + i];
}
