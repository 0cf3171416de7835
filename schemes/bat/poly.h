/* The forms that a polynomial of Z[x]/(x^N + 1) takes. All are word-aligned. */
#ifndef BAT_POLY_H
#define BAT_POLY_H

#include <stdint.h>

#include "params.h"

/* The same byte in all four lanes of a word, or the same half in both. */
#define EACH_BYTE(value) (0x01010101u * (uint8_t)(value))
#define EACH_HALF(value) (0x00010001u * (uint16_t)(value))

/* Coefficients modulo 2: coefficient i is bit i of the little-endian string. */
typedef union {
    uint8_t bytes[N / 8];
    uint32_t words[N / 32];
} bit_poly;

/* Coefficients that fit a byte: f, g, F, G and the ciphertext c. */
typedef union {
    int8_t c[N];
    uint32_t words[N / 4];
} small_poly;

/* An element of the ring of kernels.h, as coefficients or as its transform. */
#if Q & 1
typedef int16_t ring_coefficient;
#define RING_WORDS (N / 2)
#else
typedef int8_t ring_coefficient;
#define RING_WORDS (KARATSUBA_LEAVES * 8)
#endif
typedef union {
    ring_coefficient c[N];
    uint32_t words[RING_WORDS];
} ring_poly;

/* Coefficients modulo WIDE_Q. Coefficient i is c[WIDE_INDEX(i)]: with two parts, the even ones come first. */
typedef struct {
    int32_t c[N];
} wide_poly;
#define WIDE_INDEX(i) ((i) % WIDE_PARTS * WIDE_N + (i) / WIDE_PARTS)

#endif
