/* The kernels that differ between the implementations. Coefficients are any representatives modulo Q within
 * the stated sizes, and R is 2^32. Only sample_uniform has a branch or an address that depends on its data.
 */
#ifndef MLDSA_KERNELS_H
#define MLDSA_KERNELS_H

#include "params.h"

#define FORWARD_BOUND (6 * Q)     /* of a result of poly_forward */
#define WIDE_BOUND    (134 * Q)   /* of such a result once it carries a byte: see stored/stowed.h */
#define SUM_BOUND     (16 * Q)    /* of an input of poly_inverse */
#define INVERSE_BOUND (2 * Q / 3) /* of its result */

#define PRODUCT_STEP  8
#define UNIFORM_GROUP 8  /* candidates in three lanes */
#define UNIFORM_MOST  56 /* and in a block */

/* The words that hold one coefficient of every entry of the matrix. The entries go row by row, in fours, with
 * each fourth stowed in the three before it. Those short of a four stand alone. */
#define ENTRIES      (ROWS * COLUMNS)
#define MATRIX_WORDS (ENTRIES - ENTRIES / 4)

#ifndef __ASSEMBLER__
#include "sha3/kernels.h"

typedef struct {
    int32_t c[N];
} poly;

typedef struct {
    int32_t words[N][MATRIX_WORDS];
} matrix;

/* The standard's NTT.
 *   bounds: |p| <= Q; the result is within FORWARD_BOUND */
void poly_forward(poly *p);

/* Only in `small`: the last six layers of the NTT, on one quarter of a polynomial. Bounds as for
 * poly_forward. */
void quarter_forward(int32_t p[N / 4], unsigned quarter);

/* The inverse of the NTT, times R, which cancels the 1/R of a product.
 *   bounds: |p| <= SUM_BOUND; the result is within INVERSE_BOUND, so one that is below Q / 3 is exact */
void poly_inverse(poly *p);

/* out <- a * b / R, or sum <- sum + a * b / R, on count coefficients. out may be a or b.
 *   bounds: count is a positive multiple of PRODUCT_STEP; a product is within Q / 2 + |a * b| / R + 1 */
void part_multiply(int32_t *out, const int32_t *a, const int32_t *b, size_t count);
void part_multiply_add(int32_t *sum, const int32_t *a, const int32_t *b, size_t count);

/* v <- a * v / R, where the first COLUMNS polynomials of v are the input.
 *   bounds: |v| <= FORWARD_BOUND and words within WIDE_BOUND; the result is within SUM_BOUND */
void matrix_apply(poly v[ROWS], const matrix *a);

/* The candidates below Q of the SHAKE128 block that the state holds, in groups of UNIFORM_GROUP, until there
 * are at least `wanted` or the block ends. Returns how many there are. */
size_t sample_uniform(int32_t out[UNIFORM_MOST], const keccak_state *state, size_t wanted);
#endif

#endif
