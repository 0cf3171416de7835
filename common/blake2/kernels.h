/* The compression functions of BLAKE2, and its constants. Assembly reads the constants too. */
#ifndef BLAKE2_KERNELS_H
#define BLAKE2_KERNELS_H

#define BLAKE2S_BLOCK_BYTES 64
#define BLAKE2B_BLOCK_BYTES 128

/* The first parameter word, less the digest length: fanout 1 and depth 1 (RFC 7693, 2.5). */
#define BLAKE2_SEQUENTIAL 0x01010000

/* clang-format off */

/* The initial value of BLAKE2b (RFC 7693, 2.6), as X(high word, low word). BLAKE2s takes the high words. */
#define BLAKE2_IV(X) \
    X(0x6A09E667, 0xF3BCC908) X(0xBB67AE85, 0x84CAA73B) X(0x3C6EF372, 0xFE94F82B) X(0xA54FF53A, 0x5F1D36F1) \
    X(0x510E527F, 0xADE682D1) X(0x9B05688C, 0x2B3E6C1F) X(0x1F83D9AB, 0xFB41BD6B) X(0x5BE0CD19, 0x137E2179)

/* The message schedule (RFC 7693, 2.7), as X(one round). BLAKE2b goes on with the first two again. */
#define BLAKE2_SIGMA(X) \
    X( 0,  1,  2,  3,  4,  5,  6,  7,  8,  9, 10, 11, 12, 13, 14, 15) \
    X(14, 10,  4,  8,  9, 15, 13,  6,  1, 12,  0,  2, 11,  7,  5,  3) \
    X(11,  8, 12,  0,  5,  2, 15, 13, 10, 14,  3,  6,  7,  1,  9,  4) \
    X( 7,  9,  3,  1, 13, 12, 11, 14,  2,  6,  5, 10,  4,  0, 15,  8) \
    X( 9,  0,  5,  7,  2,  4, 10, 15, 14,  1, 11, 12,  6,  8,  3, 13) \
    X( 2, 12,  6, 10,  0, 11,  8,  3,  4, 13,  7,  5, 15, 14,  1,  9) \
    X(12,  5,  1, 15, 14, 13,  4, 10,  0,  7,  6,  3,  9,  2,  8, 11) \
    X(13, 11,  7, 14, 12,  1,  3,  9,  5,  0, 15,  4,  8,  6,  2, 10) \
    X( 6, 15, 14,  9, 11,  3,  0,  8, 12,  2, 13,  7,  1,  4, 10,  5) \
    X(10,  2,  8,  4,  7,  6,  1,  5, 15, 11,  9, 14,  3, 12, 13,  0)

/* clang-format on */

#ifndef __ASSEMBLER__
#include <stddef.h>
#include <stdint.h>

extern const uint32_t blake2s_iv[8];
extern const uint64_t blake2b_iv[8];

/* Mix one block, at any alignment, into the chaining value h.
 *   count: the bytes hashed so far, this block's included
 *   last:  0xFFFFFFFF for the final block, else 0 */
void blake2s_compress(uint32_t h[8], const uint8_t *block, uint32_t count, uint32_t last);
void blake2b_compress(uint64_t h[8], const uint8_t *block, uint32_t count, uint32_t last);

/* blake2s_expand of blake2.h without its copying: the way to draw long streams. It writes `blocks` >= 1 whole
 * blocks under each of `labels` >= 1 labels, which count up from `label`. The seed is zero-padded to eight
 * aligned words, and seed_length counts its bytes before padding. */
void blake2s_expand_blocks(uint8_t *out, size_t blocks, const uint32_t seed[8], size_t seed_length,
                           uint32_t label, size_t labels);
#endif

#endif
