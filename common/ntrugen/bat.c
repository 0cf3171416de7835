#include "ntru/bat.h"
#include "ntrugen/family.h"
#include "ntrugen/tables.h"

static int complete(const ntrugen_set *set, const int8_t *f, const int8_t *g, void *scratch)
{
    const ntru_bat_set *bat = set->parameters;
    const int status = ntrugen_test_norm(set, f, g, bat->gamma2, 0, bat->norm_bound);
    return status == NTRU_OK ? ntru_bat_trapdoor(bat, f, g, scratch) : status;
}

#define BAT(name)                                                                                            \
    const ntrugen_set ntrugen_##name = {                                                                     \
        .profile = &ntru_profile_##name,                                                                     \
        .parameters = &ntru_##name,                                                                          \
        .gaussian = &ntrugen_gaussian_##name,                                                                \
        .output_bytes = 2 + sizeof(int32_t),                                                                 \
        .draw = ntrugen_draw_gaussian,                                                                       \
        .complete = complete,                                                                                \
    }

BAT(bat_128_256);
BAT(bat_257_512);
BAT(bat_769_1024);
