/* LAC.CPA, LAC.KE and LAC.AKE. Contracts: protocols.h. */
#include "protocols.h"

#include <string.h>

#include "aes/aes.h"
#include "api.h"
#include "bch.h"
#include "kem.h"
#include "pke.h"
#include "sha2/sha2.h"
#include "wipe/wipe.h"

WIPE_OPERATION(lac_cpa_encrypt,
               (uint8_t *c, const uint8_t *m, size_t m_bytes, const uint8_t pk[PUBLIC_KEY_BYTES]),
               (c, m, m_bytes, pk))
{
    if (m_bytes > MESSAGE_BYTES) {
        return LAC_BAD_LENGTH;
    }
    uint8_t word[CODEWORD_BYTES] = {0}, coins[SEED_BYTES];
    for (size_t i = 0; i < m_bytes; i++) {
        word[MESSAGE_BYTES - m_bytes + i] = m[i];
    }
    bch_encode(word);
    if (wipe_randombytes(coins, sizeof coins) != 0) {
        memset(c, 0, LAC_CPA_CIPHERTEXT_BYTES(m_bytes));
        return NO_RANDOMNESS;
    }
    pke_encrypt(c, word + MESSAGE_BYTES - m_bytes, m_bytes + PARITY_BYTES, pk, coins);
    return (int)LAC_CPA_CIPHERTEXT_BYTES(m_bytes);
}

WIPE_OPERATION(lac_cpa_decrypt,
               (uint8_t *m, const uint8_t *c, size_t c_bytes, const uint8_t sk[SECRET_KEY_BYTES]),
               (m, c, c_bytes, sk))
{
    if (c_bytes < LAC_CPA_CIPHERTEXT_BYTES(0) || c_bytes > CIPHERTEXT_BYTES || c_bytes % C2_BYTES(1) != 0) {
        return LAC_BAD_LENGTH;
    }
    const size_t m_bytes = (c_bytes - LAC_CPA_CIPHERTEXT_BYTES(0)) / C2_BYTES(1);
    uint8_t word[CODEWORD_BYTES] = {0};
    pke_decrypt(word + MESSAGE_BYTES - m_bytes, m_bytes + PARITY_BYTES, c, sk);
    bch_decode(word);
    for (size_t i = 0; i < m_bytes; i++) {
        m[i] = word[MESSAGE_BYTES - m_bytes + i];
    }
    return (int)m_bytes;
}

/* The submission hashes N bytes of pk, which leaves out its last 32. */
static void ke_key(uint8_t key[KEY_BYTES], const uint8_t *pk, const uint8_t m[MESSAGE_BYTES])
{
    hash_two(key, pk, N, m, MESSAGE_BYTES);
}

WIPE_OPERATION(lac_ke_respond,
               (uint8_t c[CIPHERTEXT_BYTES], uint8_t key[KEY_BYTES], const uint8_t pk[PUBLIC_KEY_BYTES]),
               (c, key, pk))
{
    uint8_t m[MESSAGE_BYTES];
    if (wipe_randombytes(m, sizeof m) != 0 || lac_cpa_encrypt(c, m, sizeof m, pk) < 0) {
        memset(c, 0, CIPHERTEXT_BYTES);
        memset(key, 0, KEY_BYTES);
        return NO_RANDOMNESS;
    }
    ke_key(key, pk, m);
    return 0;
}

WIPE_OPERATION(lac_ke_finish,
               (uint8_t key[KEY_BYTES], const uint8_t c[CIPHERTEXT_BYTES],
                const uint8_t sk[SECRET_KEY_BYTES]),
               (key, c, sk))
{
    uint8_t m[MESSAGE_BYTES];
    lac_cpa_decrypt(m, c, CIPHERTEXT_BYTES, sk);
    ke_key(key, PUBLIC_KEY_IN(sk), m);
    return 0;
}

/* Encapsulate a message that depends on one's own secret key as well as on fresh randomness. */
static int seeded_encapsulate(uint8_t *ct, uint8_t *ss, const uint8_t *peer_pk, const uint8_t *own_sk)
{
    uint8_t m[MESSAGE_BYTES];
    if (wipe_randombytes(m, sizeof m) != 0) {
        return NO_RANDOMNESS;
    }
    hash_two(m, m, sizeof m, own_sk, SECRET_KEY_BYTES);
    aes_keystream(m, sizeof m, m);
    kem_encapsulate(ct, ss, peer_pk, m);
    return 0;
}

