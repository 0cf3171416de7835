/* From the fraction F/f to the reduced F and G.
 *
 * With * for the adjoint and D = f f* + g g*, every solution has
 *
 *     F = f v - q g* / D,        G = g v + q f* / D,
 *
 * where v = (F f* + G g*) / D is its reduction quotient. So v = F/f + q g* / (f D), and the reduced solution
 * is the one whose v has lost its integer part. All of it is computed on spectra, then checked exactly. */
#include "ntru/residues.h"
#include "ntru/spectrum.h"
#include "ntru/stages.h"

/* Fraction bits in the spectrum of v, whose values are about 0.3 * sqrt(n). */
#define V_BITS 24

/* Fraction bits of F and G: those of the high word of a product with v. */
#define RESULT_BITS(profile) ((profile)->scale + V_BITS - 32u)

/* The spectrum of f is scaled to about 2^28 units. Below 2^16, too few bits are left to divide by. */
#define LEAST_POWER ((uint64_t)1 << 32)

/* How far F and G may be from integers, in units of RESULT_BITS. They are off by f and g times the error
 * in v, so this holds that error below 2^-10 even where both spectra are small. */
#define TOLERANCE 128

/* q, as `dual` wants it. */
static int32_t scaled_q(const ntru_profile *profile)
{
    return profile->q << (profile->scale + RESULT_BITS(profile) - NTRU_QUOTIENT_BITS - 2);
}

/* q * conj(x) / (|x|^2 + |y|^2), with RESULT_BITS; `power` is a quarter of the denominator. */
static uint32_t dual(int32_t q, ntru_complex *out, int32_t re, int32_t im, uint64_t power)
{
    const ntru_fraction fraction = {(int64_t)q * re, (int64_t)-q * im, power};
    return ntru_divide(out, &fraction);
}

/* Replace F/f in row 0 with the spectrum of v. Rows 1 and 2 have the spectra of f and g; row 4 receives
 * that of q g* / D. Returns non-zero if a division is out of range. */
NTRU_OWN_FRAME static uint32_t find_quotient(const ntru_profile *profile, int32_t *scratch)
{
    const unsigned logn = profile->logn;
    const size_t n = (size_t)1 << logn, half = n / 2;
    const int32_t *f = scratch + n, *g = scratch + 2 * n;
    int32_t *v = scratch, *offset = scratch + 3 * n, *dual_g = scratch + 4 * n;

    /* The values of q g* / (f D) must stay below 2n, which bounds what their errors add to a coefficient. */
    const unsigned offset_bits = NTRU_QUOTIENT_BITS - 1 - logn;
    const unsigned drop = RESULT_BITS(profile) - profile->scale + NTRU_QUOTIENT_BITS + 1 - offset_bits;
    const int32_t q = scaled_q(profile);
    uint32_t fault = 0;
    for (size_t i = 0; i < half; i++) {
        const int32_t re = f[i], im = f[half + i];
        const uint64_t power = ntru_power(re, im);
        ntru_complex a, b;
        fault |= ntru_above(LEAST_POWER, power >> 1);
        fault |= dual(q, &a, g[i], g[half + i], (power >> 2) + (ntru_power(g[i], g[half + i]) >> 2));
        const ntru_fraction a_over_f = {
            (int64_t)(ntru_wide(a.re, re) + ntru_wide(a.im, im)) >> drop,
            (int64_t)(ntru_wide(a.im, re) - ntru_wide(a.re, im)) >> drop,
            power >> 1,
        };
        fault |= ntru_divide(&b, &a_over_f);
        dual_g[i] = a.re;
        dual_g[half + i] = a.im;
        offset[i] = b.re;
        offset[half + i] = b.im;
    }
    ntru_inverse_fft(offset, logn);

    /* With 32 fraction bits, the integer part drops out of the sum and leaves -1/2 <= v < 1/2. */
    NTRU_UNROLL
    for (size_t i = 0; i < n; i++)
        v[i] = ntru_add(v[i], ntru_shift_left(offset[i], 32 - offset_bits)) >>
               (32 - V_BITS - NTRU_FFT_SHIFT(logn));
    ntru_fft(v, logn);
    return fault;
}

