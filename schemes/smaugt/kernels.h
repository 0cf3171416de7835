/* The contract for portable/ and m4/. Transforms give sums of up to RANK products in Z_q[X]/(X^N + 1), each
 * of a wide factor and a ternary one. The result is exact for every input. The form of a transform is private
 * to a back end.
 *
 * Byte strings may have any alignment, and overlap no output. No branch or address depends on the data, but
 * as stated. */
#ifndef SMAUGT_KERNELS_H
#define SMAUGT_KERNELS_H

#include "poly.h"

#define TERNARY_BITS 2

/* Transform, in place, the low `width` bits of each coefficient as a signed number. The width is LOG_Q for a
 * wide factor, and TERNARY_BITS for a ternary one. */
void transform_forward(poly *a, unsigned width);

/* The transform of a wide factor, from N unsigned little-endian fields of LOG_Q or LOG_P bits. */
void transform_q_fields(poly *out, const uint8_t in[Q_BYTES]);
void transform_p_fields(poly *out, const uint8_t in[P_BYTES]);

/* A coefficient may be -2 only if the wide factor's are in 0..p-1. */
void transform_ternary(poly *out, const ternary *in);

/* pair[0] <- pair[1] * small, or pair[0] += that. pair[1] is the wide factor. */
void transform_multiply(poly pair[2], const poly *small);
void transform_multiply_add(poly pair[2], const poly *small);

/* Turn a sum into its coefficients plus the addend, as fixed-point numbers (params.h).
 *   in:  |addend| <= q
 *   out: below 2^30 in size */
void transform_inverse(poly *sum, int32_t addend);

/* From fixed-point numbers to plain fields (fields.h) of their top bits modulo q: as they are, after
 * message_add, and after sample_error_minus of the current revision. A polynomial that is not constant is
 * lost. */
void pack_u(uint8_t out[P_BYTES], const poly *a);
void pack_v(uint8_t out[V_BYTES], poly *a, const uint8_t message[MESSAGE_BYTES]);
void pack_error_minus(uint8_t out[Q_BYTES], poly *a, const uint8_t stream[ERROR_STREAM_BYTES]);

/* message_recover of pair[0] and the plain fields of v. pair[1] is lost. */
void unpack_message(const uint8_t v[V_BYTES], poly pair[2], uint8_t message[MESSAGE_BYTES]);

typedef struct {
    uint32_t zeros, left; /* still to place, and the positions left for them: a multiple of 16 */
} placing;

/* The next words of a ternary polynomial, with 1 where it is not zero. A position is zero with chance zeros /
 * left, by a uniform number below left: the top half of its product with a 16-bit candidate. It stops before
 * a word in which a low half is below that position's `least`, and timing shows where. in: progress->left > 0
 */
void place_zeros(uint32_t *words, const uint8_t *candidates, const uint8_t *least, placing *progress);

#endif
