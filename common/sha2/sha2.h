/* SHA-256 and SHA-512 (FIPS 180-4).
 *
 * Buffers may have any alignment and lengths may be zero. No branch or address depends on the data.
 * Whole blocks are read in place. */
#ifndef SHA2_H
#define SHA2_H

#include "sha2/kernels.h"

/* Use: init, any number of updates, final. Final wipes the context. */
typedef struct {
    uint32_t state[8];
    uint64_t length;
    uint8_t block[SHA2_256_BLOCK];
} sha2_256_context;

void sha2_256_init(sha2_256_context *c);
void sha2_256_update(sha2_256_context *c, const uint8_t *in, size_t length);
void sha2_256_final(sha2_256_context *c, uint8_t out[32]);

typedef struct {
    uint64_t state[8];
    uint64_t length;
    uint8_t block[SHA2_512_BLOCK];
} sha2_512_context;

void sha2_512_init(sha2_512_context *c);
void sha2_512_update(sha2_512_context *c, const uint8_t *in, size_t length);
void sha2_512_final(sha2_512_context *c, uint8_t out[64]);

/* One call for a whole message; out may overlap in. For 32-byte messages see sha2_256_chain. */
void sha2_256(uint8_t out[32], const uint8_t *in, size_t length);
void sha2_512(uint8_t out[64], const uint8_t *in, size_t length);

#endif
