/* Linked into the images that instrumented() builds. */
#include "symmetric.h"
#include "wipe/wipe.h"

void __real_hash_expand(uint32_t out[EXPANDED_WORDS], const uint8_t seed[SEED_BYTES]);

/* Takes the place of hash_expand. After a seed of zeros the strings come from randombytes, so a test can
 * choose f and g. */
void __wrap_hash_expand(uint32_t out[EXPANDED_WORDS], const uint8_t seed[SEED_BYTES])
{
    uint8_t any = 0;
    for (size_t i = 0; i < SEED_BYTES; i++)
        any |= seed[i];
    if (any)
        __real_hash_expand(out, seed);
    else
        wipe_randombytes((uint8_t *)out, sizeof(uint32_t) * EXPANDED_WORDS);
}
