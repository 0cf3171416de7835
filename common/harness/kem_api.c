/* Tells the host what api.h declares: it reads this table from the ELF file.
 * For a PQClean folder, API_PREFIX is the prefix of its names. */
#include "entry_table.h"

const struct {
    uintptr_t sizes[4];
    any_function operations[3];
} harness_kem = {
    {API(CRYPTO_PUBLICKEYBYTES), API(CRYPTO_SECRETKEYBYTES), API(CRYPTO_CIPHERTEXTBYTES), API(CRYPTO_BYTES)},
    {(any_function)API(crypto_kem_keypair), (any_function)API(crypto_kem_enc),
     (any_function)API(crypto_kem_dec)},
};
