/* AES by table look-up, for public keys and data only. Words have their first byte lowest. */
#include "pqm4/aes-publicinputs.h"

#include <string.h>

#include "aes/public.h"
#include "bytes.h"

#define ROUNDS(key_bits) ((key_bits) / 32 + 6)

static inline uint32_t column(uint32_t word, unsigned row)
{
    return aes_public_table[word >> 8 * row & 0xFF];
}

/* Row r of the result is the S-box of row r of word r. The table has S(x) in its second byte. */
static inline uint32_t substituted(uint32_t a, uint32_t b, uint32_t c, uint32_t d)
{
    return (column(a, 0) >> 8 & 0xFF) | (column(b, 1) & 0xFF00) | (column(c, 2) & 0xFF0000) |
           (column(d, 3) & 0xFF0000) << 8;
}

static inline uint32_t mixed(uint32_t a, uint32_t b, uint32_t c, uint32_t d)
{
    return column(a, 0) ^ rotate32(column(b, 1), 24) ^ rotate32(column(c, 2), 16) ^ rotate32(column(d, 3), 8);
}

/* FIPS 197, section 5.2. */
static void expand(uint32_t *words, const uint8_t *key, size_t rounds)
{
    const size_t key_words = rounds - 6;
    uint32_t constant = 1;
    memcpy(words, key, 4 * key_words);
    for (size_t i = key_words, place = 0; i < 4 * (rounds + 1);
         i++, place = place + 1 < key_words ? place + 1 : 0) {
        uint32_t word = words[i - 1];
        if (place == 0 || (key_words == 8 && place == 4))
            word = substituted(word, word, word, word);
        if (place == 0) {
            word = rotate32(word, 8) ^ constant;
            constant = constant << 1 ^ (constant >> 7) * 0x11B;
        }
        words[i] = words[i - key_words] ^ word;
    }
}

static void encrypt(uint8_t *out, const uint8_t *in, const uint32_t *key, size_t rounds)
{
    uint32_t a = load32(in) ^ key[0], b = load32(in + 4) ^ key[1], c = load32(in + 8) ^ key[2],
             d = load32(in + 12) ^ key[3];
    for (key += 4; rounds > 1; rounds--, key += 4) {
        const uint32_t first = mixed(a, b, c, d), second = mixed(b, c, d, a), third = mixed(c, d, a, b);
        d = mixed(d, a, b, c) ^ key[3];
        a = first ^ key[0];
        b = second ^ key[1];
        c = third ^ key[2];
    }
    store32(out, substituted(a, b, c, d) ^ key[0]);
    store32(out + 4, substituted(b, c, d, a) ^ key[1]);
    store32(out + 8, substituted(c, d, a, b) ^ key[2]);
    store32(out + 12, substituted(d, a, b, c) ^ key[3]);
}

static void ctr(uint8_t *out, size_t length, const uint8_t *nonce, const uint32_t *key, size_t rounds)
{
    uint8_t block[AES_BLOCKBYTES];
    memcpy(block, nonce, AESCTR_NONCEBYTES);
    for (size_t at = 0; at < length; at += sizeof block) {
        store32(block + AESCTR_NONCEBYTES, __builtin_bswap32((uint32_t)(at / sizeof block)));
        encrypt(length - at < sizeof block ? block : out + at, block, key, rounds);
    }
    memcpy(out + length - length % sizeof block, block, length % sizeof block);
}

#define AES_DEFINE(name, bits)                                                                               \
    void name##_ecb_keyexp_publicinputs(name##ctx_publicinputs *context, const unsigned char *key)           \
    {                                                                                                        \
        expand(context->sk_exp, key, ROUNDS(bits));                                                          \
    }                                                                                                        \
    void name##_ctr_keyexp_publicinputs(name##ctx_publicinputs *context, const unsigned char *key)           \
    {                                                                                                        \
        expand(context->sk_exp, key, ROUNDS(bits));                                                          \
    }                                                                                                        \
    void name##_ecb_publicinputs(unsigned char *out, const unsigned char *in, size_t blocks,                 \
                                 const name##ctx_publicinputs *context)                                      \
    {                                                                                                        \
        for (size_t at = 0; at < blocks * AES_BLOCKBYTES; at += AES_BLOCKBYTES)                              \
            encrypt(out + at, in + at, context->sk_exp, ROUNDS(bits));                                       \
    }                                                                                                        \
    void name##_ctr_publicinputs(unsigned char *out, size_t length, const unsigned char *nonce,              \
                                 const name##ctx_publicinputs *context)                                      \
    {                                                                                                        \
        ctr(out, length, nonce, context->sk_exp, ROUNDS(bits));                                              \
    }                                                                                                        \
    void name##_ctx_release_publicinputs(name##ctx_publicinputs *context)                                    \
    {                                                                                                        \
        memset(context, 0, sizeof *context);                                                                 \
    }

AES_DEFINE(aes128, 128)
AES_DEFINE(aes192, 192)
AES_DEFINE(aes256, 256)
