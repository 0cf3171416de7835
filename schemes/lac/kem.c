/* LAC.CCA: the Fujisaki-Okamoto transform with implicit rejection. Contracts: api.h and kem.h. */
#include "kem.h"

#include <string.h>

#include "api.h"
#include "bch.h"
#include "ct.h"
#include "pke.h"
#include "sha2/sha2.h"
#include "wipe/wipe.h"

/* Not inlined, so that the hash context is off the stack while a product is on it. */
CT_KEEP_APART void hash_two(uint8_t out[KEY_BYTES], const uint8_t *first, size_t first_bytes,
                            const uint8_t *second, size_t second_bytes)
{
    sha2_256_context hash;
    sha2_256_init(&hash);
    sha2_256_update(&hash, first, first_bytes);
    sha2_256_update(&hash, second, second_bytes);
    sha2_256_final(&hash, out);
}

WIPE_OPERATION(crypto_kem_keypair, (uint8_t *pk, uint8_t *sk), (pk, sk))
{
    uint8_t seed[SEED_BYTES];
    if (wipe_randombytes(seed, sizeof seed) != 0) {
        memset(pk, 0, CRYPTO_PUBLICKEYBYTES);
        memset(sk, 0, CRYPTO_SECRETKEYBYTES);
        return NO_RANDOMNESS;
    }
    pke_keypair(pk, sk, seed);
    return 0;
}

void kem_encapsulate(uint8_t ct[CIPHERTEXT_BYTES], uint8_t ss[KEY_BYTES], const uint8_t pk[PUBLIC_KEY_BYTES],
                     const uint8_t m[MESSAGE_BYTES])
{
    uint8_t word[CODEWORD_BYTES], coins[SEED_BYTES];
    memcpy(word, m, MESSAGE_BYTES);
    bch_encode(word);
    sha2_256_chain(coins, 1, m);
    pke_encrypt(ct, word, CODEWORD_BYTES, pk, coins);
    hash_two(ss, m, MESSAGE_BYTES, ct, CIPHERTEXT_BYTES);
}

WIPE_OPERATION(crypto_kem_enc, (uint8_t *ct, uint8_t *ss, const uint8_t *pk), (ct, ss, pk))
{
    uint8_t m[MESSAGE_BYTES];
    if (wipe_randombytes(m, sizeof m) != 0) {
        memset(ct, 0, CRYPTO_CIPHERTEXTBYTES);
        memset(ss, 0, CRYPTO_BYTES);
        return NO_RANDOMNESS;
    }
    kem_encapsulate(ct, ss, pk, m);
    return 0;
}

WIPE_OPERATION(crypto_kem_dec, (uint8_t *ss, const uint8_t *ct, const uint8_t *sk), (ss, ct, sk))
{
    uint8_t word[CODEWORD_BYTES]; /* starts with the message */
    uint8_t digest[SEED_BYTES];

    pke_decrypt(word, CODEWORD_BYTES, ct, sk);
    bch_correct(word);
    bch_encode(word);
    sha2_256_chain(digest, 1, word);
    const uint32_t rejected = pke_differs(ct, word, PUBLIC_KEY_IN(sk), digest);

    sha2_256(digest, sk, N);
    ct_copy_if(rejected, word, digest, MESSAGE_BYTES);
    hash_two(ss, word, MESSAGE_BYTES, ct, CIPHERTEXT_BYTES);
    return 0;
}
