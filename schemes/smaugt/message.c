/* SMAUG-T's message: bit n is the top bit of coefficient n. */
#include "message.h"

#include "ct.h"
#include "unroll.h"

_Static_assert(8 * MESSAGE_BYTES == N, "one coefficient a bit");

void message_add(poly *a, const uint8_t message[MESSAGE_BYTES])
{
    for (unsigned n = 0; n < N; n += 32) {
        uint32_t bits = load32(message + n / 8);
        UNROLL(32)
        for (unsigned i = 0; i < 32; i++)
            a->at[n + i] += (int32_t)(ct_barrier(bits >> i & 1) << (FIXED_TOP - 1));
    }
}

/* A bit is 1 from p/4 up to 3p/4, so with the offset it is the top bit. */
void message_recover(uint8_t message[MESSAGE_BYTES], const poly *product, const poly *v)
{
    for (unsigned n = 0; n < N; n += 32) {
        uint32_t bits = 0;
        UNROLL(32)
        for (unsigned i = 0; i < 32; i++)
            bits |= (noisy_coefficient(product, v, n + i) >> (LOG_P - 1) & 1) << i;
        store32(message + n / 8, bits);
    }
}
