/* The parts of keys and ciphertexts, in the encodings of the set's revision. Bytes may have any alignment.
 * No branch or address depends on the data. */
#ifndef SMAUGT_CODEC_H
#define SMAUGT_CODEC_H

#include "poly.h"

/* Invert a sum of products (kernels.h), which is lost, and encode: the stream's error minus the sum; the sum,
 * rounded; and the sum plus the message, rounded. */
void encode_b(uint8_t out[Q_BYTES], poly *sum, const uint8_t stream[ERROR_STREAM_BYTES]);
void encode_u(uint8_t out[P_BYTES], poly *sum);
void encode_v(uint8_t out[V_BYTES], poly *sum, const uint8_t message[MESSAGE_BYTES]);

/* Decode a factor, to its transform. */
void decode_q_factor(poly *out, const uint8_t in[Q_BYTES]);
void decode_p_factor(poly *out, const uint8_t in[P_BYTES]);

/* The message in v plus the sum of products in pair[0]. The pair is lost. */
void decode_message(uint8_t message[MESSAGE_BYTES], poly pair[2], const uint8_t v[V_BYTES]);

void encode_secret(uint8_t out[TERNARY_BYTES], const ternary *s);
void decode_secret(ternary *s, const uint8_t in[TERNARY_BYTES]);

#endif
