/* The kernels between polynomials and plain fields, in separate steps. */
#include "kernels.h"

#include "fields.h"
#include "message.h"
#include "sample.h"

void pack_u(uint8_t out[P_BYTES], const poly *a)
{
    fields_encode(out, a, LOG_P, FIXED_TOP);
}

void pack_v(uint8_t out[V_BYTES], poly *a, const uint8_t message[MESSAGE_BYTES])
{
    message_add(a, message);
    fields_encode(out, a, LOG_V, FIXED_TOP);
}

void pack_error_minus(uint8_t out[Q_BYTES], poly *a, const uint8_t stream[ERROR_STREAM_BYTES])
{
    sample_error_minus(a, stream);
    fields_encode(out, a, LOG_Q, LOG_Q);
}

void unpack_message(const uint8_t v[V_BYTES], poly pair[2], uint8_t message[MESSAGE_BYTES])
{
    fields_decode(&pair[1], v, LOG_V);
    message_recover(message, &pair[0], &pair[1]);
}
