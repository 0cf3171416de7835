/* The portable c_pack of kernels.h for Q = 769. */
#include "formats/formats.h"

#include "bytes.h"
#include "formats/q769.h"
#include "unroll.h"

void c_pack(uint8_t out[C_BYTES], const small_poly *c)
{
    const uint32_t four_offsets = -C_MIN * (1 + C_BASE * (1 + C_BASE * (1 + C_BASE)));
    const int8_t *in = c->c;

    for (; in < c->c + GROUPED; out += C_FOUR_GROUPS) {
        uint64_t groups[4];

        UNROLL(4)
        for (unsigned j = 0; j < 4; j++, in += 5) {
            const uint32_t upper =
                (uint32_t)(in[1] + C_BASE * (in[2] + C_BASE * (in[3] + C_BASE * in[4]))) + four_offsets;
            groups[j] = (uint64_t)upper * C_BASE + (uint32_t)(in[0] - C_MIN);
        }
        store64(out, groups[0] | groups[1] << C_GROUP_BITS);
        store64(out + 8, groups[1] >> (64 - C_GROUP_BITS) | groups[2] << (2 * C_GROUP_BITS - 64) |
                             groups[3] << (3 * C_GROUP_BITS - 64));
        /* The last byte of this store is written again by what follows. */
        store32(out + 16, (uint32_t)(groups[3] >> (128 - 3 * C_GROUP_BITS)));
    }
    for (; in < c->c + N; in++)
        *out++ = (uint8_t)(*in - C_MIN);
}
