/* The aes.h of pqm4 and PQClean, over this suite's constant-time AES.
 *
 * Contexts are opaque, and either key expansion serves both modes; releasing a context wipes it. ctr writes
 * the keystream for a 12-byte nonce followed by a 32-bit big-endian counter from 0. */
#ifndef PQM4_AES_H
#define PQM4_AES_H

#include <stdint.h>
#include <stdlib.h>

#define AES128_KEYBYTES   16
#define AES192_KEYBYTES   24
#define AES256_KEYBYTES   32
#define AESCTR_NONCEBYTES 12
#define AES_BLOCKBYTES    16

#define AES_DECLARE(name, suffix, words)                                                                     \
    typedef struct {                                                                                         \
        uint32_t sk_exp[words];                                                                              \
    } name##ctx##suffix;                                                                                     \
    void name##_ecb_keyexp##suffix(name##ctx##suffix *context, const unsigned char *key);                    \
    void name##_ctr_keyexp##suffix(name##ctx##suffix *context, const unsigned char *key);                    \
    void name##_ecb##suffix(unsigned char *out, const unsigned char *in, size_t blocks,                      \
                            const name##ctx##suffix *context);                                               \
    void name##_ctr##suffix(unsigned char *out, size_t length, const unsigned char *nonce,                   \
                            const name##ctx##suffix *context);                                               \
    void name##_ctx_release##suffix(name##ctx##suffix *context)

AES_DECLARE(aes128, , 120);
AES_DECLARE(aes192, , 120);
AES_DECLARE(aes256, , 120);

#endif
