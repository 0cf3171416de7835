#include "ntru/arithmetic.h"
#include "ntrugen/family.h"
#include "wipe/wipe.h"

void ntrugen_draw_gaussian(const ntrugen_set *set, ntrugen_stream *stream, uint8_t *seed, int8_t *f,
                           int8_t *g, void *scratch)
{
    const size_t n = (size_t)1 << set->profile->logn;
    (void)seed;
    for (size_t k = 0; k < 2; k++) {
        do
            ntrugen_chacha8(scratch, n / 2 / NTRUGEN_BLOCK_WORDS, stream);
        while (ntru_give_up(ntrugen_gaussian_parity(scratch, n, set->gaussian) ^ 1));
        ntrugen_gaussian(k ? g : f, scratch, n, set->gaussian);
    }
}

int ntrugen_test_norm(const ntrugen_set *set, const int8_t *f, const int8_t *g, uint32_t weight,
                      uint32_t least, uint32_t most)
{
    const size_t n = (size_t)1 << set->profile->logn;
    const uint32_t of_f = ntrugen_squared_norm(f, n), of_g = ntrugen_squared_norm(g, n);
    const uint32_t norm = weight * of_f + of_g;
    /* A polynomial has the parity of its squared norm. */
    const uint32_t fault = (~(of_f & of_g) & 1) | ((norm - least) | (most - norm)) >> 31;
    return ntru_give_up(fault) ? NTRU_ERR_REJECTED : NTRU_OK;
}

/* Wipe the scratch area behind the outputs. */
static void wipe_from(const ntrugen_set *set, uint8_t *scratch, size_t kept)
{
    wipe_words(scratch + kept, NTRU_SCRATCH_BYTES((size_t)1 << set->profile->logn) - kept);
}

WIPE_OPERATION(ntrugen_complete, (const ntrugen_set *set, const int8_t *f, const int8_t *g, void *scratch),
               (set, f, g, scratch))
{
    WIPE_MAY_CALL(complete);
    const int status = set->complete(set, f, g, scratch);
    wipe_from(set, scratch, status == NTRU_OK ? (size_t)set->output_bytes << set->profile->logn : 0);
    return status;
}

WIPE_OPERATION(ntrugen_keypair, (const ntrugen_set *set, int8_t *f, int8_t *g, void *scratch),
               (set, f, g, scratch))
{
    const size_t outputs = (size_t)set->output_bytes << set->profile->logn;
    uint8_t seed[NTRUGEN_MAX_SEED_BYTES];
    ntrugen_stream stream = {0};
    const int status = wipe_randombytes(seed, sizeof stream.key);
    if (status != 0) {
        memset(f, 0, (size_t)1 << set->profile->logn);
        memset(g, 0, (size_t)1 << set->profile->logn);
        wipe_from(set, scratch, 0);
        return status;
    }
    for (size_t i = 0; i < 8; i++)
        stream.key[i] = load32(seed + 4 * i);
    WIPE_MAY_CALL(ntrugen_draw_gaussian);
    WIPE_MAY_CALL(draw);
    WIPE_MAY_CALL(complete);
    do
        set->draw(set, &stream, seed, f, g, scratch);
    while (set->complete(set, f, g, scratch) != NTRU_OK);
    wipe_from(set, scratch, outputs);
    memcpy((uint8_t *)scratch + outputs, seed, set->seed_bytes);
    return 0;
}
