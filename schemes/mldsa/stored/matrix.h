/* The matrix, for implementations that hold whole vectors. */
#ifndef MLDSA_MATRIX_H
#define MLDSA_MATRIX_H

#include "kernels.h"

/* sum <- sum + (row of A) * v / R, with no entry stored.
 *   bounds: |v| <= WIDE_BOUND; each of the COLUMNS products adds less than Q */
void row_multiply_add(poly *sum, const uint8_t rho[SEED_BYTES], unsigned row, const poly v[COLUMNS]);

/* ExpandA. It overwrites `drawn`. */
void expand_matrix(matrix *a, const uint8_t rho[SEED_BYTES], int32_t drawn[UNIFORM_MOST]);

#endif
