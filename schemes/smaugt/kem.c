/* The KEM: the Fujisaki-Okamoto transform with implicit rejection. */
#include "api.h"

#include "ct.h"
#include "pke.h"
#include "symmetric.h"
#include "wipe/wipe.h"

WIPE_OPERATION(crypto_kem_keypair, (uint8_t *pk, uint8_t *sk), (pk, sk))
{
    struct {
        workspace work;
        uint8_t seed[SEED_BYTES];
    } s;
    uint8_t *rejection = sk + SK_REJECTION_AT;

    /* Two draws, not one: NIST's generator gives other bytes otherwise. */
    if (wipe_randombytes(SEED_DRAWN_FIRST ? s.seed : rejection, SEED_BYTES) != 0 ||
        wipe_randombytes(SEED_DRAWN_FIRST ? rejection : s.seed, SEED_BYTES) != 0) {
        memset(pk, 0, CRYPTO_PUBLICKEYBYTES);
        memset(sk, 0, CRYPTO_SECRETKEYBYTES);
        return NO_RANDOMNESS;
    }
    split_seed(&s.work, s.seed, pk);
    pke_keypair(&s.work, pk, sk, s.seed);
    memcpy(sk + SK_PUBLIC_KEY_AT, pk, CRYPTO_PUBLICKEYBYTES);
    return 0;
}

WIPE_OPERATION(crypto_kem_enc, (uint8_t *ct, uint8_t *ss, const uint8_t *pk), (ct, ss, pk))
{
    struct {
        workspace work;
        uint8_t message[MESSAGE_BYTES], coins[SEED_BYTES];
    } s;

    if (wipe_randombytes(s.message, MESSAGE_BYTES) != 0) {
        memset(ct, 0, CRYPTO_CIPHERTEXTBYTES);
        memset(ss, 0, CRYPTO_BYTES);
        return NO_RANDOMNESS;
    }
    begin_g(&s.work, s.message, MESSAGE_BYTES, pk, CRYPTO_PUBLICKEYBYTES);
    read_g(&s.work, s.coins, SEED_BYTES);
    read_g(&s.work, ss, CRYPTO_BYTES);
    pke_encrypt(&s.work, ct, pk, s.message, s.coins);
    return 0;
}

WIPE_OPERATION(crypto_kem_dec, (uint8_t *ss, const uint8_t *ct, const uint8_t *sk), (ss, ct, sk))
{
    struct {
        workspace work;
        uint8_t message[MESSAGE_BYTES], coins[SEED_BYTES], key[CRYPTO_BYTES];
    } s;
    const uint8_t *pk = sk + SK_PUBLIC_KEY_AT;

    pke_decrypt(&s.work, s.message, ct, sk);
    begin_g(&s.work, s.message, MESSAGE_BYTES, pk, CRYPTO_PUBLICKEYBYTES);
    read_g(&s.work, s.coins, SEED_BYTES);
    read_g(&s.work, s.key, CRYPTO_BYTES);
    uint32_t rejected = pke_differs(&s.work, ct, pk, s.message, s.coins);

    begin_g(&s.work, sk + SK_REJECTION_AT + REJECTION_KEY_SLIP, SEED_BYTES, ct, CRYPTO_CIPHERTEXTBYTES);
    read_g(&s.work, s.work.stream, SEED_BYTES + CRYPTO_BYTES);
    ct_copy_if(rejected, s.key, s.work.stream + SEED_BYTES, CRYPTO_BYTES);
    memcpy(ss, s.key, CRYPTO_BYTES);
    return 0;
}
