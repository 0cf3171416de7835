/* The stages of ntru_solve that have a file of their own. */
#ifndef NTRU_STAGES_H
#define NTRU_STAGES_H

#include "ntru/ntru.h"
#include "ntru/product.h"

/* From f and g at the last depth that has two coefficients, find F/f modulo 1 for the resultants. On success
 * the fraction starts at `work`, with a width of 1 and fraction_limbs[logn] limbs. */
int ntru_bottom(const ntru_profile *profile, const ntru_poly *f, const ntru_poly *g, ntru_complex *work);

/* From F/f modulo 1, as n words with 32 fraction bits at the start of the scratch area, find F and G.
 * On success, rows 1 to 4 have the transforms of f, G, g and F. */
int ntru_top(const ntru_profile *profile, const int8_t *f, const int8_t *g, int32_t *scratch);

#endif
