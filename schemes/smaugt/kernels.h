/* Exact products in Z[X]/(X^N + 1), through a transform modulo the auxiliary prime NTT_Q that stops at
 * blocks of four coefficients. The contract for portable/ntt.c and m4/ntt.S, whose results agree modulo
 * NTT_Q.
 *
 * Byte strings may have any alignment, and overlap no output. No branch or address depends on the data. */
#ifndef SMAUGT_KERNELS_H
#define SMAUGT_KERNELS_H

#include "params.h"

/* 48^4 + 1 is prime, so the twiddles of the first two layers are small powers of 48. */
#define NTT_ROOT   48
#define NTT_Q      5308417
#define NTT_LAYERS 6

#define NTT_WIDE_BOUND    (46 * NTT_Q)      /* the transform of coefficients below 2^11 */
#define NTT_TERNARY_BOUND (25 * NTT_Q / 8)  /* the transform of a ternary polynomial */
#define NTT_PRODUCT_BOUND (5 * NTT_Q / 4)   /* one product of the two */
#define NTT_EXACT_BOUND   (15 * NTT_Q / 32) /* the integers that come back exactly */

#ifndef __ASSEMBLER__

#include "poly.h"

_Static_assert(NTT_Q == NTT_ROOT * NTT_ROOT * NTT_ROOT * NTT_ROOT + 1, "a root of X^4 + 1");
_Static_assert(LOG_Q <= 11 && RANK <= 4, "the bounds above assume it");
_Static_assert(RANK *N *((1 << LOG_Q) - 1) <= NTT_EXACT_BOUND, "any public key times any ephemeral secret");
_Static_assert(RANK *N *((1 << LOG_P) - 1) * 2 <= NTT_EXACT_BOUND, "any ciphertext times any secret key");

/* Transform in place. in: 0 <= a[i] < 2^11; out: at most NTT_WIDE_BOUND in size. */
void ntt_forward(poly *a);

/* The same, from N unsigned little-endian fields of LOG_Q or LOG_P bits. */
void ntt_from_q_fields(poly *out, const uint8_t in[Q_BYTES]);
void ntt_from_p_fields(poly *out, const uint8_t in[P_BYTES]);

/* out: at most NTT_TERNARY_BOUND in size. */
void ntt_from_ternary(poly *out, const ternary *in);

/* sum = wide * small / 2^32, or sum += that. Each product is at most NTT_PRODUCT_BOUND in size. */
void ntt_multiply(poly *sum, const poly *wide, const poly *small);
void ntt_multiply_add(poly *sum, const poly *wide, const poly *small);

/* Turn a sum of up to four products into its integer coefficients, if none passes NTT_EXACT_BOUND in size. */
void ntt_inverse(poly *sum);

/* The same, and then write them modulo q, rounded to fields of LOG_P bits. The sum is lost. */
void ntt_to_p_fields(uint8_t out[P_BYTES], poly *sum);

#endif
#endif
