#include "ntru/residues.h"
#include "ntru/spectrum.h"
#include "ntrugen/family.h"
#include "ntrugen/tables.h"
#include "sha3/sha3.h"
#include "wipe/wipe.h"

typedef struct {
    uint32_t reciprocal_bound; /* on the constant coefficient of 1/q00, with 32 fraction bits */
    uint16_t least_norm;
    uint8_t eta;                          /* 2, 4 or 8 */
    uint8_t q00_bits, q01_bits, q11_bits; /* a coefficient is less than 2^bits in size */
} hawk_parameters;

#define Q00_CONSTANT_LIMIT 32767 /* that coefficient is the squared norm of (f, g) */
#define STREAMS            4

/* The stream takes 8 bytes from each of four SHAKE256 outputs in turn. `bytes` has a polynomial's share of
 * each, one after the other. A coefficient is the number of ones in 2 * eta bits, less eta. */
static void count_ones(int8_t *out, const uint8_t *bytes, size_t share, uint32_t eta)
{
    const uint32_t offset = (128 - eta) * 0x01010101; /* the top bits keep the lanes apart */
    for (size_t i = 0; i < share * STREAMS; i += 4) {
        uint32_t x = load32(bytes + i / 8 % STREAMS * share + i / (8 * STREAMS) * 8 + i % 8);
        x -= x >> 1 & 0x55555555;
        x = (x & 0x33333333) + (x >> 2 & 0x33333333);
        if (eta == 2) {
            for (size_t half = 0; half < 2; half++, out += 4, x >>= 16) {
                uint32_t spread = (x & 0xFF) | (x & 0xFF00) << 8;
                spread = (spread | spread << 4) & 0x0F0F0F0F;
                store32((uint8_t *)out, (spread + offset) ^ 0x80808080);
            }
            continue;
        }
        x = (x + (x >> 4)) & 0x0F0F0F0F;
        if (eta == 4) {
            store32((uint8_t *)out, (x + offset) ^ 0x80808080);
            out += 4;
        } else {
            x = (x + (x >> 8) + offset) ^ 0x80808080;
            *out++ = (int8_t)x;
            *out++ = (int8_t)(x >> 16);
        }
    }
}

/* n * eta is even, so a polynomial has the parity of its bits. */
static uint32_t parity(const uint8_t *bytes, size_t length)
{
    uint32_t x = 0;
    for (size_t i = 0; i < length; i += 8)
        x ^= load32(bytes + i) ^ load32(bytes + i + 4);
    for (unsigned shift = 16; shift > 0; shift /= 2)
        x ^= x >> shift;
    return x & 1;
}

static int expand(const ntrugen_set *set, const uint8_t *seed, int8_t *f, int8_t *g, void *scratch)
{
    const uint32_t eta = ((const hawk_parameters *)set->parameters)->eta;
    const size_t length = ((size_t)eta << set->profile->logn) / 4, share = length / STREAMS;
    sponge *shake = scratch;
    uint8_t *bytes = (uint8_t *)(shake + STREAMS);

    sponge_init(&shake[0], SPONGE_SHAKE256);
    sponge_absorb(&shake[0], seed, set->seed_bytes);
    for (uint8_t j = STREAMS; j-- > 0;) {
        if (j > 0)
            shake[j] = shake[0];
        sponge_absorb(&shake[j], &j, 1);
        sponge_finish(&shake[j], SPONGE_SUFFIX_SHAKE);
    }
    for (size_t k = 0; k < 2; k++) {
        for (size_t j = 0; j < STREAMS; j++)
            sponge_squeeze(&shake[j], bytes + k * length + j * share, share);
        if (ntru_give_up(parity(bytes + k * length, length) ^ 1))
            return NTRU_ERR_REJECTED;
    }
    count_ones(f, bytes, share, eta);
    count_ones(g, bytes + length, share, eta);
    return NTRU_OK;
}

WIPE_OPERATION(ntrugen_hawk_expand,
               (const ntrugen_set *set, const uint8_t *seed, int8_t *f, int8_t *g, void *scratch),
               (set, seed, f, g, scratch))
{
    return expand(set, seed, f, g, scratch);
}

static void draw(const ntrugen_set *set, ntrugen_stream *stream, uint8_t *seed, int8_t *f, int8_t *g,
                 void *scratch)
{
    uint32_t *block = scratch;
    do {
        ntrugen_chacha8(block, 1, stream);
        for (size_t i = 0; i < set->seed_bytes / 4; i++)
            store32(seed + 4 * i, block[i]);
    } while (expand(set, seed, f, g, scratch) != NTRU_OK);
}

