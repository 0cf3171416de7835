/* The way down to the resultants, and back up with the fraction F/f.
 *
 * At depth d + 1, f and g are the field norms of those at depth d. A solution lifts as
 * F_d = F_(d+1)(x^2) * g_d(-x), and any multiple of f_d may be taken off it. Divided by f_d, that reads
 *
 *     F_d/f_d = (F_(d+1)/f_(d+1))(x^2) * (f_d * g_d)(-x)    modulo 1.
 *
 * So the ascent carries only this fraction, and reduces F by dropping the integer part. Each level uses up
 * as many fraction bits as f_d * g_d has.
 *
 * The scratch area is five rows of n words. The fraction always starts it. f_d and g_d of the depths from 3
 * on wait on a stack that grows down from its end; those of depth 2 come twice from the transforms. */
#include "ntru/residues.h"
#include "ntru/stages.h"

/* Coefficients up to here fit one residue and one limb. */
#define SHALLOW 2

/* The form of a product that suits the width of its rows. */
#define PRODUCT(name, width, ...)                                                                            \
    NTRU_FASTER_IF((width) >= NTRU_WIDE, ntru_wide_##name(__VA_ARGS__), ntru_##name(__VA_ARGS__))

static size_t width_at(const ntru_profile *profile, unsigned depth)
{
    return depth < profile->logn ? (size_t)1 << (profile->logn - 1 - depth) : 1;
}

/* Describe f and g of a depth, side by side from `start`. */
static void place(const ntru_profile *profile, ntru_poly fg[2], unsigned depth, ntru_complex *start)
{
    fg[0] = fg[1] = (ntru_poly){start, width_at(profile, depth), profile->norm_limbs[depth]};
    fg[1].rows = ntru_end(&fg[0]);
}

/* Turn a transform of 2^logm entries, which is lost, into one row of limbs. Each is a product of four. */
static void limbs_of_transform(ntru_complex *out, int32_t *transform, unsigned logm)
{
    const size_t width = (size_t)1 << (logm - 1);
    ntru_interpolate(transform, logm, 4);
    NTRU_UNROLL
    for (size_t i = 0; i < width; i++)
        out[i] = (ntru_complex){transform[i], transform[width + i]};
}

/* Leave the transforms of f and g in rows 3 and 4, and set fg to depth 2, at the end of row 2. */
static void descend_shallow(const ntru_profile *profile, ntru_poly fg[2], const int8_t *f, const int8_t *g,
                            int32_t *scratch)
{
    const unsigned logn = profile->logn;
    const size_t n = (size_t)1 << logn;
    int32_t *norm = scratch + 2 * n;
    place(profile, fg, SHALLOW, (ntru_complex *)(norm + n / 2));
    for (size_t k = 0; k < 2; k++) {
        int32_t *transform = scratch + (3 + k) * n;
        ntru_transform(transform, k ? g : f, logn);
        ntru_times_neighbours(norm, transform, n / 2);
        ntru_times_neighbours(norm, norm, n / 4);
        limbs_of_transform(fg[k].rows, norm, logn - SHALLOW);
    }
}

/* Go from depth 2 to depth logn - 1, pushing each level. fg ends as the top of the stack. */
static void descend(const ntru_profile *profile, ntru_poly fg[2], int32_t *scratch)
{
    ntru_complex *top = (ntru_complex *)(scratch + ((size_t)5 << profile->logn));
    for (unsigned depth = SHALLOW + 1; depth < profile->logn; depth++) {
        const ntru_poly above[2] = {fg[0], fg[1]};
        top -= 2 * width_at(profile, depth) * profile->norm_limbs[depth];
        place(profile, fg, depth, top);
        for (size_t k = 0; k < 2; k++)
            PRODUCT(norm, fg[k].width, &fg[k], &above[k], (ntru_complex *)scratch);
    }
}

/* The fraction of a depth, at the start of the scratch area. */
static ntru_poly fraction_at(const ntru_profile *profile, unsigned depth, int32_t *scratch)
{
    return (ntru_poly){(ntru_complex *)scratch, width_at(profile, depth), profile->fraction_limbs[depth]};
}

/* Where f * g of a depth goes: right behind the fraction that it lifts. */
static ntru_poly product_at(const ntru_profile *profile, unsigned depth, int32_t *scratch)
{
    const ntru_poly below = fraction_at(profile, depth + 1, scratch);
    return (ntru_poly){ntru_end(&below), width_at(profile, depth), profile->product_limbs[depth]};
}

/* Replace the fraction of depth + 1 with that of `depth`. The product is in its place, and is lost. */
static void lift(const ntru_profile *profile, unsigned depth, int32_t *scratch)
{
    const ntru_poly below = fraction_at(profile, depth + 1, scratch), h = product_at(profile, depth, scratch);
    const ntru_poly lifted = {h.rows, h.width, profile->fraction_limbs[depth]};
    ntru_complex *const work = ntru_end(lifted.limbs > h.limbs ? &lifted : &h);
    NTRU_FASTER_IF(h.width == 1, ntru_real_lift(&lifted, &below, &h, work),
                   PRODUCT(lift, below.width, &lifted, &below, &h, work));
    NTRU_UNROLL
    for (size_t i = 0; i < lifted.width * lifted.limbs; i++)
        below.rows[i] = lifted.rows[i];
}

static void ascend(const ntru_profile *profile, unsigned depth, const ntru_poly fg[2], int32_t *scratch)
{
    const ntru_poly h = product_at(profile, depth, scratch);
    PRODUCT(multiply, h.width, &h, &fg[0], &fg[1], ntru_end(&h));
    lift(profile, depth, scratch);
}

/* The last lift, from one limb at depth 1 to 32 fraction bits in row 0. Half a limb times f * g, whose
 * transform is in row 4, fits one residue. */
NTRU_OWN_FRAME static void lift_to_top(unsigned logn, int32_t *scratch)
{
    const unsigned digit_bits = NTRU_LIMB_BITS / 2;
    const size_t n = (size_t)1 << logn;
    const ntru_complex *fraction = (const ntru_complex *)scratch;
    const int32_t *h = scratch + 4 * n;
    int32_t *digits = scratch + n, *products = scratch + 2 * n;

    for (size_t i = 0; i < n / 4; i++) {
        const ntru_complex limb = fraction[i];
        digits[i] = ntru_low_bits((uint32_t)limb.re, digit_bits);
        digits[n / 4 + i] = ntru_low_bits((uint32_t)limb.im, digit_bits);
        digits[n / 2 + i] = ntru_round(limb.re, digit_bits);
        digits[3 * n / 4 + i] = ntru_round(limb.im, digit_bits);
    }
    for (size_t k = 0; k < 2; k++) {
        int32_t *digit = digits + k * n / 2, *product = products + k * n;
        ntru_ntt(digit, logn - 1);
        UNROLL(2)
        for (size_t i = 0; i < n / 2; i++) {
            const int32_t x = digit[i], even = h[2 * i], odd = h[2 * i + 1];
            product[2 * i] = ntru_times(x, odd);
            product[2 * i + 1] = ntru_times(x, even);
        }
        ntru_interpolate(product, logn, 3);
    }
    NTRU_UNROLL
    for (size_t i = 0; i < n; i++)
        scratch[i] = ntru_shift_left(ntru_add(products[i], ntru_shift_left(products[n + i], digit_bits)),
                                     32 - NTRU_LIMB_BITS);
}

int ntru_solve(const ntru_profile *profile, const int8_t *f, const int8_t *g, void *scratch)
{
    const unsigned logn = profile->logn;
    const size_t n = (size_t)1 << logn;
    int32_t *words = scratch, *row3 = words + 3 * n, *row4 = words + 4 * n;
    ntru_poly fg[2];

    descend_shallow(profile, fg, f, g, words);
    descend(profile, fg, words);
    const int status = ntru_bottom(profile, &fg[0], &fg[1], scratch);
    if (status != NTRU_OK)
        return status;

    for (unsigned depth = logn - 1; depth > SHALLOW; depth--) {
        ascend(profile, depth, fg, words);
        if (depth > SHALLOW + 1)
            place(profile, fg, depth - 1, ntru_end(&fg[1]));
    }
    descend_shallow(profile, fg, f, g, words);
    ascend(profile, SHALLOW, fg, words);

    ntru_times_row(row4, row3, n);
    ntru_times_neighbours(row3, row4, n / 2);
    limbs_of_transform(product_at(profile, 1, words).rows, row3, logn - 1);
    lift(profile, 1, words);
    lift_to_top(logn, words);
    return ntru_top(profile, f, g, words);
}
