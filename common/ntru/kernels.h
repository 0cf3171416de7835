/* The solver's hot loops. portable/ defines them in C and asm/ntru/ in Thumb-2, with identical results.
 * The NTT's agree modulo its prime.
 * Arrays are 4-byte aligned. No branch or address depends on the values in them; lengths are public. */
#ifndef NTRU_KERNELS_H
#define NTRU_KERNELS_H

/* A big integer is a sum of signed limbs, limb j with the weight 2^(28j). The spare bits let a whole column
 * of a product add up in 64 bits with no carry. A limb is balanced when it is at most 2^27 in size. */
#define NTRU_LIMB_BITS 28

/* The GCD shifts limbs and matrices by this much, so that a carry is the high word of their product. */
#define NTRU_PAIR_SHIFT ((32 - NTRU_LIMB_BITS) / 2)

/* A quotient of ntru_divide has this many fraction bits. */
#define NTRU_QUOTIENT_BITS 29

/* The largest prime below 2^29 that is 1 modulo 2048. */
#define NTRU_P 536856577

#ifndef __ASSEMBLER__

#include <stddef.h>
#include <stdint.h>

typedef struct {
    int32_t re, im;
} ntru_complex;

/* ---- Transforms modulo NTRU_P, for m = 2^logm and 6 <= logm <= 10 ----
 * Twiddle k is root^bitrev10(k), for a root of order 2048. */

/* Evaluate modulo x^m + 1, in bit-reversed order: entries 2i and 2i + 1 are at opposite points, and entries
 * i and m - 1 - i at inverse points. The input is at most 2^30 in size, and the output NTRU_TRANSFORM_BOUND.
 */
void ntru_ntt(int32_t *x, unsigned logm);
#define NTRU_TRANSFORM_BOUND (NTRU_P / 8 * 15)

/* Interpolate, and multiply by m * scale / 2^32. The input is below 2^29 in size, and the scale at most
 * 0.501 p. The output is at most p - 1 - NTRU_EXACT, so an integer up to NTRU_EXACT comes out as itself. */
void ntru_inverse_ntt(int32_t *x, unsigned logm, int32_t scale);
#define NTRU_EXACT (NTRU_P / 8 * 3)

/* ---- Fixed-point transforms, for n = 2^logn and 8 <= logn <= 10 ----
 * n real coefficients give n/2 complex values: first all real parts, then all imaginary parts.
 * Twiddles are cos and sin with 31 fraction bits. Twiddle k splits a factor x^2h - z^2 into x^h - z and
 * x^h + z, whose twiddles are 2k and 2k + 1. Twiddle 1 splits x^(n/2) - i. */

/* Evaluate, and divide by 2^NTRU_FFT_SHIFT(logn). Halving in every second layer keeps the values near one
 * size. Sums wrap, so a value that does not fit spoils the result; otherwise the error is a few units. */
void ntru_fft(int32_t *x, unsigned logn);
#define NTRU_FFT_SHIFT(logn) (((logn)-1) / 2)

/* Interpolate, keeping the scale. No sum wraps if every value has a modulus below 2^30. */
void ntru_inverse_fft(int32_t *x, unsigned logn);

typedef struct {
    int64_t re, im;
    uint64_t denominator;
} ntru_fraction;

/* quotient = 2^NTRU_QUOTIENT_BITS * (re + i*im) / denominator, each part within 4 units.
 * Returns 0 if -denominator <= re, im < denominator < 2^63; otherwise all ones, with a useless quotient. */
uint32_t ntru_divide(ntru_complex *quotient, const ntru_fraction *fraction);

/* ---- Passes over rows of n entries, where 8 divides n > 0 ---- */

/* out = in * 2^shift; in has any alignment. */
void ntru_widen(int32_t *out, const int8_t *in, size_t n, unsigned shift);

/* x[i] = x[i] * y[i] / 2^32 modulo NTRU_P, as ntru_times gives it. */
void ntru_times_row(int32_t *x, const int32_t *y, size_t n);

/* out[i] = in[2i] * in[2i + 1] likewise, which on a transform is the field norm. out may be in. */
void ntru_times_neighbours(int32_t *out, const int32_t *in, size_t n);

/* Apply ntru_divide to n real parts and the n imaginary parts behind them, with the denominators times
 * 2^shift, for shift < 31. Returns all ones if that does for any of them, and otherwise 0. */
uint32_t ntru_divide_row(int32_t *x, const uint32_t *denominators, size_t n, unsigned shift);

/* ---- Big integers ---- */

typedef struct {
    ntru_complex *out;
    const ntru_complex *a, *b;
    int32_t a_length, b_length;
    int32_t lag, lag_step; /* lag_step > 0 */
    int32_t columns;       /* at least 1 */
    int32_t out_step;
    int32_t guard; /* 1 if the first column only supplies a carry and another follows, or 0 */
} ntru_correlation;

/* The multiply-accumulate behind every product. Column c is the sum of a[t] * b[t - lag - c * lag_step] over
 * all t for which both exist, plus the carry from column c - 1. Its balanced low limbs go to
 * out[(c - guard) * out_step]. Sums wrap at 64 bits; with balanced limbs, fewer than 256 terms cannot. */
void ntru_correlate(const ntru_correlation *job);

/* A complex number as its factors in three real products. */
typedef struct {
    int32_t shared, re, im;
} ntru_triple;

typedef struct {
    int64_t re_carries[3], im_carries[3];
    ntru_complex limbs[3];
} ntru_toeplitz_state;

/* One column of three neighbouring coefficients; `small` does without. Coefficient k gains the products of
 * a[r * width + t] and b[2 * r * width + t + k], for r < rows and t < width: those of `shared` in both parts.
 * Then each carry gives up its balanced low limb. The width is 8, 16 or a multiple of 32; rows may be 0. */
void ntru_toeplitz(ntru_toeplitz_state *state, const ntru_triple *a, const ntru_triple *b, size_t width,
                   size_t rows);

/* *sum += a[0] * b[0] + ... + a[length - 1] * b[length - 1], modulo 2^64. The length may be 0. */
void ntru_dot(int64_t *sum, const int32_t *a, const int32_t *b, size_t length);

/* sums[k] += a[0] * b[k] + ... + a[length - 1] * b[length - 1 + k] for k < 3, likewise. b has length + 2
 * entries. `small` does without. */
void ntru_three_dots(int64_t sums[3], const int32_t *a, const int32_t *b, size_t length);

/* ---- The GCD, on two big integers with their limbs side by side ---- */

typedef struct {
    int32_t f, g;
} ntru_pair;

typedef struct {
    int32_t ff, fg, gf, gg; /* the new f is ff*f + fg*g, and the new g is gf*f + gg*g */
} ntru_matrix;

/* Run NTRU_LIMB_BITS divsteps of Bernstein and Yang on the low limbs, with f odd. Takes and returns
 * zeta = -delta - 1/2. The matrix gives 2^28 times the new pair; the sizes in a row add up to 2^28 at most.
 */
int32_t ntru_divsteps(ntru_matrix *matrix, int32_t zeta, const ntru_pair *low);

/* Apply such a matrix to length >= 1 limbs, and write length + 1. In both, every limb but the last is stored
 * times 2^NTRU_PAIR_SHIFT, and is at most 2^28 in size; those written are not negative. The last limb may be
 * any word. out may be in, or lie before it. */
void ntru_combine(ntru_pair *out, const ntru_pair *in, size_t length, const ntru_matrix *matrix);

#endif
#endif
