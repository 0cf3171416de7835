/* Inversion modulo a prime Q. */
#include "ring.h"

#include "ct.h"
#include "prime/reduce.h"
#include "unroll.h"

/* value^(Q - 2), which is 1/value or else 0 */
static int32_t invert(int32_t value)
{
    int32_t power = 1;

    UNROLL(1)
    for (unsigned bit = 1u << 9; bit > 0; bit >>= 1) {
        power = centre(power * power);
        if ((Q - 2) & bit)
            power = centre(power * value);
    }
    return power;
}

/* Invert the first coefficient of every block, from the inverse of their product. Returns that product. */
static int32_t invert_constants(ring_poly *p, ring_poly *before)
{
    int32_t product = 1;

    for (unsigned i = 0; i < N; i += RING_BLOCK) {
        before->c[i] = (int16_t)product;
        product = centre(product * p->c[i]);
    }
    int32_t inverse = invert(product);
    for (unsigned i = N; i > 0;) {
        i -= RING_BLOCK;
        const int32_t constant = p->c[i];

        p->c[i] = (int16_t)centre(inverse * before->c[i]);
        inverse = centre(inverse * constant);
    }
    return product;
}

/* In each block, a polynomial in x^stride times its image under x^stride -> -x^stride is one in x^(2 stride).
 * Three such steps leave a constant, the norm, and the product of the images divided by it is the inverse. */
uint32_t ring_reciprocal(ring_poly *out, const small_poly *f, ring_poly spare[2])
{
    ring_poly *const norm = &spare[0];

    ring_transform_small(norm, f);
    UNROLL(3)
    for (unsigned stride = 1; stride < RING_BLOCK; stride *= 2) {
        ring_poly *const image = stride == 1 ? out : &spare[1];

        *image = *norm;
        UNROLL(4)
        for (unsigned i = stride; i < N; i += 2 * stride)
            image->c[i] = (int16_t)-image->c[i];
        ring_multiply(norm, image);
        if (image != out)
            ring_multiply(out, image);
    }
    const int32_t product = invert_constants(norm, &spare[1]);
    ring_multiply(out, norm);
    return ~ct_mask_nonzero((uint32_t)product);
}
