/* With * for the adjoint, w rounds q' N / D, where N = gamma^2 F f* + G g* and D = gamma^2 f f* + g g*.
 * One pass in 32-bit fixed point is good to about 2^-5. A second divides the exact residue q' N - D w by D,
 * and leaves an error near 2^-18. */
#include "ntru/bat.h"
#include "ntru/residues.h"
#include "ntru/spectrum.h"

#define Q_PRIME 64513
#define W_LIMIT 65535

#define Q_PRIME_TIMES_2_32 ((int32_t)(((uint64_t)Q_PRIME << 32) % NTRU_P))

/* Fraction bits of a quotient by D, whose spectrum must stay below 2^8; a typical value is 0.3 * sqrt(n). */
#define RATIO_BITS (NTRU_QUOTIENT_BITS - 8)

/* A numerator may have a norm of 2 B sqrt(n), five times the typical one. Its values are then at most
 * sqrt(2) B n, and `bits` is chosen so that they fit. */
#define BAT_SET(name, q, n, gamma_squared, b, d, bits)                                                       \
    _Static_assert((3ull * b * n / 2 << bits) < 1ull << 31, "the spectrum of a numerator could overflow");   \
    const ntru_bat_set ntru_##name = {                                                                       \
        .profile = &ntru_profile_##name,                                                                     \
        .basis_bound = d,                                                                                    \
        .reciprocal_bound = ((uint64_t)d << 20) / (1ull * q * q * Q_PRIME * Q_PRIME * gamma_squared >> 12),  \
        .norm_bound = b,                                                                                     \
        .gamma2 = gamma_squared,                                                                             \
        .numerator_bits = bits,                                                                              \
    }

BAT_SET(bat_128_256, 128, 256, 1, 181, 756381852074, 14);
BAT_SET(bat_257_512, 257, 512, 1, 363, 1524693345421, 12);
BAT_SET(bat_769_1024, 769, 1024, 5, 2671, 11296783533487, 9);

/* Up to the rounding of w, the squared norm under test is (q q' gamma)^2 times the mean of 1/D. */
int ntru_bat_predict(const ntru_bat_set *set, const int8_t *f, const int8_t *g, void *scratch)
{
    return ntru_test_reciprocal(set->profile, f, g, set->gamma2, set->reciprocal_bound, scratch);
}

int ntru_bat_solve(const ntru_bat_set *set, const int8_t *f, const int8_t *g, void *scratch)
{
    const size_t n = (size_t)1 << set->profile->logn;
    const int status = ntru_solve(set->profile, g, f, scratch);
    if (status != NTRU_OK)
        return status;

    /* With f and g exchanged, the solver has exchanged F and G. */
    int32_t *words = scratch;
    for (size_t i = 0; i < n / 4; i++) {
        const int32_t word = words[i];
        words[i] = words[n / 4 + i];
        words[n / 4 + i] = word;
    }
    return NTRU_OK;
}

/* The scratch area behind F and G. */
typedef struct {
    int32_t *w;
    uint32_t *power;      /* the spectrum of D, half a row */
    int32_t *numerator;   /* N */
    int32_t *denominator; /* the transform of D */
    int32_t *row;
} layout;

/* From the transforms of g, F, f and G in rows 1 to 4, set N and the transform of D. An adjoint has its
 * entries in reverse order, and D is its own adjoint. */
NTRU_OWN_FRAME static void inner_products(const ntru_bat_set *set, int32_t *scratch)
{
    const unsigned logn = set->profile->logn;
    const size_t n = (size_t)1 << logn;
    const int32_t *g = scratch + n, *G = scratch + 4 * n, weight = set->gamma2;
    int32_t *F = scratch + 2 * n, *f = scratch + 3 * n;
    for (size_t i = 0, j = n - 1; i < j; i++, j--) {
        const int32_t f_i = ntru_reduce(f[i]) * weight, f_j = ntru_reduce(f[j]) * weight, g_i = g[i],
                      g_j = g[j];
        F[i] = ntru_sum_of_products(F[i], f_j, G[i], g_j);
        F[j] = ntru_sum_of_products(F[j], f_i, G[j], g_i);
        f[i] = f[j] = ntru_sum_of_products(f[i], f_j, g_i, g_j);
    }
    ntru_interpolate(F, logn, 2);
}

