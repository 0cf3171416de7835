/* The samplers of FIPS 204, section 7.3, and the message's digest. */
#ifndef MLDSA_SAMPLE_H
#define MLDSA_SAMPLE_H

#include "kernels.h"
#include "sha3/sha3.h"

#define LONGEST_CONTEXT 255
#define REFUSED         (-1)

/* A polynomial, or before it is written a sponge and its output. */
typedef union {
    poly p;
    struct {
        sponge hash;
        uint8_t bytes[sizeof(poly) - sizeof(sponge)];
    };
} poly_room;

/* Make a sponge ready to give SHAKE256 of these bytes. */
void start_shake256(sponge *s, const uint8_t *in, size_t length);

/* Pad rho, the column and the row to the first block of SHAKE128 for that entry of the matrix. */
void start_entry(keccak_state *state, const uint8_t rho[SEED_BYTES], unsigned row, unsigned column);

/* Polynomial `index` of ExpandS, as the secret key has it. */
void sample_secret(uint8_t out[S_BYTES], const uint8_t seed[DIGEST_BYTES], unsigned index);

/* SampleInBall. The challenge of a rejected attempt is never published, so no address depends on it. */
void sample_challenge(poly_room *c, const uint8_t commitment[COMMITMENT_BYTES]);

/* mu, from the public key's digest, in a sponge that is lent. They may be the same buffer.
 *   bounds: ctxlen <= LONGEST_CONTEXT */
void digest_message(sponge *s, uint8_t mu[DIGEST_BYTES], const uint8_t key_digest[DIGEST_BYTES],
                    const uint8_t *m, size_t mlen, const uint8_t *ctx, size_t ctxlen);

#endif
