/* The AES kernels. Byte buffers may have any alignment. All but the last are bit-sliced and work on two
 * blocks at once, and no branch or address in them depends on a key or on data. */
#ifndef AES_KERNELS_H
#define AES_KERNELS_H

#include <stddef.h>
#include <stdint.h>

#define AES_BLOCK_BYTES 16
#define AES_PAIR_BYTES  32
#define AES256_ROUNDS   14

/* Round keys, in a form that is private to the back end. The owner wipes them. */
typedef struct {
    uint32_t slices[AES256_ROUNDS + 1][8];
} aes_key;

/* The AES-256 key schedule. */
void aes_expand_key(aes_key *expanded, const uint8_t key[32]);

/* Write the 2 * pairs blocks of AES-256 keystream that start at block number counter.
 *   bounds: counter is even, pairs >= 1 and counter + 2 * pairs <= 2^32 */
void aes_counter_pairs(const aes_key *key, uint8_t *out, uint32_t counter, size_t pairs);

/* The rest serves the other key lengths and modes of common/pqm4/aes.h. rounds is 10, 12 or 14. */

/* The S-box on each byte of a word. */
uint32_t aes_sub_word(uint32_t word);

/* Bring plain round keys into the private form. Word i of FIPS 197's schedule, first byte lowest, is given
 * in slices[i / 4][i % 4]. */
void aes_slice_key(aes_key *key, size_t rounds);

/* Encrypt two blocks; out may be in. */
void aes_encrypt_pair(const aes_key *key, uint8_t out[AES_PAIR_BYTES], const uint8_t in[AES_PAIR_BYTES],
                      size_t rounds);

/* ---- The table cipher of aes/public.h, FOR PUBLIC KEYS ONLY: addresses depend on key and output ---- */

/* The words w[i] of FIPS 197, section 5.2, with the first byte lowest. */
typedef struct {
    uint32_t words[60];
} aes_public_key;

/* Write the 16-byte blocks of keystream that start at block number counter.
 *   bounds: blocks >= 1 and counter + blocks <= 2^32 */
void aes_public_counter_blocks(const aes_public_key *key, uint8_t *out, uint32_t counter, size_t blocks);

#endif
