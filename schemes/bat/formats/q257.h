/* BAT-257-512: h and c - C_MIN lie in 0 ... 2^(t + 4), with t = 4 and 3. A group of eight values is their low
 * t bits in t bytes, then their high parts as a 33-bit number in base 17. The low 32 bits of that number
 * follow at once, and the top bits of eight groups share a byte after them. Everything is little-endian. */
#ifndef BAT_Q257_H
#define BAT_Q257_H

#define BASE        17
#define FOUR_DIGITS (BASE * BASE * BASE * BASE)
#define H_LOW_BITS  4
#define C_LOW_BITS  3

#ifndef __ASSEMBLER__

#include "bytes.h"

/* Write a group's t + 4 bytes, given its digits as two numbers of four, and return its top bit. */
static inline uint32_t write_group(uint8_t *out, uint32_t low, const uint32_t halves[2], unsigned t)
{
    const uint64_t high = (uint64_t)halves[1] * FOUR_DIGITS + halves[0];

    store32(out, low);
    store32(out + t, (uint32_t)high);
    return (uint32_t)(high >> 32);
}

#endif
#endif
