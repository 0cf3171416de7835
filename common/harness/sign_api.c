/* Tells the host what a signature's api.h declares: it reads this table from the ELF file.
 * For a PQClean folder, API_PREFIX is the prefix of its names. */
#include "entry_table.h"

#ifdef API_ADAPTED
/* Outside code may have these as macros, or with NIST's 64-bit lengths. The host zeroes 8 bytes for a length
 * that comes back. */
int harness_crypto_sign(void *sm, void *smlen, const void *m, size_t mlen, const void *sk)
{
    return API(crypto_sign)(sm, smlen, m, mlen, sk);
}

int harness_crypto_sign_open(void *m, void *mlen, const void *sm, size_t smlen, const void *pk)
{
    return API(crypto_sign_open)(m, mlen, sm, smlen, pk);
}
#define SIGN harness_crypto_sign
#define OPEN harness_crypto_sign_open
#else
#define SIGN API(crypto_sign)
#define OPEN API(crypto_sign_open)
#endif

const struct {
    uintptr_t sizes[3];
    any_function operations[3];
} harness_sign = {
    {API(CRYPTO_PUBLICKEYBYTES), API(CRYPTO_SECRETKEYBYTES), API(CRYPTO_BYTES)},
    {(any_function)API(crypto_sign_keypair), (any_function)SIGN, (any_function)OPEN},
};
