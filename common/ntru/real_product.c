/* The two products at the bottom, where a result or a factor is real: see product.h.
 * Each takes two real products, and three columns of those at a time. */
#include "ntru/arithmetic.h"
#include "ntru/product.h"

/* Three columns read this many limbs beyond either end of b. */
#define PAD 2

/* A product of integers. a has its limbs in reverse order, and b has zeros on both sides. */
typedef struct {
    const int32_t *a_end, *b;
    size_t a_limbs, b_limbs;
} factors;

static int32_t part_of(const ntru_complex *x, size_t imaginary)
{
    return imaginary ? x->im : x->re;
}

/* Lay out one part of x as the factor a, times a sign. Returns its end. */
static inline int32_t *place_a(int32_t *out, const ntru_poly *x, size_t imaginary, int32_t sign)
{
    NTRU_UNROLL
    for (const ntru_complex *limb = x->rows + x->limbs; limb != x->rows;)
        *out++ = sign * part_of(--limb, imaginary);
    return out;
}

/* Likewise as b, which starts at out + PAD. */
static inline int32_t *place_b(int32_t *out, const ntru_poly *x, size_t imaginary)
{
    *out++ = 0;
    *out++ = 0;
    NTRU_UNROLL
    for (const ntru_complex *limb = x->rows, *end = limb + x->limbs; limb != end; limb++)
        *out++ = part_of(limb, imaginary);
    *out++ = 0;
    *out++ = 0;
    return out;
}

/* Set `limbs` limbs, two words apart, to the sum of `count` products from the column `first` on.
 * A guard column before those only supplies a carry. */
static void convolve(int32_t *out, size_t limbs, const factors *in, size_t count, size_t first, size_t guard)
{
    uint64_t carry = 0;
    for (size_t column = first - guard, end = first + limbs; column < end;) {
        const size_t a_end = column + 3 < in->a_limbs ? column + 3 : in->a_limbs;
        const size_t a_start = column < in->b_limbs ? 0 : column + 1 - in->b_limbs;
        int64_t sums[3] = {0, 0, 0};
        for (size_t k = 0; k < count && a_start < a_end; k++)
            ntru_three_dots(sums, in[k].a_end - a_end, in[k].b + column + 1 - a_end, a_end - a_start);
        for (size_t k = 0; k < 3; k++, column++) {
            carry += (uint64_t)sums[k];
            const int32_t limb = ntru_take_limb(&carry);
            if (column - first < limbs)
                out[2 * (column - first)] = limb;
        }
    }
}

void ntru_real_norm(const ntru_poly *out, const ntru_poly *a, ntru_complex *work)
{
    int32_t *next = (int32_t *)work;
    factors squares[2];
    for (size_t imaginary = 0; imaginary < 2; imaginary++) {
        int32_t *const middle = place_a(next, a, imaginary, 1);
        next = place_b(middle, a, imaginary);
        squares[imaginary] = (factors){middle, middle + PAD, a->limbs, a->limbs};
    }
    convolve((int32_t *)out->rows, out->limbs, squares, 2, 0, 0);
}

void ntru_real_lift(const ntru_poly *out, const ntru_poly *fraction, const ntru_poly *h, ntru_complex *work)
{
    int32_t *const middle = (int32_t *)work + h->limbs;
    place_b(middle, fraction, 0);
    for (size_t imaginary = 0; imaginary < 2; imaginary++) {
        place_a((int32_t *)work, h, imaginary, imaginary ? -1 : 1);
        convolve((int32_t *)out->rows + imaginary, out->limbs,
                 &(factors){middle, middle + PAD, h->limbs, fraction->limbs}, 1, fraction->limbs - out->limbs,
                 1);
    }
}
