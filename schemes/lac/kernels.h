/* The contract between LAC and its back ends, portable/ and m4/. Except in place_positions, no branch or
 * address depends on a coefficient, an element or a bit. Byte strings may have any alignment. */
#ifndef LAC_KERNELS_H
#define LAC_KERNELS_H

#include <stddef.h>
#include <stdint.h>

#include "params.h"

/* ---- The ring ---- */

/* A byte for each coefficient. The product borrows the room as words. */
typedef union {
    uint8_t bytes[N];
    int32_t words[N / 4];
} poly;

/* A vector over {-1, 0, 1} at two bits a coefficient, in an order that is private to the back end. */
typedef struct {
    uint32_t words[N / 16];
} ternary;

/* in: bytes 00, 01 and FF at any alignment. Any byte counts as its low two bits: 0, 1, -2 or -1. */
void ternary_pack(ternary *out, const uint8_t in[N]);

/* The first count coefficients of a * s in Z_Q[X]/(X^N + 1).
 *   in:     any bytes at any alignment, and any packed vector; a may be out->bytes; 0 < count <= N
 *   out:    0 <= out[i] < Q for i < count; the rest of out holds secret scraps, which the caller wipes
 *   memory: 4N bytes of stack (portable: 8N), wiped */
void poly_mul(poly *out, const uint8_t a[N], const ternary *s, size_t count);

/* x = x - y mod Q.
 *   in:     0 <= x[i] < Q and 0 <= y[i] <= Q
 *   out:    0 <= x[i] < Q */
void poly_sub(poly *x, const poly *y);

/* ---- The fixed-weight sampler ---- */

/* Its three arrays. A candidate is a position once it is taken mod N. */
typedef struct {
    uint16_t primary[WEIGHT];
    uint16_t reserve[RESERVE_BUDGET];
    poly vector;
} placement;

/* Settle WEIGHT distinct positions in exactly WEIGHT + RESERVE_BUDGET steps: position i is primary[i] or,
 * while that is taken, the next of reserve. The first half of them get the byte plus, the others minus.
 *   in:     vector is zero; plus and minus are bytes other than 0
 *   out:    1; or 0 if the reserve ran out, and then the vector is meaningless
 *   timing: no branch depends on the candidates, but ADDRESSES within *p do */
uint32_t place_positions(placement *p, uint32_t plus, uint32_t minus);

_Static_assert(WEIGHT <= N / 2, "a reserve that runs out is read on into the vector, and no further");

/* ---- Between code bits and c2, the part of a ciphertext that carries them ----
 * code_bytes is from 1 to CODEWORD_BYTES.
 *
 * Coefficient i carries bit i mod 8 * code_bytes, lowest bit of a byte first, as 0 or Q / 2. It is sent as
 * the nibble (x + 8) / 16, even coefficients low. From 248 up that is 16; in an even coefficient the
 * submission lets the excess flip the lowest bit of the next nibble. */
_Static_assert(C2_COEFFICIENTS(CODEWORD_BYTES) <= N, "c2 is cut from one product");

/* Add the code and the noise to c, and pack the sums into its first C2_BYTES(code_bytes).
 *   in: the first C2_COEFFICIENTS(code_bytes) of c are below Q; noise is as sample_noise gives it */
void encode_c2(poly *c, const uint8_t *code, size_t code_bytes, const uint8_t *noise);

/* Unpack c2, subtract mask, and decide each bit: 1 if its coefficient is from 62 to 187 or, with two copies,
 * if their distances to Q / 2 add up to at most Q / 2.
 *   in: the first C2_COEFFICIENTS(code_bytes) of mask are below Q */
void decode_c2(uint8_t *code, size_t code_bytes, const uint8_t *c2, const poly *mask);

/* ---- The BCH code ----
 * Bit-sliced arithmetic in GF(2^9) = GF(2)[a]/(a^9 + a^4 + 1), on 32 elements at once, and division by the
 * generator. */

/* Bit l of slice[b] is the coefficient of a^b in the element of lane l. */
typedef struct {
    uint32_t slice[BCH_FIELD_BITS];
} gf_vector;

/* The same for 16 lanes, with a tenth slice of zeros. */
typedef union {
    uint16_t slice[BCH_FIELD_BITS + 1];
    uint32_t words[(BCH_FIELD_BITS + 1) / 2];
} gf_half_vector;

/* The element in one lane, with the coefficient of a^b at bit b.   bounds: lane < 32 */
uint32_t gf_lane(const gf_vector *x, uint32_t lane);

/* out = factor * x in every lane. out is not x.   bounds: factor < 512 */
void gf_scale(gf_vector *out, const gf_vector *x, uint32_t factor);

/* The sum of the rows i for which bit 7 - i % 8 of bits[i / 8] is set. */
void gf_sum_rows(gf_half_vector *out, const gf_half_vector rows[8 * PARITY_BYTES],
                 const uint8_t bits[PARITY_BYTES]);

/* Bit l of roots[g] is set when, in lane l, the polynomial with these coefficients vanishes at a^g. */
void gf_roots(uint32_t roots[8], const gf_vector coefficients[BCH_T + 1]);

/* The parity of a message, in the first PARITY_BYTES of out; the bytes after them are zero. */
void gf2_remainder(uint32_t out[BCH_PARITY_WORDS], const uint8_t message[MESSAGE_BYTES]);

#endif
