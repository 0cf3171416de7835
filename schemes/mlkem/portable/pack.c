/* The portable encodings. They multiply by a reciprocal, as a division's time would depend on the secret, and
 * take the message's bits through a barrier, or a compiler could branch on them. */
#include "kernels.h"

#include "ct.h"
#include "portable/fields.h"

#define FRACTION_BITS 27
#define RECIPROCAL    ((uint32_t)((((uint64_t)1 << (FRACTION_BITS + 16)) + Q / 2) / Q))
#define LIFT          (10 * Q) /* makes any int16_t positive */

/* (x + LIFT) / Q with FRACTION_BITS after the point, off by less than 2 in the last. */
static uint32_t over_q(int32_t x)
{
    return (uint32_t)((uint64_t)(uint32_t)(x + LIFT) * RECIPROCAL >> 16);
}

/* Compress, in the low bits. A value is never within 2^FRACTION_BITS / (Q * 2^12) > 9 of a tie. */
static uint32_t compress(int32_t x, unsigned width)
{
    return (over_q(x) + (1u << (FRACTION_BITS - 1 - width))) >> (FRACTION_BITS - width);
}

static int32_t decompress(uint32_t field, unsigned width)
{
    return (int32_t)((field * Q + (1u << (width - 1))) >> width);
}

void poly_pack(uint8_t out[PACKED_BYTES], const poly *p)
{
    bit_queue queue = {0};
    for (unsigned i = 0; i < N; i++) {
        const uint32_t quotient = (over_q(p->c[i]) + 2) >> FRACTION_BITS;
        field_write(&queue, &out, PACKED_BITS, (uint32_t)(p->c[i] + LIFT) - quotient * Q);
    }
}

uint32_t packed_out_of_range(const uint8_t in[RANK * PACKED_BYTES])
{
    bit_queue queue = {0};
    uint32_t borrows = 0;
    for (unsigned i = 0; i < RANK * N; i++)
        borrows |= Q - 1 - field_read(&queue, &in, PACKED_BITS);
    return borrows >> 31;
}

static inline void compress_all(uint8_t *out, const poly *p, unsigned width)
{
    bit_queue queue = {0};
    for (unsigned i = 0; i < N; i++)
        field_write(&queue, &out, width, compress(p->c[i], width));
}

void poly_compress_u(uint8_t out[U_BYTES], const poly *p)
{
    compress_all(out, p, U_BITS);
}

void poly_compress_v(uint8_t out[V_BYTES], const poly *p)
{
    compress_all(out, p, V_BITS);
}

void poly_decompress_u(poly *p, const uint8_t in[U_BYTES])
{
    bit_queue queue = {0};
    for (unsigned i = 0; i < N; i++)
        p->c[i] = (int16_t)decompress(field_read(&queue, &in, U_BITS), U_BITS);
}

void poly_add_message(poly *p, const uint8_t message[SEED_BYTES])
{
    bit_queue queue = {0};
    for (unsigned i = 0; i < N; i++)
        p->c[i] = (int16_t)(p->c[i] + decompress(ct_barrier(field_read(&queue, &message, 1)), 1));
}

void poly_read_message(uint8_t message[SEED_BYTES], const poly *p, const uint8_t v[V_BYTES])
{
    bit_queue from = {0}, to = {0};
    for (unsigned i = 0; i < N; i++)
        field_write(&to, &message, 1,
                    compress(decompress(field_read(&from, &v, V_BITS), V_BITS) - p->c[i], 1));
}
