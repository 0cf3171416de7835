#include "streamed/matrix.h"

#include "fields.h"
#include "frames.h"
#include "sample.h"
#include "streamed/tables.h"

#define QUARTER (N / 4)

/* value / R, within Q / 2 + |value| / R. */
static inline int32_t reduce(int64_t value)
{
    return (int32_t)((value + (int64_t)(int32_t)((uint32_t)value * -Q_INVERSE) * held(Q)) >> 32);
}

typedef struct {
    keccak_state state;
    uint8_t group[3 * UNIFORM_GROUP];
    size_t lane; /* the next */
} entry_reader;

/* Returns the place in the group, which the caller keeps in a register. */
static const uint8_t *open_entry(entry_reader *reader, const uint8_t rho[SEED_BYTES], unsigned row,
                                 unsigned column)
{
    start_entry(&reader->state, rho, row, column);
    reader->lane = KECCAK_RATE_LANES;
    return reader->group + sizeof reader->group;
}

static inline int32_t next_coefficient(entry_reader *reader, const uint8_t **at)
{
    for (;;) {
        if (__builtin_expect(*at == reader->group + sizeof reader->group, 0)) {
            if (reader->lane == KECCAK_RATE_LANES) {
                keccak_permute(&reader->state);
                reader->lane = 0;
            }
            keccak_read_lanes(&reader->state, reader->lane, reader->group, 3);
            reader->lane += 3;
            *at = reader->group;
        }
        const int32_t candidate = read_candidate(*at);
        *at += 3;
        if (candidate < Q)
            return candidate;
    }
}

/* In a quarter of the transform, x^QUARTER is a constant. That does the first two layers. The four fields
 * that meet are a whole number of bytes apart, so they share their shift. */
static OWN_FRAME void transform_quarter(int32_t out[QUARTER], const packed_polys *v, unsigned index,
                                        unsigned quarter)
{
    const uint32_t width = v->width, stride = QUARTER / 8 * width, mask = (1u << width) - 1;
    const uint8_t *const bytes = v->bytes + index * 4 * stride;
    const int32_t *const factors = quarter_factors + 4 * quarter, offset = v->offset;

#pragma GCC unroll 1
    for (uint32_t bit = 0; bit < QUARTER * width; bit += width) {
        int64_t sum = 0;
        for (unsigned power = 0; power < 4; power++) {
            const uint32_t field = load32(bytes + bit / 8 + power * stride) >> bit % 8 & mask;
            sum += (int64_t)(offset - (int32_t)field) * factors[power];
        }
        *out++ = reduce(sum);
    }
    quarter_forward(out - QUARTER, quarter);
}

void pack_challenge(packed_challenge *restrict out, const poly *restrict c)
{
    uint32_t pending = 0;

    memset(out->bytes + N / 4, 0, READ_AHEAD);
    EACH_FIELD (2)
        write_field(out->bytes, 2, first, i, &pending, 1 - c->c[first + i]);
}

OWN_FRAME void multiply_by_challenge(poly *p, const packed_challenge *c)
{
    int32_t part[QUARTER], *at = p->c;

#pragma GCC unroll 1
    for (unsigned quarter = 0; quarter < 4; quarter++) {
        transform_quarter(part, &(packed_polys){c->bytes, 2, 1}, 0, quarter);
        for (unsigned i = 0; i < QUARTER; i++, at++)
            *at = reduce((int64_t)*at * part[i]);
    }
}

OWN_FRAME void row_multiply_add(poly *sum, const uint8_t rho[SEED_BYTES], unsigned row, const packed_polys *v)
{
    entry_reader reader;
    int32_t part[QUARTER];

#pragma GCC unroll 1
    for (unsigned column = 0; column < COLUMNS; column++) {
        const uint8_t *at = open_entry(&reader, rho, row, column);
        int32_t *out = sum->c;
#pragma GCC unroll 1
        for (unsigned quarter = 0; quarter < 4; quarter++) {
            transform_quarter(part, v, column, quarter);
            for (unsigned i = 0; i < QUARTER; i++)
                *out++ += reduce((int64_t)next_coefficient(&reader, &at) * part[i]);
        }
    }
}

OWN_FRAME void column_multiply_add(narrow_poly sums[ROWS], const uint8_t rho[SEED_BYTES], unsigned column,
                                   const poly *v)
{
    entry_reader reader;

#pragma GCC unroll 1
    for (unsigned row = 0; row < ROWS; row++) {
        const uint8_t *at = open_entry(&reader, rho, row, column);
        for (unsigned i = 0; i < N; i++) {
            const int32_t product = reduce((int64_t)next_coefficient(&reader, &at) * v->c[i]);
            store_narrow(sums[row].c[i], nearest_to(load_narrow(sums[row].c[i]) + product, 0));
        }
    }
}