/* Non-zero if a coefficient has a size of 2^bits or more. */
static uint32_t exceeds(const int32_t *x, size_t count, unsigned bits)
{
    uint32_t sizes = 0;
    for (size_t i = 0; i < count; i++) {
        /* Clang would see an absolute value, and branch. */
        const uint32_t negative = ct_barrier((uint32_t)ntru_sign(x[i]));
        sizes |= ((uint32_t)x[i] ^ negative) - negative;
    }
    return sizes >> bits;
}

/* Replace the transforms of f, g and F, in the first three of four rows, with q00, q01 and q11. */
static void gram_matrix(int32_t *rows, unsigned logn)
{
    const size_t n = (size_t)1 << logn;
    int32_t *f = rows, *g = rows + n, *F = rows + 2 * n;
    const int32_t *G = rows + 3 * n;
    for (size_t i = 0, j = n - 1; i < j; i++, j--) { /* the adjoint exchanges entries i and j */
        const int32_t f_i = f[i], f_j = f[j], g_i = g[i], g_j = g[j];
        f[i] = f[j] = ntru_sum_of_products(f_i, f_j, g_i, g_j);
        g[i] = ntru_sum_of_products(F[i], f_j, G[i], g_j);
        g[j] = ntru_sum_of_products(F[j], f_i, G[j], g_i);
        F[i] = F[j] = ntru_sum_of_products(F[i], F[j], G[i], G[j]);
    }
    for (size_t k = 0; k < 3; k++)
        ntru_interpolate(rows + k * n, logn, 2);
}

/* Compute and test q00, q01 and q11, from F and G in the scratch area. */
NTRU_OWN_FRAME static int public_key(const ntrugen_set *set, const int8_t *f, const int8_t *g, void *scratch)
{
    const hawk_parameters *hawk = set->parameters;
    const unsigned logn = set->profile->logn;
    const size_t n = (size_t)1 << logn;
    int32_t *q00 = (int32_t *)scratch + n / 2, *q01 = q00 + n, *q11 = q01 + n, *row = q11 + n;

    ntru_transform(q00, f, logn);
    ntru_transform(q01, g, logn);
    ntru_transform(q11, NTRU_F(scratch, n), logn);
    ntru_transform(row, NTRU_G(scratch, n), logn);
    gram_matrix(q00, logn);
    uint32_t fault = exceeds(q00 + 1, n - 1, hawk->q00_bits);
    fault |= exceeds(q01, n, hawk->q01_bits) | exceeds(q11 + 1, n - 1, hawk->q11_bits);
    for (size_t k = 0; k < 2; k++)
        fault |= ntrugen_is_singular(q00, logn, &ntrugen_hawk_primes[k], row);

    /* q00 and q01 shrink to 16 bits and share the first row. */
    for (size_t i = 0; i < 2 * n; i++) {
        const int16_t narrow = (int16_t)q00[i];
        memcpy((uint8_t *)q00 + sizeof narrow * i, &narrow, sizeof narrow);
    }
    memcpy(q01, q11, n * sizeof *q11);
    return ntru_give_up(fault) ? NTRU_ERR_REJECTED : NTRU_OK;
}

static int complete(const ntrugen_set *set, const int8_t *f, const int8_t *g, void *scratch)
{
    const hawk_parameters *hawk = set->parameters;
    int status = ntrugen_test_norm(set, f, g, 1, hawk->least_norm, Q00_CONSTANT_LIMIT);
    if (status == NTRU_OK)
        status = ntru_test_reciprocal(set->profile, f, g, 1, hawk->reciprocal_bound, scratch);
    if (status == NTRU_OK)
        status = ntru_solve(set->profile, f, g, scratch);
    if (status == NTRU_OK)
        status = public_key(set, f, g, scratch);
    return status;
}

#define HAWK(name, seed, ...)                                                                                \
    static const hawk_parameters name = {__VA_ARGS__};                                                       \
    const ntrugen_set ntrugen_##name = {                                                                     \
        .profile = &ntru_profile_##name,                                                                     \
        .parameters = &name,                                                                                 \
        .seed_bytes = seed,                                                                                  \
        .output_bytes = 2 + 2 * sizeof(int16_t) + sizeof(int32_t),                                           \
        .draw = draw,                                                                                        \
        .complete = complete,                                                                                \
    }

HAWK(hawk_256, 16, .eta = 2, .least_norm = 556, .reciprocal_bound = 0x100000000 / 250, .q00_bits = 9,
     .q01_bits = 11, .q11_bits = 13);
HAWK(hawk_512, 24, .eta = 4, .least_norm = 2080, .reciprocal_bound = 0x100000000 / 1000, .q00_bits = 9,
     .q01_bits = 12, .q11_bits = 15);
HAWK(hawk_1024, 40, .eta = 8, .least_norm = 7981, .reciprocal_bound = 0x100000000 / 3000, .q00_bits = 10,
     .q01_bits = 14, .q11_bits = 17);
