/* The kernels that join a transform to an encoding, as two steps. */
#include "kernels.h"

#include "fields.h"

void transform_q_fields(poly *out, const uint8_t in[Q_BYTES])
{
    fields_decode(out, in, LOG_Q);
    transform_forward(out, LOG_Q);
}

void transform_p_fields(poly *out, const uint8_t in[P_BYTES])
{
    fields_decode(out, in, LOG_P);
    transform_forward(out, LOG_Q);
}

void transform_ternary(poly *out, const ternary *in)
{
    fields_decode(out, (const uint8_t *)in->words, TERNARY_BITS);
    transform_forward(out, TERNARY_BITS);
}
