/* Products modulo x^N + 1 and WIDE_Q, which is Q * Q2 for a prime Q and else Q2.
 * No branch or address depends on a coefficient. */
#ifndef BAT_WIDE_H
#define BAT_WIDE_H

#include "kernels.h"

/* The factors of one product. The caller wipes them. */
typedef struct {
    wide_poly a;
    int32_t spare[WIDE_PARTS > 1 ? WIDE_N : 1];
    wide_poly b;
} wide_factors;

/* a <- a * b, and b is lost.
 *   in:  coefficients within WIDE_INPUT_BOUND
 *   out: below WIDE_Q in absolute value; an integer result within WIDE_Q / 4 comes out as itself */
void wide_multiply(wide_factors *factors);

#endif
