/* TiMER's message, in the D2 code: bit n is sent twice, on coefficients n and n + N/2. */
#include "message.h"

#include "ct.h"
#include "unroll.h"

#define HALF_P (1u << (LOG_P - 1))

_Static_assert(16 * MESSAGE_BYTES == N, "two coefficients a bit");

void message_add(poly *a, const uint8_t message[MESSAGE_BYTES])
{
    for (unsigned n = 0; n < N / 2; n += 16) {
        uint32_t bits = load16(message + n / 8);
        UNROLL(16)
        for (unsigned i = 0; i < 16; i++) {
            int32_t mark = (int32_t)(ct_barrier(bits >> i & 1) * (MESSAGE_MARK << FRACTION_BITS));
            a->at[n + i] += mark;
            a->at[n + i + N / 2] += mark;
        }
    }
}

/* With x and y the two copies modulo p, a bit is 1 if |x - p/2| + |y - p/2| < p/2, and on a tie if both lie
 * below p/2. Those points are a diamond, which is a square in x + y and x - y:
 *     p/2 <= x + y < 3p/2  and  -p/2 < x - y < p/2.
 * A value is in a range when value - first and last - value both have a clear sign bit. */
void message_recover(uint8_t message[MESSAGE_BYTES], const poly *product, const poly *v)
{
    for (unsigned n = 0; n < N / 2; n += 16) {
        uint32_t zeros = 0;
        UNROLL(16)
        for (unsigned i = 0; i < 16; i++) {
            uint32_t x = noisy_coefficient(product, v, n + i) % (2 * HALF_P);
            uint32_t y = noisy_coefficient(product, v, n + i + N / 2) % (2 * HALF_P);
            uint32_t sum = x + y - HALF_P, difference = x - y + HALF_P - 1;
            uint32_t outside = sum | (2 * HALF_P - 1 - sum) | difference | (2 * HALF_P - 2 - difference);
            zeros |= ct_barrier(outside) >> 31 << i;
        }
        store16(message + n / 8, (uint16_t)~zeros);
    }
}
