#include "ntru/arithmetic.h"

void ntru_correlate(const ntru_correlation *job)
{
    uint64_t re = 0, im = 0;
    for (int32_t column = 0, lag = job->lag; column < job->columns; column++, lag += job->lag_step) {
        const int32_t end = lag + job->b_length < job->a_length ? lag + job->b_length : job->a_length;
        for (int32_t t = lag > 0 ? lag : 0; t < end; t++) {
            const ntru_complex a = job->a[t], b = job->b[t - lag];
            re += ntru_wide(a.re, b.re) - ntru_wide(a.im, b.im);
            im += ntru_wide(a.re, b.im) + ntru_wide(a.im, b.re);
        }
        const ntru_complex limb = {ntru_take_limb(&re), ntru_take_limb(&im)};
        if (column >= job->guard)
            job->out[(column - job->guard) * job->out_step] = limb;
    }
}

static void add_products(uint64_t sums[3], const ntru_triple *a, const ntru_triple *b, size_t width,
                         size_t rows, size_t offset)
{
#define FACTOR(triple) (*(const int32_t *)((const char *)(triple) + offset))
    uint64_t s0 = sums[0], s1 = sums[1], s2 = sums[2];
    for (; rows > 0; rows--, b += width) {
        int32_t b0 = FACTOR(b), b1 = FACTOR(b + 1);
        for (const ntru_triple *end = a + width; a != end; a += 2, b += 2) {
            const int32_t a0 = FACTOR(a), a1 = FACTOR(a + 1), b2 = FACTOR(b + 2), b3 = FACTOR(b + 3);
            s0 = s0 + ntru_wide(a0, b0) + ntru_wide(a1, b1);
            s1 = s1 + ntru_wide(a0, b1) + ntru_wide(a1, b2);
            s2 = s2 + ntru_wide(a0, b2) + ntru_wide(a1, b3);
            b0 = b2;
            b1 = b3;
        }
    }
    sums[0] = s0;
    sums[1] = s1;
    sums[2] = s2;
}

void ntru_toeplitz(ntru_toeplitz_state *state, const ntru_triple *a, const ntru_triple *b, size_t width,
                   size_t rows)
{
    uint64_t shared[3] = {0}, *re = (uint64_t *)state->re_carries, *im = (uint64_t *)state->im_carries;
    add_products(shared, a, b, width, rows, offsetof(ntru_triple, shared));
    add_products(re, a, b, width, rows, offsetof(ntru_triple, re));
    add_products(im, a, b, width, rows, offsetof(ntru_triple, im));
    for (size_t k = 0; k < 3; k++) {
        re[k] += shared[k];
        im[k] += shared[k];
        state->limbs[k] = (ntru_complex){ntru_take_limb(&re[k]), ntru_take_limb(&im[k])};
    }
}

void ntru_dot(int64_t *sum, const int32_t *a, const int32_t *b, size_t length)
{
    uint64_t total = (uint64_t)*sum;
    for (size_t i = 0; i < length; i++)
        total += ntru_wide(a[i], b[i]);
    *sum = (int64_t)total;
}

void ntru_three_dots(int64_t sums[3], const int32_t *a, const int32_t *b, size_t length)
{
    uint64_t s0 = (uint64_t)sums[0], s1 = (uint64_t)sums[1], s2 = (uint64_t)sums[2];
    UNROLL(2)
    for (size_t i = 0; i < length; i++) {
        s0 += ntru_wide(a[i], b[i]);
        s1 += ntru_wide(a[i], b[i + 1]);
        s2 += ntru_wide(a[i], b[i + 2]);
    }
    sums[0] = (int64_t)s0;
    sums[1] = (int64_t)s1;
    sums[2] = (int64_t)s2;
}
