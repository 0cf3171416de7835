#include "ntru/spectrum.h"
#include "ntrugen/family.h"
#include "ntrugen/tables.h"

#define Q 12289

/* Both vectors of the orthogonalised basis must have a squared norm below 1.17^2 * q. That of the second is
 * q^2 times the constant coefficient of 1 / (f * adjoint(f) + g * adjoint(g)). */
#define NORM_BOUND       (117 * 117 * Q / 10000)
#define RECIPROCAL_BOUND (((uint64_t)117 * 117 << 32) / (10000 * Q))

static int complete(const ntrugen_set *set, const int8_t *f, const int8_t *g, void *scratch)
{
    int status = ntrugen_test_norm(set, f, g, 1, 0, NORM_BOUND);
    if (status == NTRU_OK)
        status = ntru_test_reciprocal(set->profile, f, g, 1, RECIPROCAL_BOUND, scratch);
    if (status == NTRU_OK)
        status = ntru_solve(set->profile, f, g, scratch); /* tests that f is invertible modulo q */
    return status;
}

#define FALCON(name)                                                                                         \
    const ntrugen_set ntrugen_##name = {                                                                     \
        .profile = &ntru_profile_##name,                                                                     \
        .gaussian = &ntrugen_gaussian_##name,                                                                \
        .output_bytes = 2,                                                                                   \
        .draw = ntrugen_draw_gaussian,                                                                       \
        .complete = complete,                                                                                \
    }

FALCON(falcon_256);
FALCON(falcon_512);
FALCON(falcon_1024);
