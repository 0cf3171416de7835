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
    uint8_t lane, at; /* the next of each */
} entry_reader;

static void open_entry(entry_reader *reader, const uint8_t rho[SEED_BYTES], unsigned row, unsigned column)
{
    start_entry(&reader->state, rho, row, column);
    reader->lane = KECCAK_RATE_LANES;
    reader->at = sizeof reader->group;
}

static inline int32_t next_coefficient(entry_reader *reader)
{
    for (;;) {
        if (reader->at == sizeof reader->group) {
            if (reader->lane == KECCAK_RATE_LANES) {
                keccak_permute(&reader->state);
                reader->lane = 0;
            }
            keccak_read_lanes(&reader->state, reader->lane, reader->group, 3);
            reader->lane += 3;
            reader->at = 0;
        }
        const uint8_t *in = reader->group + reader->at;
        const int32_t candidate = load16(in) | (in[2] & 0x7F) << 16;
        reader->at += 3;
        if (candidate < Q)
            return candidate;
    }
}

/* In a quarter of the transform, x^QUARTER is a constant. That does the first two layers. */
static OWN_FRAME void transform_quarter(int32_t out[QUARTER], const packed_polys *v, unsigned index,
                                        unsigned quarter)
{
    const uint8_t *const bytes = v->bytes + index * (N / 8) * v->width;

    for (unsigned i = 0; i < QUARTER; i++) {
        int64_t sum = 0;
#pragma GCC unroll 1
        for (unsigned power = 0; power < 4; power++)
            sum += (int64_t)(v->offset - read_field(bytes, v->width, power * QUARTER, i)) *
                   quarter_factors[4 * quarter + power];
        out[i] = reduce(sum);
    }
    quarter_forward(out, quarter);
}

void pack_challenge(packed_challenge *restrict out, const poly *restrict c)
{
    uint32_t pending = 0;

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
        open_entry(&reader, rho, row, column);
        for (unsigned i = 0; i < N; i++) {
            if (i % QUARTER == 0)
                transform_quarter(part, v, column, i / QUARTER);
            sum->c[i] += reduce((int64_t)next_coefficient(&reader) * part[i % QUARTER]);
        }
    }
}

OWN_FRAME void column_multiply_add(narrow_poly sums[ROWS], const uint8_t rho[SEED_BYTES], unsigned column,
                                   const poly *v)
{
    entry_reader reader;

#pragma GCC unroll 1
    for (unsigned row = 0; row < ROWS; row++) {
        open_entry(&reader, rho, row, column);
        for (unsigned i = 0; i < N; i++) {
            const int32_t product = reduce((int64_t)next_coefficient(&reader) * v->c[i]);
            const int32_t sum = load_narrow(sums[row].c[i]) + product;
            store_narrow(sums[row].c[i], sum - held(Q) * ((sum + (1 << 22)) >> 23));
        }
    }
}
