#include "ntru/spectrum.h"

void ntru_spectrum(const ntru_profile *profile, int32_t *out, const int8_t *f)
{
    const unsigned logn = profile->logn;
    ntru_widen(out, f, (size_t)1 << logn, profile->scale + NTRU_FFT_SHIFT(logn));
    ntru_fft(out, logn);
}

void ntru_power_spectrum(const ntru_profile *profile, uint32_t *out, const int8_t *f, const int8_t *g,
                         uint32_t weight, int32_t *row)
{
    const size_t half = (size_t)1 << (profile->logn - 1);
    ntru_spectrum(profile, row, f);
    NTRU_UNROLL
    for (size_t i = 0; i < half; i++)
        out[i] = weight * (uint32_t)(ntru_power(row[i], row[half + i]) >> 33);
    ntru_spectrum(profile, row, g);
    NTRU_UNROLL
    for (size_t i = 0; i < half; i++)
        out[i] += (uint32_t)(ntru_power(row[i], row[half + i]) >> 33);
}

/* A typical power is above 2^22 units. One of 2^12 or less overflows the quotient, and fails every bound. */
#define LEAST_POWER_BITS 12

int ntru_test_reciprocal(const ntru_profile *profile, const int8_t *f, const int8_t *g, uint32_t weight,
                         uint32_t bound, int32_t *scratch)
{
    const size_t half = (size_t)1 << (profile->logn - 1);
    uint32_t *power = (uint32_t *)scratch;
    ntru_power_spectrum(profile, power, f, g, weight, scratch + half);

    uint64_t sum = 0;
    uint32_t fault = 0;
    for (size_t i = 0; i < half; i += 2) {
        /* 1/a + 1/b = (a + b) / ab takes one division. */
        const uint64_t a = power[i], b = power[i + 1];
        const ntru_fraction both = {.re = (int64_t)((a + b) << LEAST_POWER_BITS), .denominator = a * b};
        ntru_complex quotient;
        fault |= ntru_divide(&quotient, &both);
        sum += (uint32_t)quotient.re;
    }
    const unsigned mean_bits =
        NTRU_QUOTIENT_BITS + LEAST_POWER_BITS - NTRU_POWER_BITS(profile) + profile->logn - 1;
    fault |= ntru_above(sum, (uint64_t)bound * (1u << (mean_bits - 32)));
    return ntru_give_up(fault) ? NTRU_ERR_REJECTED : NTRU_OK;
}
