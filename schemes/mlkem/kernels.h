/* The contracts of portable/ and m4/. A transform is FIPS 203's, in its order and with no extra factor, but
 * the two may choose different representatives modulo Q.
 *   memory: byte strings may have any alignment; arguments do not overlap unless that is said
 *   timing: no branch or address depends on the data, except in sample_uniform */
#ifndef MLKEM_KERNELS_H
#define MLKEM_KERNELS_H

#include "params.h"

#define PRODUCT_BOUND  (Q / 2 + 96) /* the size of a product's coefficients */
#define COMPRESS_BOUND (2 * Q)      /* the size of the coefficients that can be compressed */
#define PRODUCT_STEP   8            /* the coefficients that a product takes at a time */
#define UNIFORM_GROUP  16           /* the candidates in three lanes */
#define UNIFORM_MOST   112          /* and in a block of SHAKE128 */

#ifndef __ASSEMBLER__

#include <stddef.h>
#include <stdint.h>

#include "sha3/kernels.h"

typedef struct {
    _Alignas(4) int16_t c[N];
} poly;

/* ---- Transforms and products ---- */

/* in: 0 to Q - 1; out: any int16_t. */
void poly_forward(poly *p);

/* The transform of p - ETA1, for noise as the samplers leave it. in: 0 to 2 ETA1; out: any int16_t. */
void poly_forward_noise(poly *p);

/* in: within PRODUCT_BOUND; out: the centred residues. */
void poly_inverse(poly *p);

/* sum <- a * b, or sum + a * b, on coefficients first to first + count - 1 of transforms; a has only those.
 *   in:     a from 0 to 2^12 - 1, and 4-byte aligned; b and sum any int16_t
 *           first and count multiples of PRODUCT_STEP, and count not 0
 *   out:    within PRODUCT_BOUND */
void part_multiply(poly *sum, const int16_t *a, const poly *b, size_t first, size_t count);
void part_multiply_add(poly *sum, const int16_t *a, const poly *b, size_t first, size_t count);

/* The same on whole transforms, with a as any fields of 12 bits. */
void packed_multiply(poly *sum, const uint8_t a[PACKED_BYTES], const poly *b);
void packed_multiply_add(poly *sum, const uint8_t a[PACKED_BYTES], const poly *b);

/* ---- Encodings (section 4.2.1) ---- */

/* ByteEncode_12 of any int16_t. */
void poly_pack(uint8_t out[PACKED_BYTES], const poly *p);

/* 0 if all the fields of RANK packed polynomials are below Q. */
uint32_t packed_out_of_range(const uint8_t in[RANK * PACKED_BYTES]);

/* ByteEncode of Compress, for p within COMPRESS_BOUND. out may be the start of p. */
void poly_compress_u(uint8_t out[U_BYTES], const poly *p);
void poly_compress_v(uint8_t out[V_BYTES], const poly *p);

/* Decompress of ByteDecode. out: 0 to Q - 1. */
void poly_decompress_u(poly *p, const uint8_t in[U_BYTES]);

/* Add (Q + 1) / 2 for each bit of the message that is set. in: within Q. */
void poly_add_message(poly *p, const uint8_t message[SEED_BYTES]);

/* The bits of Compress_1(Decompress(v) - p), for p within Q. */
void poly_read_message(uint8_t message[SEED_BYTES], const poly *p, const uint8_t v[V_BYTES]);

/* ---- Sampling from Keccak's state (section 4.2.2) ---- */

/* A seed that starts several streams, as the back end encodes lanes. */
typedef union {
    uint8_t bytes[SEED_BYTES];
    uint32_t words[SEED_BYTES / 4];
} stream_seed;
void stream_prepare(stream_seed *seed, const uint8_t in[SEED_BYTES]);

/* state <- a padded block, still to be permuted: the seed, the four little-endian bytes of tail, which
 * include the domain suffix, and the last bit of a lane from 5 to 20. */
void stream_start(keccak_state *state, const stream_seed *seed, uint32_t tail, size_t last_lane);

/* Write the 12-bit candidates of a block of SHAKE128 that are below Q, and return their number. It stops
 * after the first group of UNIFORM_GROUP that brings it to `wanted`. The state must be public. */
size_t sample_uniform(int16_t out[UNIFORM_MOST], const keccak_state *state, size_t wanted);

/* SamplePolyCBD_2 of the first 16 lanes. The first gives it plus 2; the second adds it to a p within Q. */
void sample_binomial(poly *p, const keccak_state *state);
void sample_binomial_add(poly *p, const keccak_state *state);

#endif
#endif
