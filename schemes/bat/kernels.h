/* The contract between BAT and its back ends, portable/ and m4/. For Q = 128 the two share some of these
 * functions, in binary/ and formats/.
 *
 * No branch, address or division depends on a coefficient or a byte. Byte strings may have any alignment.
 * Arguments do not overlap, unless a kernel says so. */
#ifndef BAT_KERNELS_H
#define BAT_KERNELS_H

#include "poly.h"

/* ---- The ring: modulo x^N + 1 and a prime Q, or 256 when Q is 128 ----
 * A product is ring_forward on both factors, ring_multiply and ring_inverse. What a transform holds is the
 * back end's affair, but for a prime Q it is always the residues modulo the factors x^8 - zeta, side by side.
 */

/* For a prime Q, in absolute value. Modulo 256 every byte is allowed. */
#define RING_INPUT_BOUND     (4 * Q / 3) /* a malformed h stays below it too */
#define RING_TRANSFORM_BOUND (RING_INPUT_BOUND + RING_LAYERS * (Q / 2))
#define RING_PRODUCT_BOUND   (Q / 2 + 16)

/* Coefficients within RING_INPUT_BOUND to a transform within RING_TRANSFORM_BOUND. */
void ring_forward(ring_poly *p);

/* a <- a * b, from transforms within RING_TRANSFORM_BOUND to one within RING_PRODUCT_BOUND.
 * Modulo 256 the result is good for ring_inverse only. */
void ring_multiply(ring_poly *a, const ring_poly *b);

/* A result of ring_multiply to coefficients: the centred residues, or bytes modulo 256. */
void ring_inverse(ring_poly *p);

/* The transform of a polynomial with small or binary coefficients. */
void ring_transform_small(ring_poly *out, const small_poly *in);
void ring_transform_bits(ring_poly *out, const bit_poly *in);

/* c <- (y cmod Q) / STEP, rounded to nearest with ties up, for y from ring_inverse.
 * Returns all ones if over MAX_LARGE_ERRORS coefficients of STEP * c - y are -1 or 2, and else 0. */
uint32_t ring_round(small_poly *c, const ring_poly *y);

/* ---- The steps of wide_multiply ---- */

#define WIDE_INPUT_BOUND 65536

/* A part is a polynomial modulo y^WIDE_N + 1, and its transform holds the residues modulo the factors
 * y^4 - zeta. wide_forward takes coefficients within WIDE_INPUT_BOUND, and wide_inverse the result of one
 * product, or the sum of two. The back ends agree modulo WIDE_Q. */
void wide_forward(int32_t p[WIDE_N]);
void wide_product(int32_t out[WIDE_N], const int32_t a[WIDE_N], const int32_t b[WIDE_N]); /* out may be a */
void wide_inverse(int32_t p[WIDE_N]);

/* Only with two parts: out <- out + a * b, and out <- y * in, on transforms. */
void wide_product_add(int32_t out[WIDE_N], const int32_t a[WIDE_N], const int32_t b[WIDE_N]);
void wide_times_y(int32_t out[WIDE_N], const int32_t in[WIDE_N]);

/* ---- Polynomials modulo 2 ---- */

/* The whole product of two polynomials of 128 coefficients. No overlap. */
#define BITS_LEAF_WORDS 4
void bits_leaf_product(uint32_t out[2 * BITS_LEAF_WORDS], const uint32_t a[BITS_LEAF_WORDS],
                       const uint32_t b[BITS_LEAF_WORDS]);

/* ---- The sampler ---- */

#define SAMPLES_PER_LABEL 16 /* the stream comes in pieces of 128 bytes, each under its own label */

/* One Gaussian value for each word. Returns the sum of their squares.
 * Every word is compared with every threshold. */
uint32_t sample_values(small_poly *out, const uint64_t words[N]);

/* ---- The decoder, in the names of docs/schemes/bat.md ---- */

/* What completes a polynomial's residue modulo WIDE_Q: its parity, or for Q = 128 its low byte. */
#if Q & 1
typedef bit_poly low_poly;
#else
typedef ring_poly low_poly;
#endif

/* A row of the private basis: (f, g) or (F, G). Assembly relies on the order of the members. */
typedef struct {
    int32_t total;   /* of all sums */
    int8_t sums[N];  /* f + g, or F + G */
    ring_poly first; /* f or F; for the lifts, its product with c */
} basis_row;

/* The unpackers take a long key, and return non-zero if a field is out of range. */
uint32_t unpack_fg(basis_row *row, bit_poly *f_parity, const uint8_t *sk);
uint32_t unpack_big_fg(basis_row *row, bit_poly *big_f_parity, const uint8_t *sk);
uint32_t unpack_w(wide_poly *w, low_poly *w_low, const uint8_t *sk);

/* From the row (f, g): a = (STEP * f * c - (f + g) * u / 2) cmod Q, and alpha, the parity of the multiple of
 * Q that this takes off. */
void lift_first(wide_poly *a, low_poly *a_low, bit_poly *alpha, const basis_row *row);

/* From the row (F, G) and p = a * w, as wide_multiply gives it and as its low part: zeta. */
void lift_second(const wide_poly *p, const low_poly *p_low, bit_poly *zeta, const basis_row *row);

/* ---- The formats of formats/formats.h ---- */

/* The ciphertext polynomial, with coefficients in C_MIN ... C_MAX. */
void c_pack(uint8_t out[C_BYTES], const small_poly *c);

/* Each returns 0, or a non-zero word if a value is out of range. h_unpack gives 0 ... Q - 1, and stays within
 * RING_INPUT_BOUND on any input. c_unpack gives C_MIN ... C_MAX. */
uint32_t h_unpack(ring_poly *h, const uint8_t in[H_BYTES]);
uint32_t c_unpack(small_poly *c, const uint8_t in[C_BYTES]);

#endif
