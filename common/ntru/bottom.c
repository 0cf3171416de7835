/* The NTRU equation for two integers, the resultants of f and g.
 *
 * N divsteps on (f, g) end in u*f + v*g = s * 2^N with s = 1 or -1, and F = -q/g modulo f. So 2^N * F is
 * -s*q*v modulo f, and the first N bits of the fraction F/f are the 2-adic quotient s*q*v/f modulo 2^N, up to
 * an error of q*v/f units. Neither F nor a long division is needed, and only the cofactor v is tracked.
 *
 * That error would be about q / (f*g) of the whole, which is just too much. Starting with a large negative
 * delta adds a head of steps that only divide g by two modulo f. Each gains one bit, and v does not grow. */
#include "ntru/arithmetic.h"
#include "ntru/stages.h"

/* A step takes 0.495 bits off the pair on average, and adds the rest of a bit to the cofactors. The lengths
 * follow that line with a margin; a pair that strays from it wraps, and fails a later check. */
#define SHRINK_PER_1024_STEPS 507

/* Limbs for a signed number of that many bits, at least one. The top limb has a whole word. */
static size_t limbs_for(int32_t bits)
{
    const uint32_t beyond_top = (uint32_t)(bits > 31 ? bits - 31 : 0) + NTRU_LIMB_BITS - 1;
    return 1 + (size_t)(((uint64_t)beyond_top * (UINT32_MAX / NTRU_LIMB_BITS + 1)) >> 32);
}

static int32_t steps_after_head(const ntru_profile *profile, size_t rounds)
{
    const int32_t steps = (int32_t)(rounds * NTRU_LIMB_BITS) - profile->gcd_head;
    return steps > 0 ? steps : 0;
}

static size_t pair_limbs(const ntru_profile *profile, size_t rounds)
{
    return limbs_for(profile->most_bits - (steps_after_head(profile, rounds) * SHRINK_PER_1024_STEPS >> 10));
}

/* Once g is zero, the cofactor gains a whole bit in each step. */
static size_t cofactor_limbs(const ntru_profile *profile, size_t rounds)
{
    const int32_t steps = steps_after_head(profile, rounds);
    const int32_t shrunk = steps * SHRINK_PER_1024_STEPS >> 10;
    return limbs_for(steps - (shrunk < profile->least_bits ? shrunk : profile->least_bits) +
                     profile->spare_bits);
}

/* By how much limb j is shifted in a pair of that length: see ntru_combine. */
static unsigned shift_of(size_t j, size_t length)
{
    return j + 1 < length ? NTRU_PAIR_SHIFT : 0;
}

/* Merge top limbs until at most `wanted` are left. Returns the new length. */
static size_t shorten(ntru_pair *x, size_t length, size_t wanted)
{
    for (; length > wanted; length--) {
        ntru_pair *below = x + length - 2;
        below->f = ntru_add(below->f >> NTRU_PAIR_SHIFT, ntru_shift_left(below[1].f, NTRU_LIMB_BITS));
        below->g = ntru_add(below->g >> NTRU_PAIR_SHIFT, ntru_shift_left(below[1].g, NTRU_LIMB_BITS));
    }
    return length;
}

/* Not 0 if q divides the integer. A polynomial is invertible modulo q exactly when its resultant is. */
static uint32_t is_multiple_of_q(const ntru_profile *profile, const ntru_poly *x)
{
    int32_t rest = 0;
    for (size_t j = x->limbs; j-- > 0;) {
        rest = rest * profile->radix_mod_q + x->rows[j].re;
        rest -= ntru_high(rest, (int32_t)profile->q_reciprocal) * profile->q;
    }
    return ~ct_mask_nonzero((uint32_t)rest);
}

/* Run the divsteps; pair[-1] is written too. Leaves the gcd, with its sign, in pair[0].f and q*v in the f
 * limbs of the cofactors. Returns their length. */
static size_t run_gcd(const ntru_profile *profile, ntru_pair *pair, ntru_pair *cofactors)
{
    size_t length = profile->norm_limbs[profile->logn], cofactor_length = 1;
    int32_t zeta = profile->gcd_head;
    cofactors[0] = (ntru_pair){0, profile->q};
    for (size_t rounds = 1; rounds <= profile->gcd_rounds; rounds++) {
        ntru_matrix matrix;
        const unsigned shift = shift_of(0, length);
        zeta = ntru_divsteps(&matrix, zeta, &(ntru_pair){pair->f >> shift, pair->g >> shift});
        ntru_combine(pair - 1, pair, length, &matrix); /* the lowest limb is zero, and drops out */
        length = shorten(pair, length, pair_limbs(profile, rounds));
        ntru_combine(cofactors, cofactors, cofactor_length, &matrix);
        cofactor_length = shorten(cofactors, cofactor_length + 1, cofactor_limbs(profile, rounds));
    }
    shorten(pair, length, 1);
    return cofactor_length;
}