/* Put the spectra of G and F in rows 3 and 4. */
NTRU_OWN_FRAME static uint32_t find_solution(const ntru_profile *profile, int32_t *scratch)
{
    const size_t n = (size_t)1 << profile->logn, half = n / 2;
    const int32_t *v = scratch, *f = scratch + n, *g = scratch + 2 * n;
    int32_t *G = scratch + 3 * n, *F = scratch + 4 * n;
    const int32_t q = scaled_q(profile);
    uint32_t fault = 0;
    for (size_t i = 0, j = half; i < half; i++, j++) {
        ntru_complex dual_f;
        fault |= dual(q, &dual_f, f[i], f[j], (ntru_power(f[i], f[j]) >> 2) + (ntru_power(g[i], g[j]) >> 2));
        const int32_t v_re = v[i], v_im = v[j], f_re = f[i], f_im = f[j], g_re = g[i], g_im = g[j];
        F[i] = ntru_sub((int32_t)((ntru_wide(f_re, v_re) - ntru_wide(f_im, v_im)) >> 32), F[i]);
        F[j] = ntru_sub((int32_t)((ntru_wide(f_re, v_im) + ntru_wide(f_im, v_re)) >> 32), F[j]);
        G[i] = ntru_add((int32_t)((ntru_wide(g_re, v_re) - ntru_wide(g_im, v_im)) >> 32), dual_f.re);
        G[j] = ntru_add((int32_t)((ntru_wide(g_re, v_im) + ntru_wide(g_im, v_re)) >> 32), dual_f.im);
    }
    return fault;
}

enum { TOO_LARGE = 1, NOT_INTEGER = 2 };

/* Round the polynomial with this spectrum, which is lost. Returns the faults found. */
NTRU_OWN_FRAME static uint32_t round_spectrum(const ntru_profile *profile, int8_t *out, int32_t *spectrum)
{
    const unsigned bits = RESULT_BITS(profile);
    const size_t n = (size_t)1 << profile->logn;
    const int32_t limit = profile->limit;
    uint32_t too_large = 0, not_integer = 0;
    ntru_inverse_fft(spectrum, profile->logn);
    NTRU_UNROLL
    for (size_t i = 0; i < n; i++) {
        const int32_t value = ntru_round(spectrum[i], bits);
        too_large |= ntru_beyond(value, limit);
        not_integer |= ntru_beyond(ntru_low_bits((uint32_t)spectrum[i], bits), TOLERANCE);
        out[i] = (int8_t)value;
    }
    return too_large * TOO_LARGE | not_integer * NOT_INTEGER;
}

/* Non-zero unless f*G - g*F = q modulo NTRU_P. With 8-bit coefficients the left side is below 2^25, so the
 * equation then holds over the integers. */
NTRU_OWN_FRAME static uint32_t misses_equation(const ntru_profile *profile, const int8_t *f, const int8_t *g,
                                               int32_t *scratch)
{
    const unsigned logn = profile->logn;
    const size_t n = (size_t)1 << logn;
    int32_t *rows = scratch + n;
    ntru_transform(rows, f, logn);
    ntru_transform(rows + n, NTRU_G(scratch, n), logn);
    ntru_transform(rows + 2 * n, g, logn);
    ntru_transform(rows + 3 * n, NTRU_F(scratch, n), logn);

    const int32_t q = ntru_times(profile->q, 1);
    uint32_t difference = 0;
    NTRU_UNROLL
    for (size_t i = 0; i < n; i++) {
        const uint64_t left = ntru_wide(rows[i], rows[n + i]) + ntru_wide(-rows[2 * n + i], rows[3 * n + i]);
        difference |= (uint32_t)ntru_reduce(ntru_reduce_wide(left) - q);
    }
    return difference;
}

int ntru_top(const ntru_profile *profile, const int8_t *f, const int8_t *g, int32_t *scratch)
{
    const size_t n = (size_t)1 << profile->logn;
    ntru_spectrum(profile, scratch + n, f);
    ntru_spectrum(profile, scratch + 2 * n, g);
    uint32_t imprecise = find_quotient(profile, scratch);
    imprecise |= find_solution(profile, scratch);
    uint32_t faults = round_spectrum(profile, NTRU_F(scratch, n), scratch + 4 * n);
    faults |= round_spectrum(profile, NTRU_G(scratch, n), scratch + 3 * n);

    if (ntru_give_up(imprecise | (faults & NOT_INTEGER)))
        return NTRU_ERR_REDUCTION;
    if (ntru_give_up(faults & TOO_LARGE))
        return NTRU_ERR_LIMIT;
    return ntru_give_up(misses_equation(profile, f, g, scratch)) ? NTRU_ERR_REDUCTION : NTRU_OK;
}
