/* The samplers, from a stream at any alignment. No branch or address depends on it, but as stated. */
#ifndef SMAUGT_SAMPLE_H
#define SMAUGT_SAMPLE_H

#include "poly.h"

#define SECRET_SPARES       52
#define SECRET_STREAM_BYTES (2 * (N + SECRET_SPARES) + N / 8) /* 16-bit candidates, then signs */
#define CBD_STREAM_BYTES    (N / 8 * CBD_BITS)

#define SAMPLE_OUT_OF_SPARES (-1)

/* A polynomial with exactly WEIGHT coefficients of +1 or -1. Returns 0, or SAMPLE_OUT_OF_SPARES with a chance
 * below 2^-300. Timing shows which candidates are discarded, which is independent of the result. Spares take
 * their places in the stream. */
int sample_secret(ternary *s, uint8_t stream[SECRET_STREAM_BYTES]);

/* a <- e - a, from fixed point to integers, for a Gaussian e of deviation 1.0625, at most 3 in size. */
void sample_error_minus(poly *a, const uint8_t stream[ERROR_STREAM_BYTES]);

/* A sparse centred binomial polynomial: +1 and -1 each have chance 1/4, 1/8 or 3/16 for 2, 3 or 4 bits. */
void sample_ephemeral(ternary *r, const uint8_t stream[CBD_STREAM_BYTES]);

#endif
