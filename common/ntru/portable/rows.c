#include "ntru/residues.h"

void ntru_widen(int32_t *out, const int8_t *in, size_t n, unsigned shift)
{
    NTRU_UNROLL
    for (size_t i = 0; i < n; i++)
        out[i] = ntru_shift_left(in[i], shift);
}

void ntru_times_row(int32_t *x, const int32_t *y, size_t n)
{
    for (size_t i = 0; i < n; i++)
        x[i] = ntru_times(x[i], y[i]);
}

void ntru_times_neighbours(int32_t *out, const int32_t *in, size_t n)
{
    for (size_t i = 0; i < n; i++)
        out[i] = ntru_times(in[2 * i], in[2 * i + 1]);
}

uint32_t ntru_divide_row(int32_t *x, const uint32_t *denominators, size_t n, unsigned shift)
{
    uint32_t fault = 0;
    for (size_t i = 0; i < n; i++) {
        const ntru_fraction fraction = {x[i], x[n + i], (uint64_t)denominators[i] * (1u << shift)};
        ntru_complex quotient;
        fault |= ntru_divide(&quotient, &fraction);
        x[i] = quotient.re;
        x[n + i] = quotient.im;
    }
    return fault;
}
