/* ML-KEM (FIPS 203, sections 6 and 7). H is SHA3-256, G is SHA3-512 and J is SHAKE256. */
#include "api.h"

#include "ct.h"
#include "frames.h"
#include "pke.h"
#include "sha3/sha3.h"
#include "wipe/wipe.h"

#define INVALID_KEY (-1)

static OWN_FRAME void hash_public_key(uint8_t digest[SEED_BYTES], const uint8_t *pk)
{
    sponge_hash(digest, SEED_BYTES, pk, PUBLIC_KEY_BYTES, SPONGE_SHA3_256, SPONGE_SUFFIX_SHA3);
}

/* (key, seeds->noise) <- G of the first bytes of seeds: the message or d, and then a digest or the rank. */
static OWN_FRAME void hash_g(uint8_t key[SEED_BYTES], pke_seeds *seeds, size_t length)
{
    uint8_t block[2 * SEED_BYTES];

    sponge_hash(block, sizeof block, (const uint8_t *)seeds, length, SPONGE_SHA3_512, SPONGE_SUFFIX_SHA3);
    memcpy(key, block, SEED_BYTES);
    stream_prepare(&seeds->noise, block + SEED_BYTES);
}

int crypto_kem_check_pk(const uint8_t *pk)
{
    return packed_out_of_range(pk) ? INVALID_KEY : 0;
}

/* It reads only the public parts. */
int crypto_kem_check_sk(const uint8_t *sk)
{
    uint8_t digest[SEED_BYTES];

    hash_public_key(digest, sk + SK_PUBLIC_KEY_AT);
    return ct_differs(digest, sk + SK_DIGEST_AT, SEED_BYTES) ? INVALID_KEY : 0;
}

/* sk ends in d and z. The digest then takes the place of d. */
static inline void derive_keys(uint8_t *pk, uint8_t *sk)
{
    pke_seeds seeds;

    memcpy(seeds.message, sk + SK_DIGEST_AT, SEED_BYTES);
    seeds.noise.bytes[0] = RANK;
    hash_g(pk + PK_RHO_AT, &seeds, SEED_BYTES + 1);
    CT_DECLASSIFY(pk + PK_RHO_AT, SEED_BYTES, "rho is part of the public key");
    pke_keypair(pk, sk, &seeds);
    memcpy(sk + SK_PUBLIC_KEY_AT, pk, PUBLIC_KEY_BYTES);
    hash_public_key(sk + SK_DIGEST_AT, pk);
}

WIPE_OPERATION(crypto_kem_keypair_derand, (uint8_t *pk, uint8_t *sk, const uint8_t *coins), (pk, sk, coins))
{
    memcpy(sk + SK_DIGEST_AT, coins, 2 * SEED_BYTES);
    derive_keys(pk, sk);
    return 0;
}

WIPE_OPERATION(crypto_kem_keypair, (uint8_t *pk, uint8_t *sk), (pk, sk))
{
    if (wipe_randombytes(sk + SK_DIGEST_AT, 2 * SEED_BYTES) != 0) {
        memset(pk, 0, CRYPTO_PUBLICKEYBYTES);
        memset(sk, 0, CRYPTO_SECRETKEYBYTES);
        return NO_RANDOMNESS;
    }
    derive_keys(pk, sk);
    return 0;
}

static int refuse(uint8_t *ct, uint8_t *ss, int status)
{
    memset(ct, 0, CRYPTO_CIPHERTEXTBYTES);
    memset(ss, 0, CRYPTO_BYTES);
    return status;
}

/* seeds holds the message. */
static inline int encapsulate(uint8_t *ct, uint8_t *ss, const uint8_t *pk, pke_seeds *seeds)
{
    if (crypto_kem_check_pk(pk) != 0)
        return refuse(ct, ss, INVALID_KEY);
    hash_public_key(seeds->noise.bytes, pk);
    hash_g(ss, seeds, sizeof *seeds);
    pke_encrypt(ct, NULL, pk, seeds);
    return 0;
}

WIPE_OPERATION(crypto_kem_enc_derand, (uint8_t *ct, uint8_t *ss, const uint8_t *pk, const uint8_t *coins),
               (ct, ss, pk, coins))
{
    pke_seeds seeds;

    memcpy(seeds.message, coins, SEED_BYTES);
    return encapsulate(ct, ss, pk, &seeds);
}

WIPE_OPERATION(crypto_kem_enc, (uint8_t *ct, uint8_t *ss, const uint8_t *pk), (ct, ss, pk))
{
    pke_seeds seeds;

    if (wipe_randombytes(seeds.message, SEED_BYTES) != 0)
        return refuse(ct, ss, NO_RANDOMNESS);
    return encapsulate(ct, ss, pk, &seeds);
}

/* ss <- J(z | ct), if the re-encryption differed. */
static OWN_FRAME void reject_if(uint32_t differs, uint8_t *ss, const uint8_t *ct, const uint8_t *sk)
{
    sponge s;
    uint8_t key[CRYPTO_BYTES];

    sponge_init(&s, SPONGE_SHAKE256);
    sponge_absorb(&s, sk + SK_REJECTION_AT, SEED_BYTES);
    sponge_absorb(&s, ct, CRYPTO_CIPHERTEXTBYTES);
    sponge_finish(&s, SPONGE_SUFFIX_SHAKE);
    sponge_squeeze(&s, key, sizeof key);
    ct_copy_if(ct_mask_nonzero(differs), ss, key, sizeof key);
}

WIPE_OPERATION(crypto_kem_dec, (uint8_t *ss, const uint8_t *ct, const uint8_t *sk), (ss, ct, sk))
{
    pke_seeds seeds;

    pke_decrypt(seeds.message, ct, sk);
    memcpy(seeds.noise.bytes, sk + SK_DIGEST_AT, SEED_BYTES);
    hash_g(ss, &seeds, sizeof seeds);
    reject_if(pke_encrypt(NULL, ct, sk + SK_PUBLIC_KEY_AT, &seeds), ss, ct, sk);
    return 0;
}
