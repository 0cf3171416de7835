/* Products of blocks: polynomials modulo x^BLOCK - z. */
#include "ct.h"
#include "portable/field.h"

void chunk_multiply(int16_t *a, const int16_t *b, size_t first, size_t count)
{
    /* Coefficient k of x^j * b is shifted[BLOCK + k - j]. */
    int32_t shifted[2 * BLOCK], sum[BLOCK];
    const uint16_t *exponent = ntruplus_exponents + blocks_in(first);

    for (size_t done = 0; done < count; done += BLOCK, a += BLOCK, b += BLOCK) {
        int32_t z = ntruplus_powers[*exponent++];
        for (size_t k = 0; k < BLOCK; k++) {
            shifted[k] = reduce(b[k] * z);
            shifted[BLOCK + k] = b[k];
            sum[k] = 0;
        }
        for (size_t j = 0; j < BLOCK; j++)
            for (size_t k = 0; k < BLOCK; k++)
                sum[k] += a[j] * shifted[BLOCK + k - j];
        for (size_t k = 0; k < BLOCK; k++)
            a[k] = reduce(sum[k]);
    }
    ct_wipe(shifted, sizeof shifted);
    ct_wipe(sum, sizeof sum);
}
