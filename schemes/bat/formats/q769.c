/* h_pack for Q = 769. Each back end has its own c_pack and unpackers. */
#include "formats/q769.h"

#include "bytes.h"
#include "formats/formats.h"
#include "unroll.h"

static inline uint32_t least_residue(int16_t value)
{
    return (uint32_t)(value + (Q & value >> 15));
}

void h_pack(uint8_t out[H_BYTES], const ring_poly *h)
{
    uint64_t last = 0;

    for (unsigned i = 0; i < GROUPED; i += 5, out += 6) {
        uint32_t low = 0;
        uint64_t high = 0;

        UNROLL(8)
        for (unsigned j = 5; j-- > 0;) {
            const uint32_t value = least_residue(h->c[i + j]);
            low = low << 3 | (value & 7);
            high = high * H_BASE + (value >> 3);
        }
        store16(out, (uint16_t)(low | (uint32_t)high << 15));
        store32(out + 2, (uint32_t)(high >> 1));
    }
    UNROLL(4)
    for (unsigned i = N; i-- > GROUPED;)
        last = last << H_LAST_BITS | least_residue(h->c[i]);
    store32(out, (uint32_t)last);
    out[4] = (uint8_t)(last >> 32);
}
