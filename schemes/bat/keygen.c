/* Key generation, and the short form of a private key. The NTRU solver finds F, G and w. */
#include "api.h"
#include "ct.h"
#include "formats/formats.h"
#include "hash.h"
#include "ntru/bat.h"
#include "ring.h"
#include "sampler.h"
#include "wide.h"
#include "wipe/wipe.h"

/* 22 bytes a coefficient: everything else borrows the solver's scratch area. */
typedef struct {
    small_poly f, g;
    union {
        uint64_t solver[NTRU_SCRATCH_BYTES(N) / 8];
        sampler_scratch sampler;
        struct {
            small_poly big_f, big_g; /* where the solver keeps them */
            union {
                struct {
                    ring_poly reciprocal, spare[2];
                };
                struct {
                    wide_factors wide;
                    wide_poly g_times_big_f;
                };
            };
        };
    };
} workspace;

_Static_assert(sizeof(workspace) == 2 * N + NTRU_SCRATCH_BYTES(N),
               "nothing outgrows the solver's scratch area");

/* Write all of a long key but its seed, from what ntru_bat_w leaves. Fails if f has no inverse modulo Q. */
static int finish_key(uint8_t *sk, workspace *w)
{
    sk[0] = HEADER_LONG_KEY;
    hash_expand(sk + SK_REJECT, SEED_BYTES, sk + SK_SEED, SEED_BYTES, LABEL_REJECTION_KEY);
    small_pack(sk + SK_F, w->f.c, FG_BITS);
    small_pack(sk + SK_G, w->g.c, FG_BITS);
    small_pack(sk + SK_BIG_F, NTRU_F(w->solver, N), BIG_FG_BITS);
    small_pack(sk + SK_BIG_G, NTRU_G(w->solver, N), BIG_FG_BITS);
    w_pack(sk + SK_W, NTRU_BAT_W(w->solver, N));

    uint32_t singular = ring_reciprocal(&w->reciprocal, &w->f, w->spare);
    ring_transform_small(&w->spare[0], &w->g);
    ring_multiply(&w->spare[0], &w->reciprocal);
    ring_inverse(&w->spare[0]);
    h_pack(sk + SK_H, &w->spare[0]);
    CT_DECLASSIFY(&singular, sizeof singular,
                  "a dropped candidate is never used, and every key passes this test");
    return singular ? -1 : 0;
}

static int try_seed(uint8_t *sk, workspace *w)
{
    if (sample_key(&w->f, &w->g, sk + SK_SEED, &w->sampler) != 0 ||
        ntru_bat_trapdoor(&SOLVER_SET, w->f.c, w->g.c, w->solver) != NTRU_OK)
        return -1;
    return finish_key(sk, w);
}

static int generate_key(uint8_t *sk, workspace *w)
{
    uint8_t master[SEED_BYTES];
    int status = BAT_ERR_RANDOM;

    if (wipe_randombytes(master, sizeof master) == 0) {
        blake2s_expand(master, sizeof master, master, sizeof master, 0);
        for (uint32_t candidate = 0; status != 0; candidate++) {
            blake2s_expand(sk + SK_SEED, SEED_BYTES, master, sizeof master, candidate);
            status = try_seed(sk, w);
        }
    }
    return status;
}

WIPE_OPERATION(crypto_kem_keypair, (uint8_t *pk, uint8_t *sk), (pk, sk))
{
    workspace w;
    const int status = generate_key(sk, &w);

    if (status != 0)
        memset(sk, 0, CRYPTO_SECRETKEYBYTES);
    pk[0] = status == 0 ? HEADER_PUBLIC_KEY : 0;
    memcpy(pk + 1, sk + SK_H, H_BYTES);
    return status;
}

