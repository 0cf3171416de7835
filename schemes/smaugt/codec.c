#include "codec.h"

#include "fields.h"
#include "kernels.h"
#include "shuffled.h"

static inline void round_in_place(poly *a, unsigned width)
{
#pragma GCC unroll 8
    for (unsigned i = 0; i < N; i++)
        a->at[i] = (int32_t)field_round(a->at[i], width, LOG_Q - width);
}

static inline void misround(poly *a, int32_t added, unsigned cleared)
{
    for (unsigned i = 0; cleared > 0 && i < N; i++)
        a->at[i] = (a->at[i] + added) & -(1 << cleared);
}

static inline void encode(uint8_t *out, poly *a, unsigned width)
{
    if (!IS_SHUFFLED(width)) {
        fields_encode(out, a, width, LOG_Q - width);
        return;
    }
    round_in_place(a, width);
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

static inline void decode(poly *a, const uint8_t *in, unsigned width)
{
    if (!IS_SHUFFLED(width))
        fields_decode(a, in, width);
    else if (width == 3)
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

void encode_q(uint8_t out[Q_BYTES], poly *a)
{
    encode(out, a, LOG_Q);
}

void encode_p_sum(uint8_t out[P_BYTES], poly *sum)
{
    if (IS_SHUFFLED(LOG_P)) {
        ntt_inverse(sum);
        misround(sum, MISROUND_U);
        encode(out, sum, LOG_P);
    } else {
        ntt_to_p_fields(out, sum);
    }
}

void encode_v(uint8_t out[V_BYTES], poly *a)
{
    misround(a, MISROUND_V);
    encode(out, a, LOG_V);
}

void decode_q_factor(poly *out, const uint8_t in[Q_BYTES])
{
    if (IS_SHUFFLED(LOG_Q)) {
        decode(out, in, LOG_Q);
        ntt_forward(out);
    } else {
        ntt_from_q_fields(out, in);
    }
}

void decode_p_factor(poly *out, const uint8_t in[P_BYTES])
{
    if (IS_SHUFFLED(LOG_P)) {
        decode(out, in, LOG_P);
        ntt_forward(out);
    } else {
        ntt_from_p_fields(out, in);
    }
}

void decode_v(poly *out, const uint8_t in[V_BYTES])
{
    decode(out, in, LOG_V);
}

/* In two bits, 1 - s is s with its low bit flipped. */
void encode_secret(uint8_t out[TERNARY_BYTES], const ternary *s)
{
    for (unsigned i = 0; i < N / 16; i++)
        store32(out + 4 * i, SECRET_CODES_SIGNED ? s->words[i] : s->words[i] ^ LOW_OF_PAIRS);
}

/* The spare code, which no key generation writes, reads as in the authors' programs: -1 in v4, else -2. */
void decode_secret(ternary *s, const uint8_t in[TERNARY_BYTES])
{
    for (unsigned i = 0; i < N / 16; i++) {
        uint32_t codes = load32(in + 4 * i);
        s->words[i] = SECRET_CODES_SIGNED ? codes | (codes >> 1 & LOW_OF_PAIRS) : codes ^ LOW_OF_PAIRS;
    }
}
