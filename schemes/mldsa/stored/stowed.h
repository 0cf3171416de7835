/* Four coefficients in three words. As Q is 1 modulo 256, a residue has a representative with any low byte.
 * So three words carry a fourth value in those bytes, and can still be multiplied as they stand. */
#ifndef MLDSA_STOWED_H
#define MLDSA_STOWED_H

#include "fields.h"

/* The hosts are `stride` words apart.
 *   bounds: 0 <= value < 2^24; the hosts go from FORWARD_BOUND to WIDE_BOUND */
static inline void stow(int32_t *hosts, size_t stride, uint32_t value)
{
#pragma GCC unroll 3
    for (unsigned i = 0; i < 3; i++)
        hosts[i * stride] += held(Q) * (int8_t)((value >> 8 * i) - (uint32_t)hosts[i * stride]);
}

static inline int32_t stowed(const int32_t *hosts, size_t stride)
{
    const uint8_t *low_bytes = (const uint8_t *)hosts;
    return low_bytes[0] + (low_bytes[4 * stride] << 8) + (low_bytes[8 * stride] << 16);
}

#endif
