#include "chunked.h"

#include "ct.h"
#include "frames.h"

OWN_FRAME bool chunked_invert(int16_t a[N])
{
    _Alignas(4) int16_t scratch[CHUNK];
    size_t first = 0;
    for (; first < N; first += CHUNK) {
        bool singular = poly_invert(a + first, scratch, first, chunk_at(first)) == 0;
        CT_DECLASSIFY(&singular, sizeof singular, "a key candidate without an inverse is discarded");
        if (singular) {
            CT_KEEP_BRANCH();
            break;
        }
    }
    ct_wipe(scratch, sizeof scratch);
    return first >= N;
}

OWN_FRAME uint32_t chunked_multiply(int16_t a[N], const uint8_t b[POLY_BYTES])
{
    _Alignas(4) int16_t chunk[CHUNK];
    uint32_t refused = 0;
    for (size_t first = 0; first < N; first += CHUNK) {
        size_t count = chunk_at(first);
        refused |= poly_unpack_checked(chunk, b + PACKED_BYTES(first), count);
        poly_multiply(a + first, chunk, first, count);
    }
    ct_wipe(chunk, sizeof chunk);
    return refused;
}

OWN_FRAME uint32_t chunked_multiply_add(uint8_t r[POLY_BYTES], const uint8_t h[POLY_BYTES],
                                        const int16_t m[N], int32_t scale)
{
    _Alignas(4) int16_t product[CHUNK];
    _Alignas(4) int16_t key[CHUNK];
    uint32_t refused = 0;
    for (size_t first = 0; first < N; first += CHUNK) {
        size_t count = chunk_at(first);
        refused |= poly_unpack_checked(key, h + PACKED_BYTES(first), count);
        poly_unpack(product, r + PACKED_BYTES(first), count);
        poly_multiply(product, key, first, count);
        poly_pack_sum(r + PACKED_BYTES(first), product, count, scale, m + first);
    }
    ct_wipe(product, sizeof product);
    return refused;
}
