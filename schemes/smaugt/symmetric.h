/* The hashes and streams of a set. scheme.mk chooses the folder, shake/ or aes_sha2/, whose hashes.h defines
 * these and whose hash_state.h has their state. All borrow work->hash and work->stream. */
#ifndef SMAUGT_SYMMETRIC_H
#define SMAUGT_SYMMETRIC_H

#include "workspace.h"

/* Replace the key pair's seed by sigma, and write rho. */
static inline void split_seed(workspace *work, uint8_t seed[SEED_BYTES], uint8_t rho[SEED_BYTES]);

/* Begin G(secret | H(public)), and read it. Its first half is coins and its second a shared secret. */
__attribute__((unused)) static void begin_g(workspace *work, const uint8_t *secret, size_t secret_length,
                                            const uint8_t *public_data, size_t public_length);
static inline void read_g(workspace *work, uint8_t *out, size_t length);

/* Fill work->encoded with entry (i, j) of A, or of its transpose. */
static inline void draw_matrix_entry(workspace *work, const uint8_t rho[SEED_BYTES], unsigned i, unsigned j,
                                     int transposed);

/* Fill work->stream for the sampler of polynomial i of s, e or r. */
static inline void draw_secret(workspace *work, const uint8_t sigma[SEED_BYTES], unsigned i,
                               unsigned attempt);
static inline void draw_error(workspace *work, const uint8_t sigma[SEED_BYTES], unsigned i);
static inline void draw_ephemeral(workspace *work, const uint8_t coins[SEED_BYTES], unsigned i);

#include "hashes.h"

#endif
