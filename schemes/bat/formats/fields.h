/* The fields of a private key: two's complement values of up to 24 bits, from the top bit of a byte down. */
#ifndef BAT_FIELDS_H
#define BAT_FIELDS_H

#include <stdint.h>

typedef struct {
    const uint8_t *in;
    uint32_t pending;
    unsigned pending_bits;
    uint32_t bad; /* 1 once a field has held its most negative value */
} field_reader;

static inline int32_t read_field(field_reader *reader, unsigned width)
{
    const uint32_t sign = 1u << (width - 1);

    for (; reader->pending_bits < width; reader->pending_bits += 8)
        reader->pending = reader->pending << 8 | *reader->in++;
    reader->pending_bits -= width;

    const uint32_t raised = (reader->pending >> reader->pending_bits & (2 * sign - 1)) ^ sign;
    reader->bad |= (raised - 1) >> 31;
    return (int32_t)raised - (int32_t)sign;
}

#endif
