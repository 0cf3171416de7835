/* How a message rides on a polynomial: message.c here for SMAUG-T, and schemes/timer/d2.c for TiMER.
 * No branch or address depends on the data. */
#ifndef SMAUGT_MESSAGE_H
#define SMAUGT_MESSAGE_H

#include "poly.h"

/* Add the message polynomial, whose coefficients are 0 or about q/2, in fixed point. in: |a[i]| < 2^30. */
void message_add(poly *a, const uint8_t message[MESSAGE_BYTES]);

/* Read the message from (product + v * 2^(LOG_P - LOG_V)) mod p. The product is in fixed point, and has
 * MESSAGE_OFFSET added. */
void message_recover(uint8_t message[MESSAGE_BYTES], const poly *product, const poly *v);

/* Coefficient n of that sum, before reduction. */
static inline uint32_t noisy_coefficient(const poly *product, const poly *v, unsigned n)
{
    return ((uint32_t)product->at[n] >> FRACTION_BITS) + ((uint32_t)v->at[n] << (LOG_P - LOG_V));
}

#endif