/* The division sums this many columns at a time. */
#define COLUMNS NTRU_FASTER_IF(1, 3, 1)

/* quotient = sign * (the f limbs of the dividend) / divisor, modulo 2^(28 * limbs), lowest limb first;
 * up to COLUMNS - 1 more limbs are written. The divisor is odd, its limbs are in reverse order, and as many
 * zeros stand before them. */
static void divide_2adic(int32_t *quotient, size_t limbs, int32_t sign, const ntru_pair *dividend,
                         size_t dividend_limbs, const int32_t *divisor, size_t divisor_limbs)
{
    const int32_t *lowest = divisor + divisor_limbs - 1;
    uint32_t inverse = (uint32_t)*lowest; /* right to 3 bits; each Newton step doubles that */
    for (int step = 0; step < 4; step++)
        inverse *= 2 - inverse * (uint32_t)*lowest;

    int64_t carry = 0;
    for (size_t j = 0; j < limbs;) {
        const size_t terms = j < divisor_limbs ? j : divisor_limbs - 1;
        int64_t excess[COLUMNS] = {0}; /* of quotient * divisor over the dividend; column j comes last */
        excess[COLUMNS - 1] = carry;
        NTRU_FASTER_IF(1, ntru_three_dots, ntru_dot)
        (excess, quotient + j - terms, lowest - terms - (COLUMNS - 1), terms);
        UNROLL(3)
        for (size_t k = COLUMNS; k-- > 0; j++) {
            if (j < dividend_limbs)
                excess[k] -= (int64_t)sign * (dividend[j].f >> shift_of(j, dividend_limbs));
            const int32_t limb = ntru_low_bits((0 - (uint32_t)excess[k]) * inverse, NTRU_LIMB_BITS);
            for (size_t above = 0; above <= k; above++)
                excess[k - above] += (int64_t)limb * *(lowest - above);
            quotient[j] = limb;
            carry = excess[k] >> NTRU_LIMB_BITS;
            if (k > 0)
                excess[k - 1] += carry;
        }
    }
}

int ntru_bottom(const ntru_profile *profile, const ntru_poly *f, const ntru_poly *g, ntru_complex *work)
{
    const size_t limbs = profile->norm_limbs[profile->logn], rounds = profile->gcd_rounds;

    /* The cofactors are longer than a resultant, so a resultant ends before the divisor. */
    ntru_pair *cofactors = (ntru_pair *)work;
    int32_t *divisor = (int32_t *)(cofactors + cofactor_limbs(profile, rounds) + 2) + COLUMNS - 1;
    ntru_pair *pair = (ntru_pair *)(divisor + limbs) + 1;
    int32_t *quotient = divisor + limbs;
    for (size_t j = 1; j < COLUMNS; j++)
        *(divisor - j) = 0;

    const ntru_poly resultant = {work, 1, limbs};
    NTRU_FASTER_IF(1, ntru_real_norm, ntru_norm)(&resultant, g, (ntru_complex *)(pair + limbs));
    uint32_t singular = profile->units >= 2 ? is_multiple_of_q(profile, &resultant) : 0;
    for (size_t j = 0; j < limbs; j++)
        pair[j].g = ntru_shift_left(work[j].re, shift_of(j, limbs));
    NTRU_FASTER_IF(1, ntru_real_norm, ntru_norm)(&resultant, f, (ntru_complex *)(pair + limbs));
    singular |= profile->units >= 1 ? is_multiple_of_q(profile, &resultant) : 0;
    for (size_t j = 0; j < limbs; j++) {
        divisor[limbs - 1 - j] = work[j].re;
        pair[j].f = ntru_shift_left(work[j].re, shift_of(j, limbs));
    }
    if (ntru_give_up(singular))
        return NTRU_ERR_REJECTED;

    const size_t cofactor_length = run_gcd(profile, pair, cofactors);
    const int32_t sign = pair[0].f;
    if (ntru_give_up((((uint32_t)sign + 1) & ~2u) | (uint32_t)pair[0].g))
        return NTRU_ERR_GCD;

    divide_2adic(quotient, rounds, sign, cofactors, cofactor_length, divisor, limbs);
    const size_t kept = profile->fraction_limbs[profile->logn];
    for (size_t j = 0; j < kept; j++)
        work[j] = (ntru_complex){quotient[rounds - kept + j], 0};
    return NTRU_OK;
}
