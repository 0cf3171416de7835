/* Products of polynomials with big coefficients.
 *
 * With i = x^(m/2), a polynomial modulo x^m + 1 is one of `width` = m/2 Gaussian integers modulo
 * x^width - i. It is stored by rows: row j holds the balanced limb j of every coefficient. A column of a
 * product is then one flat correlation, whatever the ratio of coefficients to limbs.
 * Results wrap to their limbs. Nothing overlaps unless said. */
#ifndef NTRU_PRODUCT_H
#define NTRU_PRODUCT_H

#include "ntru/kernels.h"

typedef struct {
    ntru_complex *rows;
    size_t width, limbs;
} ntru_poly;

static inline ntru_complex *ntru_end(const ntru_poly *a)
{
    return a->rows + a->width * a->limbs;
}

/* The work area has room for `width` entries more than the last operand. */

/* out = a * b */
void ntru_multiply(const ntru_poly *out, const ntru_poly *a, const ntru_poly *b, ntru_complex *work);

/* out(x^2) = a(x) * a(-x). out has half the width. The norm of a width of 1 is an integer, and has a width
 * of 1 again. */
void ntru_norm(const ntru_poly *out, const ntru_poly *a, ntru_complex *work);

/* out = fraction(x^2) * h(-x) modulo 1, with fewer limbs than the fraction. In both fractions the point is
 * above the top limb. out may overlap h. The error is at most a few units of the last limb. */
void ntru_lift(const ntru_poly *out, const ntru_poly *fraction, const ntru_poly *h, ntru_complex *work);

/* Faster forms with the same results, which `small` does without. They need more work area:
 * common/ntru/tables.py checks that it is there. */
#ifdef SMALL
#define NTRU_FASTER_IF(suits, fast, plain) (plain)
#else
#define NTRU_FASTER_IF(suits, fast, plain) ((suits) ? (fast) : (plain))
#endif

/* Where the rows that are multiplied have NTRU_WIDE entries or more. */
#define NTRU_WIDE 8
void ntru_wide_multiply(const ntru_poly *out, const ntru_poly *a, const ntru_poly *b, ntru_complex *work);
void ntru_wide_norm(const ntru_poly *out, const ntru_poly *a, ntru_complex *work);
void ntru_wide_lift(const ntru_poly *out, const ntru_poly *fraction, const ntru_poly *h, ntru_complex *work);

/* The norm of a width of 1, of which only the real parts are set; and the lift of a real fraction. */
void ntru_real_norm(const ntru_poly *out, const ntru_poly *a, ntru_complex *work);
void ntru_real_lift(const ntru_poly *out, const ntru_poly *fraction, const ntru_poly *h, ntru_complex *work);

#endif
