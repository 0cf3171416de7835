/* The parts of keys and ciphertexts, in the encodings of the set's revision. Bytes may have any alignment.
 * No branch or address depends on the data. */
#ifndef SMAUGT_CODEC_H
#define SMAUGT_CODEC_H

#include "poly.h"

/* Encode any integers, modulo q and rounded to LOG_Q or LOG_V bits. The polynomial is lost. */
void encode_q(uint8_t out[Q_BYTES], poly *a);
void encode_v(uint8_t out[V_BYTES], poly *a);

/* The same to LOG_P bits, from a sum of products that is still a transform (kernels.h). */
void encode_p_sum(uint8_t out[P_BYTES], poly *sum);

/* Decode to unsigned values. The first two are factors, so they come as their transform (kernels.h). */
void decode_q_factor(poly *out, const uint8_t in[Q_BYTES]);
void decode_p_factor(poly *out, const uint8_t in[P_BYTES]);
void decode_v(poly *out, const uint8_t in[V_BYTES]);

void encode_secret(uint8_t out[TERNARY_BYTES], const ternary *s);
void decode_secret(ternary *s, const uint8_t in[TERNARY_BYTES]);

#endif
