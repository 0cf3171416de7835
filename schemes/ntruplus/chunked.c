/* steps.h from the kernels. They work a chunk at a time, so that one polynomial in RAM is enough. */
#include "steps.h"

#include <string.h>

#include "ct.h"
#include "frames.h"

OWN_FRAME bool poly_invert(uint8_t out[POLY_BYTES], int16_t a[N], int32_t scale)
{
    _Alignas(4) int16_t scratch[CHUNK], copy[CHUNK];
    for (size_t first = 0; first < N; first += CHUNK) {
        const size_t count = chunk_at(first);
        int16_t *chunk = INVERT_KEEPS_INPUT ? memcpy(copy, a + first, count * sizeof *a) : a + first;
        bool singular = chunk_invert(chunk, scratch, first, count) == 0;
        CT_DECLASSIFY(&singular, sizeof singular, "a key candidate without an inverse is discarded");
        if (singular) {
            CT_KEEP_BRANCH();
            return false;
        }
        if (INVERT_KEEPS_INPUT)
            poly_pack(out + PACKED_BYTES(first), chunk, count, scale);
    }
    if (!INVERT_KEEPS_INPUT)
        poly_pack(out, a, N, scale);
    return true;
}

OWN_FRAME static uint32_t multiply(int16_t a[N], const uint8_t b[POLY_BYTES])
{
    _Alignas(4) int16_t chunk[CHUNK];
    uint32_t refused = 0;
    for (size_t first = 0; first < N; first += CHUNK) {
        size_t count = chunk_at(first);
        refused |= poly_unpack_checked(chunk, b + PACKED_BYTES(first), count);
        chunk_multiply(a + first, chunk, first, count);
    }
    return refused;
}

void poly_multiply(int16_t a[N], const uint8_t b[POLY_BYTES])
{
    (void)multiply(a, b);
}

uint32_t poly_multiply_packed(int16_t a[N], const uint8_t b[POLY_BYTES], const uint8_t c[POLY_BYTES])
{
    uint32_t refused = poly_unpack_checked(a, c, N);
    return refused | multiply(a, b);
}

uint32_t poly_multiply_difference(int16_t a[N], const uint8_t b[POLY_BYTES], const uint8_t c[POLY_BYTES])
{
    poly_unpack_minus(a, c, N);
    return multiply(a, b);
}

OWN_FRAME uint32_t poly_encrypt(const int16_t m[N], const uint8_t h[POLY_BYTES], uint8_t r[POLY_BYTES])
{
    _Alignas(4) int16_t product[CHUNK];
    _Alignas(4) int16_t key[CHUNK];
    uint32_t refused = 0;
    for (size_t first = 0; first < N; first += CHUNK) {
        size_t count = chunk_at(first);
        refused |= poly_unpack_checked(key, h + PACKED_BYTES(first), count);
        poly_unpack(product, r + PACKED_BYTES(first), count);
        chunk_multiply(product, key, first, count);
        poly_pack_sum(r + PACKED_BYTES(first), product, count, SCALE_KEY_PRODUCT, m + first);
    }
    return refused;
}

void poly_recover(int16_t a[N], uint32_t string[TERNARY_WORDS])
{
    poly_intt(a, SCALE(LAMBDA_INVERSE));
    poly_mod3(string, a);
    poly_sample(a, string);
}

/* Comparing outside the transform needs no second polynomial. */
uint32_t poly_differs(int16_t a[N], const uint32_t string[TERNARY_WORDS])
{
    poly_intt(a, SCALE_KEY_PRODUCT);
    return ternary_differs(a, string);
}