/* The three secrets of a session: encapsulated by Alice, encapsulated by Bob, and encrypted by Bob. */
enum { FROM_ALICE, FROM_BOB, ONE_TIME, SHARES };

static void ake_key(uint8_t key[KEY_BYTES], const uint8_t *pk_alice, const uint8_t *pk_bob,
                    const uint8_t *pk_once, const uint8_t *reply, const uint8_t *shares)
{
    sha2_256_context hash;
    sha2_256_init(&hash);
    sha2_256_update(&hash, pk_alice, PUBLIC_KEY_BYTES);
    sha2_256_update(&hash, pk_bob, PUBLIC_KEY_BYTES);
    sha2_256_update(&hash, pk_once, PUBLIC_KEY_BYTES);
    sha2_256_update(&hash, reply + CIPHERTEXT_BYTES, CIPHERTEXT_BYTES);
    sha2_256_update(&hash, shares, SHARES * KEY_BYTES);
    sha2_256_final(&hash, key);
}

WIPE_OPERATION(lac_ake_start,
               (uint8_t offer[LAC_AKE_OFFER_BYTES], uint8_t state[LAC_AKE_STATE_BYTES],
                const uint8_t pk_bob[PUBLIC_KEY_BYTES], const uint8_t sk_alice[SECRET_KEY_BYTES]),
               (offer, state, pk_bob, sk_alice))
{
    if (crypto_kem_keypair(offer, state) != 0 ||
        seeded_encapsulate(offer + PUBLIC_KEY_BYTES, state + SECRET_KEY_BYTES, pk_bob, sk_alice) != 0) {
        memset(offer, 0, LAC_AKE_OFFER_BYTES);
        memset(state, 0, LAC_AKE_STATE_BYTES);
        return NO_RANDOMNESS;
    }
    return 0;
}

WIPE_OPERATION(lac_ake_respond,
               (uint8_t reply[LAC_AKE_REPLY_BYTES], uint8_t key[KEY_BYTES],
                const uint8_t offer[LAC_AKE_OFFER_BYTES], const uint8_t pk_alice[PUBLIC_KEY_BYTES],
                const uint8_t sk_bob[SECRET_KEY_BYTES]),
               (reply, key, offer, pk_alice, sk_bob))
{
    uint8_t shares[SHARES][KEY_BYTES];
    if (seeded_encapsulate(reply, shares[FROM_BOB], pk_alice, sk_bob) != 0 ||
        wipe_randombytes(shares[ONE_TIME], KEY_BYTES) != 0 ||
        lac_cpa_encrypt(reply + CIPHERTEXT_BYTES, shares[ONE_TIME], KEY_BYTES, offer) < 0) {
        memset(reply, 0, LAC_AKE_REPLY_BYTES);
        memset(key, 0, KEY_BYTES);
        return NO_RANDOMNESS;
    }
    crypto_kem_dec(shares[FROM_ALICE], offer + PUBLIC_KEY_BYTES, sk_bob);
    ake_key(key, pk_alice, PUBLIC_KEY_IN(sk_bob), offer, reply, (const uint8_t *)shares);
    return 0;
}

WIPE_OPERATION(lac_ake_finish,
               (uint8_t key[KEY_BYTES], const uint8_t reply[LAC_AKE_REPLY_BYTES],
                const uint8_t state[LAC_AKE_STATE_BYTES], const uint8_t pk_bob[PUBLIC_KEY_BYTES],
                const uint8_t sk_alice[SECRET_KEY_BYTES]),
               (key, reply, state, pk_bob, sk_alice))
{
    uint8_t shares[SHARES][KEY_BYTES];
    memcpy(shares[FROM_ALICE], state + SECRET_KEY_BYTES, KEY_BYTES);
    crypto_kem_dec(shares[FROM_BOB], reply, sk_alice);
    lac_cpa_decrypt(shares[ONE_TIME], reply + CIPHERTEXT_BYTES, CIPHERTEXT_BYTES, state);
    ake_key(key, PUBLIC_KEY_IN(sk_alice), pk_bob, PUBLIC_KEY_IN(state), reply, (const uint8_t *)shares);
    return 0;
}
