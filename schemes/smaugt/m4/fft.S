/* The products of kernels.h, by a complex FFT in 32-bit fixed point. At most 60 bytes of stack.
 *
 * Z[X]/(X^256 + 1) lies in C[X]/(X^128 - i): word n is the real part of a number, and word n + 128 its imaginary part.
 * Three passes of two layers cut that into 64 blocks modulo X^2 - w. A multiply-accumulate that keeps the high word
 * takes one cycle and needs no reduction, so a butterfly on four words takes six.
 *
 * Scales, for q = 2^11. A twiddle is stored times 2^31, so a product by it is halved. The top pass makes up for that in
 * advance: it doubles a coefficient once for each later layer that multiplies it. A transform then ends with 14
 * fraction bits if wide and 23 if ternary, and a product with 5. The inverse gains 6 and halves in each pass: 8.
 *
 * Sizes. A word of a transform is at most 2 / pi of 2^31, as that is the mean of |cos|. The sizes of a sum's 64 blocks
 * add up to at most 64 * 2^5 * RANK * |wide| * |ternary| = 2^31, in Euclidean norms; the first pass of the inverse adds
 * blocks of one half only, which holds at most 86 % of that.
 *
 * Errors. With every rounding at its worst, a coefficient is off by 0.25 from the products, 0.13 from the ternary
 * transforms, 0.07 from the wide ones and 0.04 from the inverse. That is less than 1/2, so the nearest integer is exact.
 * tests/schemes/smaugt/test_smaugt_transform.py derives these. Cycle counts are modelled. */
#include "macros.inc"
#include "montgomery.inc"

#include "params.h"

#include "m4/fft_tables.inc"

#if RANK > 4 || LOG_Q > 11 || LOG_Q - LOG_P < 1 || FIXED_TOP != 19
#error "the scales and the bounds above do not hold"
#endif

#define IMAGINARY (4 * N / 2) /* bytes from a real part to its imaginary part */

poly    .req r0

@ (re, im) <-> the number at a byte of the polynomial. \op is ldr.w or str.w.
.macro number op, re, im, at
    \op     \re, [poly, #\at]
    \op     \im, [poly, #\at + IMAGINARY]
.endm

@ No core register is left for the limit of a loop, so it is a spare word.
.macro set_limit limit, bytes, scratch
    addw    \scratch, poly, #\bytes
    spare_put \limit, \scratch
.endm

.macro advance_and_loop label, bytes, limit, scratch
    addw    poly, poly, #\bytes
    spare_get \scratch, \limit
    cmp.w   poly, \scratch
    bne.w   \label
.endm

#include "m4/top.inc"

#include "m4/passes.inc"

#include "m4/product.inc"
