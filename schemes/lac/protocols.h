/* LAC's other three primitives. Key pairs come from crypto_kem_keypair. Buffers may have any alignment and
 * must not overlap. Neither exchange detects a damaged message: the two keys then merely differ.
 * If randombytes fails, a function that draws from it returns -2, with its outputs all zero. */
#ifndef LAC_PROTOCOLS_H
#define LAC_PROTOCOLS_H

#include <stddef.h>
#include <stdint.h>

#include "params.h"

/* ---- LAC.CPA: encryption of 0 to 32 bytes, secure against chosen plaintexts only ---- */

#define LAC_CPA_CIPHERTEXT_BYTES(message_bytes) (N + C2_BYTES((message_bytes) + PARITY_BYTES))
#define LAC_BAD_LENGTH                          (-1)

/* Write LAC_CPA_CIPHERTEXT_BYTES(m_bytes) bytes to c and return their number. If m_bytes is above 32,
 * write and draw nothing and return LAC_BAD_LENGTH. */
int lac_cpa_encrypt(uint8_t *c, const uint8_t *m, size_t m_bytes, const uint8_t pk[PUBLIC_KEY_BYTES]);

/* Write the message, at most 32 bytes, to m and return its length. If no message has a ciphertext of
 * c_bytes, write nothing and return LAC_BAD_LENGTH. Too many errors for the code go unreported. */
int lac_cpa_decrypt(uint8_t *m, const uint8_t *c, size_t c_bytes, const uint8_t sk[SECRET_KEY_BYTES]);

/* ---- LAC.KE: unauthenticated key exchange. Alice makes a key pair FOR ONE USE and sends pk ---- */

/* Bob: make the reply c and the key. Returns 0. */
int lac_ke_respond(uint8_t c[CIPHERTEXT_BYTES], uint8_t key[KEY_BYTES], const uint8_t pk[PUBLIC_KEY_BYTES]);

/* Alice: derive the key from the reply. Returns 0. */
int lac_ke_finish(uint8_t key[KEY_BYTES], const uint8_t c[CIPHERTEXT_BYTES],
                  const uint8_t sk[SECRET_KEY_BYTES]);

/* ---- LAC.AKE: key exchange between owners of long-term key pairs ---- */

/* The offer is a one-time public key and an encapsulation to Bob; the reply is an encapsulation to Alice and
 * an encryption to the one-time key. Alice's state is the one-time secret key and her encapsulated key. */
#define LAC_AKE_OFFER_BYTES (PUBLIC_KEY_BYTES + CIPHERTEXT_BYTES)
#define LAC_AKE_REPLY_BYTES (2 * CIPHERTEXT_BYTES)
#define LAC_AKE_STATE_BYTES (SECRET_KEY_BYTES + KEY_BYTES)

/* Alice: make the offer, and a secret state that she uses once and then wipes. Returns 0. */
int lac_ake_start(uint8_t offer[LAC_AKE_OFFER_BYTES], uint8_t state[LAC_AKE_STATE_BYTES],
                  const uint8_t pk_bob[PUBLIC_KEY_BYTES], const uint8_t sk_alice[SECRET_KEY_BYTES]);

/* Bob: make the reply and the key. Returns 0. */
int lac_ake_respond(uint8_t reply[LAC_AKE_REPLY_BYTES], uint8_t key[KEY_BYTES],
                    const uint8_t offer[LAC_AKE_OFFER_BYTES], const uint8_t pk_alice[PUBLIC_KEY_BYTES],
                    const uint8_t sk_bob[SECRET_KEY_BYTES]);

/* Alice: derive the key from the reply. Returns 0. */
int lac_ake_finish(uint8_t key[KEY_BYTES], const uint8_t reply[LAC_AKE_REPLY_BYTES],
                   const uint8_t state[LAC_AKE_STATE_BYTES], const uint8_t pk_bob[PUBLIC_KEY_BYTES],
                   const uint8_t sk_alice[SECRET_KEY_BYTES]);

#endif
