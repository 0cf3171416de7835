/* The kernels that join a transform to an encoding, as two steps. */
#include "kernels.h"

#include "fields.h"

void ntt_from_q_fields(poly *out, const uint8_t in[Q_BYTES])
{
    fields_decode(out, in, LOG_Q);
    ntt_forward(out);
}

void ntt_from_p_fields(poly *out, const uint8_t in[P_BYTES])
{
    fields_decode(out, in, LOG_P);
    ntt_forward(out);
}

void ntt_from_ternary(poly *out, const ternary *in)
{
    for (unsigned i = 0; i < N; i++) {
        uint32_t code = in->words[i / 16] >> 2 * (i % 16);
        out->at[i] = (int32_t)(code & 1) - (int32_t)(code & 2);
    }
    ntt_forward(out);
}

void ntt_to_p_fields(uint8_t out[P_BYTES], poly *sum)
{
    ntt_inverse(sum);
    fields_encode(out, sum, LOG_P, LOG_Q - LOG_P);
}
