/* The byte formats of keys and ciphertexts. Byte strings may have any alignment.
 *
 * Every valid object has exactly one encoding. An unpacker returns 0, or a non-zero word if a value is out of
 * range; it always runs to the end. No branch, address or division depends on the data. */
#ifndef BAT_FORMATS_H
#define BAT_FORMATS_H

#include "kernels.h"

/* The public polynomial, as ring_inverse gives it. Its unpacker, and the ciphertext's pair, are in kernels.h.
 */
void h_pack(uint8_t out[H_BYTES], const ring_poly *h);

/* The other polynomials of a private key. The width is FG_BITS or BIG_FG_BITS. */
void small_pack(uint8_t *out, const int8_t in[N], unsigned width);
uint32_t small_unpack(small_poly *out, const uint8_t *in, unsigned width);
void w_pack(uint8_t out[N / 8 * W_BITS], const int32_t w[N]);

#endif
