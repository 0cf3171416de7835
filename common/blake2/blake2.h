/* BLAKE2s and BLAKE2b (RFC 7693) with no key, salt or personalisation, and a counter mode on top of them.
 *
 * Buffers may have any alignment, and the output may overlap the input. No branch or address depends on
 * the data, and no call leaves a copy of it on the stack. */
#ifndef BLAKE2_H
#define BLAKE2_H

#include <stddef.h>
#include <stdint.h>

#include "blake2/kernels.h"

#define BLAKE2S_DIGEST_BYTES  32
#define BLAKE2B_DIGEST_BYTES  64
#define BLAKE2_MAX_SEED_BYTES 32

/* Hash fewer than 2^32 bytes. out_length, from 1 to the digest size, is a parameter of the hash: a shorter
 * digest is not a prefix of a longer one. */
void blake2s_hash(uint8_t *out, size_t out_length, const uint8_t *in, size_t length);
void blake2b_hash(uint8_t *out, size_t out_length, const uint8_t *in, size_t length);

/* Write the first out_length bytes of block 0, block 1, ..., where block j is the full-length digest of
 * label and j, as 8 little-endian bytes each, and then the seed. This is the expansion of the BAT KEM.
 * out_length is a multiple of 32, and seed_length at most BLAKE2_MAX_SEED_BYTES. A block costs one
 * compression. */
void blake2s_expand(uint8_t *out, size_t out_length, const uint8_t *seed, size_t seed_length, uint32_t label);
void blake2b_expand(uint8_t *out, size_t out_length, const uint8_t *seed, size_t seed_length, uint32_t label);

#endif
