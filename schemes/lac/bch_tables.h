/* The constants of the BCH code. tables.py derives them; g is the generator and a the root of the field. */
#ifndef LAC_BCH_TABLES_H
#define LAC_BCH_TABLES_H

#include <stdint.h>

#include "kernels.h"

#define BCH_BATCHES 2

/* g without its leading term, from the top bit of the first word down, and then zeros. */
extern const uint32_t bch_generator[BCH_PARITY_WORDS];

/* Lane m of row i is the syndrome S_(2m + 1) of x^(8 * PARITY_BYTES - 1 - i). */
extern const gf_half_vector bch_syndrome_rows[8 * PARITY_BYTES];

/* Entry [batch][j - 1] has a^(-ej) in each lane, with e as in find_errors. */
extern const gf_vector bch_position_powers[BCH_BATCHES][BCH_T];

#endif
