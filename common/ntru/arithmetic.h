/* Word arithmetic that wraps without undefined behaviour, and the solver's one public decision. */
#ifndef NTRU_ARITHMETIC_H
#define NTRU_ARITHMETIC_H

#include "ct.h"
#include "ntru/kernels.h"
#include "unroll.h"

/* A loop of a few instructions spends a third of its time on its branch. */
#define NTRU_UNROLL UNROLL(4)

/* Stages that run one after the other must not share a frame, or their stack adds up. */
#define NTRU_OWN_FRAME __attribute__((noinline))

static inline int32_t ntru_add(int32_t a, int32_t b)
{
    return (int32_t)((uint32_t)a + (uint32_t)b);
}

static inline int32_t ntru_sub(int32_t a, int32_t b)
{
    return (int32_t)((uint32_t)a - (uint32_t)b);
}

static inline int32_t ntru_mul(int32_t a, int32_t b)
{
    return (int32_t)((uint32_t)a * (uint32_t)b);
}

static inline int32_t ntru_shift_left(int32_t a, unsigned count)
{
    return (int32_t)((uint32_t)a << count);
}

/* -1 if a is negative, and otherwise 0. */
static inline int32_t ntru_sign(int32_t a)
{
    return -(int32_t)((uint32_t)a >> 31);
}

/* The whole product, unsigned so that sums of products may wrap. */
static inline uint64_t ntru_wide(int32_t a, int32_t b)
{
    return (uint64_t)((int64_t)a * b);
}

/* round(a * b / 2^32) */
static inline int32_t ntru_high(int32_t a, int32_t b)
{
    return (int32_t)((ntru_wide(a, b) + 0x80000000u) >> 32);
}

/* round(a / 2^count), for count >= 1 */
static inline int32_t ntru_round(int32_t a, unsigned count)
{
    return ntru_add(a, (int32_t)1 << (count - 1)) >> count;
}

/* The low `bits` bits of a word, as a signed number. */
static inline int32_t ntru_low_bits(uint32_t word, unsigned bits)
{
    return (int32_t)(word << (32 - bits)) >> (32 - bits);
}

/* Take the balanced low limb off a sum, and leave the carry. */
static inline int32_t ntru_take_limb(uint64_t *sum)
{
    const int32_t limb = ntru_low_bits((uint32_t)*sum, NTRU_LIMB_BITS);
    *sum = (uint64_t)((int64_t)*sum >> NTRU_LIMB_BITS) + ((uint32_t)limb >> 31);
    return limb;
}

/* 1 if |a| > limit, and otherwise 0; 0 <= limit < 2^30. */
static inline uint32_t ntru_beyond(int32_t a, int32_t limit)
{
    return (uint32_t)(ntru_sub(limit, a) | ntru_add(limit, a)) >> 31;
}

/* 1 if a > b, and otherwise 0; b < 2^63. */
static inline uint32_t ntru_above(uint64_t a, uint64_t b)
{
    return (uint32_t)(((b - a) | a) >> 63);
}

/* Whether `fault` is not 0. This is the only place where anything derived from a key becomes public. */
static inline int ntru_give_up(uint32_t fault)
{
    uint32_t decision = ct_mask_nonzero(fault);
    CT_DECLASSIFY(&decision, sizeof decision, "giving up drops the candidate, and the next is independent");
    return decision != 0;
}

#endif
