/* The samplers of FIPS 204, section 7.3, and the message's digest. */
#ifndef MLDSA_SAMPLE_H
#define MLDSA_SAMPLE_H

#include "kernels.h"

#define LONGEST_CONTEXT 255
#define REFUSED         (-1)

/* sum <- sum + (row of A) * v / R, with no entry stored.
 *   bounds: |v| <= WIDE_BOUND; each of the COLUMNS products adds less than Q */
void row_multiply_add(poly *sum, const uint8_t rho[SEED_BYTES], unsigned row, const poly v[COLUMNS]);

/* ExpandA. It overwrites `drawn`. */
void expand_matrix(matrix *a, const uint8_t rho[SEED_BYTES], int32_t drawn[UNIFORM_MOST]);

/* Polynomial `index` of ExpandS, as the secret key has it. */
void sample_secret(uint8_t out[S_BYTES], const uint8_t seed[DIGEST_BYTES], unsigned index);

/* SampleInBall. The challenge of a rejected attempt is never published, so no address depends on it. */
void sample_challenge(poly *c, const uint8_t commitment[COMMITMENT_BYTES]);

/* mu, from the public key's digest. They may be the same buffer.
 *   bounds: ctxlen <= LONGEST_CONTEXT */
void digest_message(uint8_t mu[DIGEST_BYTES], const uint8_t key_digest[DIGEST_BYTES], const uint8_t *m,
                    size_t mlen, const uint8_t *ctx, size_t ctxlen);

#endif
