/* Strings of little-endian fields of up to 12 bits: ByteEncode and ByteDecode, a field at a time. */
#ifndef MLKEM_FIELDS_H
#define MLKEM_FIELDS_H

#include <stdint.h>

/* Bits between the fields and the bytes. It starts as all zero. */
typedef struct {
    uint32_t bits;
    unsigned count;
} bit_queue;

static inline uint32_t field_read(bit_queue *queue, const uint8_t **in, unsigned width)
{
    for (; queue->count < width; queue->count += 8)
        queue->bits |= (uint32_t) * (*in)++ << queue->count;
    const uint32_t field = queue->bits & ((1u << width) - 1);
    queue->bits >>= width;
    queue->count -= width;
    return field;
}

/* Write the low bits of value. */
static inline void field_write(bit_queue *queue, uint8_t **out, unsigned width, uint32_t value)
{
    queue->bits |= (value & ((1u << width) - 1)) << queue->count;
    for (queue->count += width; queue->count >= 8; queue->count -= 8) {
        *(*out)++ = (uint8_t)queue->bits;
        queue->bits >>= 8;
    }
}

#endif
