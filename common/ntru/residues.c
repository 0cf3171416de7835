#include "ntru/residues.h"

#define TIMES_2_32(x) (((uint64_t)(x) << 32) % NTRU_P)
#define CUBE          TIMES_2_32(TIMES_2_32(TIMES_2_32(1)))

void ntru_transform(int32_t *out, const int8_t *in, unsigned logn)
{
    ntru_widen(out, in, (size_t)1 << logn, 0);
    ntru_ntt(out, logn);
}

void ntru_interpolate(int32_t *x, unsigned logm, unsigned factors)
{
    /* Each factor but the first has lost 2^32, and so do this product and the kernel's. */
    static const int32_t powers[] = {CUBE, TIMES_2_32(CUBE), TIMES_2_32(TIMES_2_32(CUBE))};
    const int32_t one_over_m = -(NTRU_P >> logm);
    ntru_inverse_ntt(x, logm, ntru_times(powers[factors - 2], one_over_m));
}