WIPE_OPERATION(crypto_kem_shorten_key, (uint8_t *short_key, const uint8_t *sk), (short_key, sk))
{
    uint8_t header = sk[0];

    CT_DECLASSIFY(&header, sizeof header, "the header is the same in every key of a set");
    if (header != HEADER_LONG_KEY) {
        memset(short_key, 0, CRYPTO_SHORTKEYBYTES);
        return BAT_ERR_MALFORMED;
    }
    short_key[0] = HEADER_SHORT_KEY;
    memcpy(short_key + SK_SEED, sk + SK_SEED, SEED_BYTES);
    memcpy(short_key + SHORT_BIG_F, sk + SK_BIG_F, SK_BIG_G - SK_BIG_F);
    return 0;
}

/* G <- (g * F - Q) / f in the ring. Returns non-zero if a coefficient does not fit its field. */
static uint32_t recover_big_g(workspace *w)
{
    const int32_t limit = (1 << (BIG_FG_BITS - 1)) - 1;
    ring_poly *const t = &w->spare[0];
    int32_t outside = 0;

    (void)ring_reciprocal(&w->reciprocal, &w->f, w->spare); /* finish_key refuses a singular f */
    ring_transform_small(t, &w->g);
    ring_transform_small(&w->spare[1], &w->big_f);
    ring_multiply(t, &w->spare[1]);
    ring_inverse(t);
    t->c[0] = (ring_coefficient)(t->c[0] - (Q & 1 ? 0 : Q));
    ring_forward(t);
    ring_multiply(t, &w->reciprocal);
    ring_inverse(t);
    for (unsigned i = 0; i < N; i++) {
        outside |= (limit - t->c[i]) | (limit + t->c[i]);
        w->big_g.c[i] = (int8_t)t->c[i];
    }
    return (uint32_t)outside >> 31;
}

/* wide.a <- a * b over the integers: NORM_BOUND keeps the products of the NTRU equation small enough. */
static void multiply_exactly(wide_factors *wide, const small_poly *a, const small_poly *b)
{
    for (unsigned i = 0; i < N; i++) {
        wide->a.c[WIDE_INDEX(i)] = a->c[i];
        wide->b.c[WIDE_INDEX(i)] = b->c[i];
    }
    wide_multiply(wide);
}
_Static_assert(NORM_BOUND << (BIG_FG_BITS - 1) <= WIDE_Q / 4, "multiply_exactly is exact");

/* Returns non-zero unless g * F - f * G = Q. */
static uint32_t check_equation(workspace *w)
{
    int32_t difference = 0;

    multiply_exactly(&w->wide, &w->g, &w->big_f);
    w->g_times_big_f = w->wide.a;
    w->g_times_big_f.c[0] -= Q;
    multiply_exactly(&w->wide, &w->f, &w->big_g);
    for (unsigned i = 0; i < N; i++)
        difference |= w->g_times_big_f.c[i] - w->wide.a.c[i];
    return (uint32_t)difference;
}

static int expand_key(uint8_t *sk, const uint8_t *short_key, workspace *w)
{
    memcpy(sk + SK_SEED, short_key + SK_SEED, SEED_BYTES);
    if (sample_key(&w->f, &w->g, sk + SK_SEED, &w->sampler) != 0)
        return -1;

    uint32_t malformed = short_key[0] ^ (uint32_t)HEADER_SHORT_KEY;
    malformed |= small_unpack(&w->big_f, short_key + SHORT_BIG_F, BIG_FG_BITS);
    malformed |= recover_big_g(w);
    malformed = ct_mask_nonzero(malformed | check_equation(w));
    CT_DECLASSIFY(&malformed, sizeof malformed,
                  "the caller learns that the key is refused; a good key never is");
    if (malformed || ntru_bat_w(&SOLVER_SET, w->f.c, w->g.c, w->solver) != NTRU_OK)
        return -1;
    return finish_key(sk, w);
}

WIPE_OPERATION(crypto_kem_expand_key, (uint8_t *sk, const uint8_t *short_key), (sk, short_key))
{
    workspace w;
    const int status = expand_key(sk, short_key, &w) == 0 ? 0 : BAT_ERR_MALFORMED;

    if (status != 0)
        ct_wipe(sk, CRYPTO_SECRETKEYBYTES);
    return status;
}
