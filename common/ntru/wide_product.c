/* Products whose rows are long: see product.h.
 *
 * With three real products for a complex one, re = (a.re + a.im) b.re - a.im (b.re + b.im) and
 * im = (a.re + a.im) b.re + a.re (b.im - b.re). Each operand is first spread into its three factors: a with
 * everything in reverse order, and each row of b as i times itself and then itself. Coefficient j of a
 * product of rows is then the correlation of the one with the other from its entry j + 1 on. */
#include "ntru/arithmetic.h"
#include "ntru/product.h"

/* Spread every step-th entry of a row, backwards from `end`. Returns the start. */
static ntru_triple *spread_a(ntru_triple *end, const ntru_complex *in, size_t step, size_t count)
{
    UNROLL(2)
    for (; count > 0; count--, in += step) {
        const ntru_complex x = *in;
        *--end = (ntru_triple){ntru_add(x.re, x.im), x.im, x.re};
    }
    return end;
}

/* Likewise for b, times a sign and forwards. Returns the end. */
static ntru_triple *spread_b(ntru_triple *out, const ntru_complex *in, size_t step, size_t count,
                             int32_t sign)
{
    UNROLL(2)
    for (ntru_triple *end = out + count; out != end; out++, in += step) {
        const int32_t re = in->re * sign, im = in->im * sign, sum = ntru_add(re, im), rest = ntru_sub(im, re);
        out[0] = (ntru_triple){-im, rest, sum};
        out[count] = (ntru_triple){re, -sum, rest};
    }
    return out + count;
}

typedef struct {
    const ntru_triple *a_end; /* which is where b starts */
    size_t width;
    size_t rows_in_limb; /* 2 for a sum of two products, and otherwise 1 */
    size_t a_limbs, b_limbs;
    size_t first, guard; /* the first column, and 1 if it only supplies a carry */
} operands;

/* Write every step-th coefficient of `out`, from its entry `at` on. */
static void convolve(const ntru_poly *out, size_t at, size_t step, const operands *in)
{
    const size_t width = in->width, limb = width * in->rows_in_limb, lowest = in->first + in->guard;
    for (size_t next = 0; next < width; next += 3) {
        const size_t j = next + 3 < width ? next : width - 3; /* the last three overlap those before */
        ntru_complex *to = out->rows + at + j * step;
        ntru_toeplitz_state state;
        for (size_t k = 0; k < 3; k++)
            state.re_carries[k] = state.im_carries[k] = 0;

        for (size_t column = in->first; column < lowest + out->limbs; column++) {
            const size_t a_end = column < in->a_limbs ? column + 1 : in->a_limbs,
                         b_start = column + 1 - a_end;
            const size_t b_end = column < in->b_limbs ? column + 1 : in->b_limbs;
            ntru_toeplitz(&state, in->a_end - a_end * limb, in->a_end + 2 * b_start * limb + j + 1, width,
                          b_end > b_start ? (b_end - b_start) * in->rows_in_limb : 0);
            if (column >= lowest) {
                for (size_t k = 0; k < 3; k++)
                    to[k * step] = state.limbs[k];
                to += out->width;
            }
        }
    }
}

void ntru_wide_multiply(const ntru_poly *out, const ntru_poly *a, const ntru_poly *b, ntru_complex *work)
{
    const size_t width = a->width;
    ntru_triple *const middle = (ntru_triple *)work + width * a->limbs, *end = middle;
    spread_a(middle, a->rows, 1, width * a->limbs);
    for (const ntru_complex *row = b->rows; row != ntru_end(b); row += width)
        end = spread_b(end, row, 1, width, 1);
    convolve(out, 0, 1, &(operands){middle, width, 1, a->limbs, b->limbs, 0, 0});
}

/* With even and odd parts e and o, the norm is e * e + o * (-x * o). */
void ntru_wide_norm(const ntru_poly *out, const ntru_poly *a, ntru_complex *work)
{
    const size_t width = out->width;
    ntru_triple *const middle = (ntru_triple *)work + a->width * a->limbs, *start = middle, *end = middle;
    for (const ntru_complex *row = a->rows; row != ntru_end(a); row += a->width) {
        start = spread_a(spread_a(start, row + 1, 2, width), row, 2, width);
        end = spread_b(end, row, 2, width, 1);
        /* One place later; no row's first entry is read. */
        end = spread_b(end + 1, row + 1, 2, width, -1) - 1;
    }
    convolve(out, 0, 1, &(operands){middle, width, 2, a->limbs, a->limbs, 0, 0});
}

/* The even and the odd coefficients of h give those of the result, and may be replaced by them. */
void ntru_wide_lift(const ntru_poly *out, const ntru_poly *fraction, const ntru_poly *h, ntru_complex *work)
{
    const size_t width = fraction->width, limbs = fraction->limbs;
    ntru_triple *const middle = (ntru_triple *)work + width * limbs;
    spread_a(middle, fraction->rows, 1, width * limbs);
    for (size_t odd = 0; odd < 2; odd++) {
        ntru_triple *end = middle;
        for (const ntru_complex *row = h->rows; row != ntru_end(h); row += h->width)
            end = spread_b(end, row + odd, 2, width, odd ? -1 : 1);
        convolve(out, odd, 2, &(operands){middle, width, 1, limbs, h->limbs, limbs - out->limbs - 1, 1});
    }
}
