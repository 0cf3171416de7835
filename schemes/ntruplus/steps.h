/* The steps of the KEM that join a transform to a packed polynomial or a ternary string.
 *
 * chunked.c builds them from the kernels of kernels.h. The assembly of the current revision has each as a
 * kernel, which never unpacks a polynomial into memory. The conventions are those of kernels.h.
 *
 * A step that returns `refused` gives 0, or else the revision refuses an encoding and the result is junk. */
#ifndef NTRUPLUS_STEPS_H
#define NTRUPLUS_STEPS_H

#include <stdbool.h>

#include "kernels.h"

/* Pack x / a, where scale = SCALE(x). False, with junk in out, if there is no inverse; that outcome is
 * public. in: a in NTT_MIN..NTT_MAX; it is lost, unless INVERT_KEEPS_INPUT */
bool poly_invert(uint8_t out[POLY_BYTES], int16_t a[N], int32_t scale);
#define INVERT_KEEPS_INPUT (BLOCK == 4)

/* a <- LAMBDA * a * b, centred. */
void poly_multiply(int16_t a[N], const uint8_t b[POLY_BYTES]);

/* a <- LAMBDA * c * b, centred. Returns `refused`, of both. */
uint32_t poly_multiply_packed(int16_t a[N], const uint8_t b[POLY_BYTES], const uint8_t c[POLY_BYTES]);

/* a <- LAMBDA * (c - a) * b, centred. Returns `refused`, of b.
 *   in: a in NTT_MIN..NTT_MAX */
uint32_t poly_multiply_difference(int16_t a[N], const uint8_t b[POLY_BYTES], const uint8_t c[POLY_BYTES]);

/* r <- m + r * h / KEY_FACTOR. Returns `refused`, of h.
 *   in: r reduced; m as the same back end's poly_ntt leaves it, so in assembly 0..NTT_MAX */
uint32_t poly_encrypt(const int16_t m[N], const uint8_t h[POLY_BYTES], uint8_t r[POLY_BYTES]);

/* Take the inverse NTT of a / LAMBDA, centred, and that modulo 3. The string receives it, with no coefficient
 * that has both bits set, and a its digits for poly_ntt.
 *   in: a centred */
void poly_recover(int16_t a[N], uint32_t string[TERNARY_WORDS]);

/* Not 0 if a / (LAMBDA * KEY_FACTOR) is not the transform of the string.
 *   in: a centred; it is lost */
uint32_t poly_differs(int16_t a[N], const uint32_t string[TERNARY_WORDS]);

/* Undoes the factors that a product with a stored h or 1/h carries. */
#define SCALE_KEY_PRODUCT SCALE(LAMBDA_INVERSE *KEY_FACTOR_INVERSE)

#endif
