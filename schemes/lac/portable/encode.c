/* Between code bits and c2, in portable C. Contracts: kernels.h. */
#include "kernels.h"

#include "ct.h"
#include "modq.h"

#define HALF (Q / 2)

static uint32_t bit_at(const uint8_t *bits, size_t i)
{
    return ct_barrier((uint32_t)bits[i / 8] >> i % 8 & 1);
}

void encode_c2(poly *c, const uint8_t *code, size_t code_bytes, const uint8_t *noise)
{
    const size_t bits = 8 * code_bytes, count = COPIES * bits;
    for (size_t copy = 0, at = 0; copy < COPIES; copy++) {
        for (size_t i = 0; i < bits; i++, at++) {
            const uint32_t terms = HALF * bit_at(code, i) + bit_at(noise, at) + Q - bit_at(noise, count + at);
            c->bytes[at] = (uint8_t)((mod_q(c->bytes[at] + terms) + 8u) >> 4);
        }
    }
    for (size_t i = 0; i < count / 2; i++) {
        c->bytes[i] = (uint8_t)(c->bytes[2 * i] ^ c->bytes[2 * i + 1] << 4);
    }
}

static uint32_t received(const uint8_t *c2, const poly *mask, size_t i)
{
    return mod_q(16 * ((uint32_t)c2[i / 2] >> 4 * (i % 2) & 15) + Q - mask->bytes[i]);
}

static uint32_t distance_to_half(uint32_t y)
{
    const uint32_t difference = y - HALF, negative = ct_barrier(0u - (difference >> 31));
    return (difference ^ negative) - negative;
}

void decode_c2(uint8_t *code, size_t code_bytes, const uint8_t *c2, const poly *mask)
{
    for (size_t i = 0; i < code_bytes; i++) {
        uint32_t byte = 0;
        for (size_t bit = 0; bit < 8; bit++) {
            const uint32_t y = received(c2, mask, 8 * i + bit);
            uint32_t measure = (y - Q / 4) & 0xFF;
            if (COPIES == 2) {
                const uint32_t copy = received(c2, mask, 8 * (code_bytes + i) + bit);
                measure = distance_to_half(y) + distance_to_half(copy);
            }
            byte |= (ct_barrier(measure) - (HALF + 1)) >> 31 << bit; /* measure <= HALF */
        }
        code[i] = (uint8_t)byte;
    }
}
