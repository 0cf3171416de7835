/* The standard's bit packing (section 7.1), in groups of fields that fill whole words. Widths are constants,
 * so an unrolled group has fixed shifts. */
#ifndef MLDSA_FIELDS_H
#define MLDSA_FIELDS_H

#include "ct.h"
#include "kernels.h"
#include "unroll.h"

#define FIELDS_IN_GROUP(width) (32u / ((width) & -(width)))

/* Runs its statement for field i of the group that starts with coefficient `first`. */
#define EACH_FIELD(width)                                                                                    \
    for (unsigned first = 0; first < N; first += FIELDS_IN_GROUP(width))                                     \
        UNROLL(32)                                                                                           \
    for (unsigned i = 0; i < FIELDS_IN_GROUP(width); i++)

__attribute__((always_inline)) static inline int32_t read_field(const uint8_t *in, unsigned width,
                                                                unsigned first, unsigned i)
{
    const unsigned shift = i * width % 32;
    const uint8_t *word = in + first / 8 * width + i * width / 32 * 4;
    uint32_t bits = load32(word) >> shift;

    if (shift + width > 32)
        bits |= load32(word + 4) << (32 - shift);
    return (int32_t)(bits & ((1u << width) - 1));
}

/* The value must fit. A word is stored when its last field comes, so a string may be rewritten as it is read.
 */
__attribute__((always_inline)) static inline void write_field(uint8_t *out, unsigned width, unsigned first,
                                                              unsigned i, uint32_t *pending, int32_t value)
{
    const unsigned shift = i * width % 32;

    *pending = (shift ? *pending : 0) | (uint32_t)value << shift;
    if (shift + width >= 32)
        store32(out + first / 8 * width + i * width / 32 * 4, *pending);
    if (shift + width > 32)
        *pending = (uint32_t)value >> (32 - shift);
}

/* A constant that stays in a register. GCC would multiply by several shifts, or build it again in each turn.
 */
static inline int32_t held(int32_t constant)
{
    return (int32_t)ct_barrier((uint32_t)constant);
}

/* The representative that is nearest to `multiple` Q, within 0.51 Q for |value| <= 8 Q, as Q is nearly 2^23.
 */
static inline int32_t nearest_to(int32_t value, int32_t multiple)
{
    return value - held(Q) * ((value + (1 << 22) - multiple * (1 << 23)) >> 23);
}

/* CoeffFromThreeBytes, before its test. */
static inline int32_t read_candidate(const uint8_t in[3])
{
    return load16(in) | (in[2] & 0x7F) << 16;
}

/* All ones for a negative value above -2^30, and else 0. */
static inline int32_t sign_mask(int32_t value)
{
    return value >> 30;
}

/* Negative unless low <= value <= high. */
static inline int32_t outside(int32_t value, int32_t low, int32_t high)
{
    return (value - low) | (high - value);
}

#endif
