/* The SHA-2 kernels. No branch or address depends on the state or the data; in may have any alignment. */
#ifndef SHA2_KERNELS_H
#define SHA2_KERNELS_H

#include <stddef.h>
#include <stdint.h>

#define SHA2_256_BLOCK 64
#define SHA2_512_BLOCK 128

extern const uint32_t sha2_256_initial[8], sha2_256_constants[64];
extern const uint64_t sha2_384_initial[8], sha2_512_initial[8], sha2_512_constants[80];

/* Compress count >= 1 blocks into state. */
void sha2_256_compress(uint32_t state[8], const uint8_t *in, size_t count);
void sha2_512_compress(uint64_t state[8], const uint8_t *in, size_t count);

/* Write count >= 1 digests of 32 bytes: SHA-256 of seed, then each time SHA-256 of the digest before.
 * out may overlap seed. */
void sha2_256_chain(uint8_t *out, size_t count, const uint8_t seed[32]);

#endif