/* row = in / D, with RATIO_BITS; in may be the row. Returns non-zero if a value is out of range. */
static uint32_t divide_by_d(const ntru_bat_set *set, const layout *at, const int32_t *in)
{
    const unsigned logn = set->profile->logn, shift = set->numerator_bits + NTRU_FFT_SHIFT(logn);
    const size_t n = (size_t)1 << logn;
    int32_t *row = at->row;
    uint32_t fault = 0;
    uint64_t norm = 0;
    NTRU_UNROLL
    for (size_t i = 0; i < n; i++) {
        fault |= ntru_beyond(in[i], 1 << 20); /* so that the norm does not wrap */
        norm += ntru_wide(in[i], in[i]);
        row[i] = ntru_shift_left(in[i], shift);
    }
    fault |= ntru_above(norm, (uint64_t)(4u * set->norm_bound * set->norm_bound) * n);

    ntru_fft(row, logn);
    fault |= ntru_divide_row(row, at->power, n / 2,
                             NTRU_QUOTIENT_BITS - RATIO_BITS + set->numerator_bits -
                                 NTRU_POWER_BITS(set->profile));
    ntru_inverse_fft(row, logn);
    return fault;
}

/* row = q' N - D w. It is exact when w is near its true value, for the residue is then small. */
static void find_residue(const layout *at, unsigned logn)
{
    const size_t n = (size_t)1 << logn;
    int32_t *row = at->row;
    memcpy(row, at->w, n * sizeof *row);
    ntru_ntt(row, logn);
    ntru_times_row(row, at->denominator, n);
    ntru_interpolate(row, logn, 3);
    NTRU_UNROLL
    for (size_t i = 0; i < n; i++)
        row[i] = ntru_reduce(ntru_times(at->numerator[i], Q_PRIME_TIMES_2_32) - row[i]);
}

/* gamma^2 |q'F - fw|^2 + |q'G - gw|^2 = q'^2 (gamma^2 |F|^2 + |G|^2) - <w, q' N + residue>, exactly. */
static uint64_t basis_norm(const ntru_bat_set *set, const layout *at, const int8_t *F, const int8_t *G)
{
    const size_t n = (size_t)1 << set->profile->logn;
    uint32_t squares = 0;
    NTRU_UNROLL
    for (size_t i = 0; i < n; i++)
        squares += (uint32_t)(set->gamma2 * F[i] * F[i] + G[i] * G[i]);
    int64_t with_numerator = 0, with_residue = 0;
    ntru_dot(&with_numerator, at->w, at->numerator, n);
    ntru_dot(&with_residue, at->w, at->row, n);
    return ((uint64_t)squares * Q_PRIME - (uint64_t)with_numerator) * Q_PRIME - (uint64_t)with_residue;
}

/* ntru_bat_w, once rows 1 to 4 have the transforms of g, F, f and G. */
static int find_w(const ntru_bat_set *set, const int8_t *f, const int8_t *g, void *scratch)
{
    const unsigned logn = set->profile->logn;
    const size_t n = (size_t)1 << logn;
    const int8_t *F = NTRU_F(scratch, n), *G = NTRU_G(scratch, n);
    int32_t *words = scratch, *w = NTRU_BAT_W(scratch, n);
    const layout at = {w, (uint32_t *)(w + n), words + 2 * n, words + 3 * n, words + 4 * n};

    inner_products(set, words);
    ntru_power_spectrum(set->profile, at.power, f, g, set->gamma2, at.row);

    uint32_t fault = divide_by_d(set, &at, at.numerator);
    NTRU_UNROLL
    for (size_t i = 0; i < n; i++)
        w[i] = (int32_t)((ntru_wide(at.row[i], Q_PRIME) + (1u << (RATIO_BITS - 1))) >> RATIO_BITS);
    find_residue(&at, logn);
    fault |= divide_by_d(set, &at, at.row);
    NTRU_UNROLL
    for (size_t i = 0; i < n; i++) {
        w[i] += ntru_round(at.row[i], RATIO_BITS);
        fault |= ntru_beyond(w[i], W_LIMIT);
    }

    find_residue(&at, logn);
    fault |= ntru_above(basis_norm(set, &at, F, G), set->basis_bound);
    return ntru_give_up(fault) ? NTRU_ERR_REJECTED : NTRU_OK;
}

int ntru_bat_w(const ntru_bat_set *set, const int8_t *f, const int8_t *g, void *scratch)
{
    const unsigned logn = set->profile->logn;
    const size_t n = (size_t)1 << logn;
    int32_t *words = scratch;
    ntru_transform(words + n, g, logn);
    ntru_transform(words + 2 * n, NTRU_F(scratch, n), logn);
    ntru_transform(words + 3 * n, f, logn);
    ntru_transform(words + 4 * n, NTRU_G(scratch, n), logn);
    return find_w(set, f, g, scratch);
}

int ntru_bat_trapdoor(const ntru_bat_set *set, const int8_t *f, const int8_t *g, void *scratch)
{
    int status = ntru_bat_predict(set, f, g, scratch);
    if (status == NTRU_OK)
        status =
            ntru_bat_solve(set, f, g, scratch); /* whose last check leaves those transforms: see stages.h */
    return status == NTRU_OK ? find_w(set, f, g, scratch) : status;
}
