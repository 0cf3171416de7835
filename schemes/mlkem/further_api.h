/* Key generation and encapsulation with the caller's randomness, which must be secret and uniform: the 64
 * bytes d and z of a key pair, and the 32 bytes m of an encapsulation. */
int crypto_kem_keypair_derand(uint8_t *pk, uint8_t *sk, const uint8_t *coins);
int crypto_kem_enc_derand(uint8_t *ct, uint8_t *ss, const uint8_t *pk, const uint8_t *coins);

/* The input checks of FIPS 203, sections 7.2 and 7.3: 0 for a key that passes, and else -1. Encapsulation
 * does the first itself, and then returns -1 with its outputs all zero. Do the second once on a secret key
 * that comes from elsewhere. */
int crypto_kem_check_pk(const uint8_t *pk);
int crypto_kem_check_sk(const uint8_t *sk);
