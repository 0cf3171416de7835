#include "codec.h"

#include "fields.h"
#include "kernels.h"
#include "message.h"
#include "sample.h"
#include "shuffled.h"
#include "unroll.h"

_Static_assert(IS_SHUFFLED(LOG_Q) == ERROR_PLANES_OF_64, "pack_error_minus reads planes of 8");

/* Half of the step of a field. Added before the low bits are dropped, it rounds to the nearest, halves
 * upwards. */
#define ROUNDING(width) (1 << (LOG_Q - (width)) >> 1)

static inline void keep_top_fields(poly *a, unsigned width, unsigned top)
{
#pragma GCC unroll 8
    for (unsigned i = 0; i < N; i++)
        a->at[i] = (int32_t)top_field(a->at[i], width, top);
}

/* The numbers hold their rounding, before and after. */
static inline void misround(poly *a, int32_t rounding, int32_t added, unsigned cleared)
{
    const int32_t one = 1 << FRACTION_BITS;
    for (unsigned i = 0; cleared > 0 && i < N; i++)
        a->at[i] = ((a->at[i] + (added - rounding) * one) & -(one << cleared)) + rounding * one;
}

static inline void encode_shuffled(uint8_t *out, poly *a, unsigned width, unsigned top)
{
    keep_top_fields(a, width, top);
    if (width == 3)
        shuffled_encode3(out, a);
    else if (width == 7)
        shuffled_encode7(out, a);
    else if (width == 9)
        shuffled_encode9(out, a);
    else if (width == 10)
        shuffled_encode10(out, a);
    else
        shuffled_encode11(out, a);
}

static inline void decode_shuffled(poly *a, const uint8_t *in, unsigned width)
{
    if (width == 3)
        shuffled_decode3(a, in);
    else if (width == 7)
        shuffled_decode7(a, in);
    else if (width == 9)
        shuffled_decode9(a, in);
    else if (width == 10)
        shuffled_decode10(a, in);
    else
        shuffled_decode11(a, in);
}

void encode_b(uint8_t out[Q_BYTES], poly *sum, const uint8_t stream[ERROR_STREAM_BYTES])
{
    transform_inverse(sum, 0);
    if (IS_SHUFFLED(LOG_Q)) {
        sample_error_minus(sum, stream);
        encode_shuffled(out, sum, LOG_Q, LOG_Q);
    } else {
        pack_error_minus(out, sum, stream);
    }
}

void encode_u(uint8_t out[P_BYTES], poly *sum)
{
    transform_inverse(sum, ROUNDING(LOG_P));
    misround(sum, ROUNDING(LOG_P), MISROUND_U);
    if (IS_SHUFFLED(LOG_P))
        encode_shuffled(out, sum, LOG_P, FIXED_TOP);
    else
        pack_u(out, sum);
}

/* The 90s sets add q/2, which their wrong rounding lets through. */
void encode_v(uint8_t out[V_BYTES], poly *sum, const uint8_t message[MESSAGE_BYTES])
{
    transform_inverse(sum, ROUNDING(LOG_V));
    misround(sum, ROUNDING(LOG_V), MISROUND_V);
    if (IS_SHUFFLED(LOG_V)) {
        message_add(sum, message);
        encode_shuffled(out, sum, LOG_V, FIXED_TOP);
    } else {
        pack_v(out, sum, message);
    }
}

void decode_q_factor(poly *out, const uint8_t in[Q_BYTES])
{
    if (IS_SHUFFLED(LOG_Q)) {
        decode_shuffled(out, in, LOG_Q);
        transform_forward(out, LOG_Q);
    } else {
        transform_q_fields(out, in);
    }
}

void decode_p_factor(poly *out, const uint8_t in[P_BYTES])
{
    if (IS_SHUFFLED(LOG_P)) {
        decode_shuffled(out, in, LOG_P);
        transform_forward(out, LOG_Q);
    } else {
        transform_p_fields(out, in);
    }
}

void decode_message(uint8_t message[MESSAGE_BYTES], poly pair[2], const uint8_t v[V_BYTES])
{
    transform_inverse(&pair[0], MESSAGE_OFFSET);
    if (IS_SHUFFLED(LOG_V)) {
        decode_shuffled(&pair[1], v, LOG_V);
        message_recover(message, &pair[0], &pair[1]);
    } else {
        unpack_message(v, pair, message);
    }
}

/* In two bits, 1 - s is s with its low bit flipped. */
void encode_secret(uint8_t out[TERNARY_BYTES], const ternary *s)
{
    UNROLL(16)
    for (unsigned i = 0; i < N / 16; i++)
        store32(out + 4 * i, SECRET_CODES_SIGNED ? s->words[i] : s->words[i] ^ LOW_OF_PAIRS);
}

/* The spare code, which no key generation writes, reads as in the authors' programs: -1 in v4, else -2. */
void decode_secret(ternary *s, const uint8_t in[TERNARY_BYTES])
{
    UNROLL(16)
    for (unsigned i = 0; i < N / 16; i++) {
        uint32_t codes = load32(in + 4 * i);
        s->words[i] = SECRET_CODES_SIGNED ? codes | (codes >> 1 & LOW_OF_PAIRS) : codes ^ LOW_OF_PAIRS;
    }
}
