/* The portable unpackers of private keys. Contracts: kernels.h. */
#include "decoder.h"

#include "formats/fields.h"

static uint32_t unpack_row(basis_row *row, bit_poly *parity, const uint8_t *in, unsigned width)
{
    field_reader first = {.in = in}, second = {.in = in + N / 8 * width};

    row->total = 0;
    for (unsigned i = 0; i < N; i++) {
        const int32_t value = read_field(&first, width), sum = value + read_field(&second, width);

        row->first.c[i] = (ring_coefficient)value;
        row->sums[i] = (int8_t)sum;
        row->total += sum;
        bits_append(parity, i, (uint32_t)value);
    }
    return first.bad | second.bad;
}

uint32_t unpack_fg(basis_row *row, bit_poly *f_parity, const uint8_t *sk)
{
    return unpack_row(row, f_parity, sk + SK_F, FG_BITS);
}

uint32_t unpack_big_fg(basis_row *row, bit_poly *big_f_parity, const uint8_t *sk)
{
    return unpack_row(row, big_f_parity, sk + SK_BIG_F, BIG_FG_BITS);
}

uint32_t unpack_w(wide_poly *w, low_poly *w_low, const uint8_t *sk)
{
    field_reader reader = {.in = sk + SK_W};

    for (unsigned i = 0; i < N; i++) {
        const int32_t value = read_field(&reader, W_BITS);

        w->c[WIDE_INDEX(i)] = value;
#if Q & 1
        bits_append(w_low, i, (uint32_t)value);
#else
        w_low->c[i] = (int8_t)value;
#endif
    }
    return reader.bad;
}
