#include "pqm4/aes.h"

#include <string.h>

#include "aes/kernels.h"
#include "bytes.h"
#include "ct.h"
#include "pqm4/keep_scratch.h"

_Static_assert(sizeof(aes_key) == sizeof(aes256ctx), "a context is an aes_key");

#define ROUNDS(key_bits) ((key_bits) / 32 + 6)

/* FIPS 197, section 5.2. AES-256 has a kernel of its own. */
static void expand(aes_key *expanded, const uint8_t *key, size_t rounds)
{
    if (rounds == AES256_ROUNDS) {
        aes_expand_key(expanded, key);
        return;
    }
    size_t key_words = rounds - 6, next_turn = key_words;
    uint32_t word = 0, constant = 1;
    for (size_t i = 0; i < 4 * (rounds + 1); i++) {
        if (i == next_turn) {
            word = aes_sub_word(word >> 8 | word << 24) ^ constant;
            constant = constant << 1 ^ (constant >> 7) * 0x11B;
            next_turn += key_words;
        }
        if (i < key_words)
            word = load32(key + 4 * i);
        else
            word ^= expanded->slices[(i - key_words) / 4][(i - key_words) % 4];
        expanded->slices[i / 4][i % 4] = word;
    }
    aes_slice_key(expanded, rounds);
}

static void ecb(uint8_t *out, const uint8_t *in, size_t blocks, const aes_key *key, size_t rounds)
{
    /* cppcheck-suppress ctuuninitvar ; it takes the functions of one AES_DEFINE for each other */
    for (; blocks >= 2; blocks -= 2, in += AES_PAIR_BYTES, out += AES_PAIR_BYTES)
        aes_encrypt_pair(key, out, in, rounds);
    if (blocks > 0) {
        uint8_t pair[AES_PAIR_BYTES] = {0};
        memcpy(pair, in, AES_BLOCK_BYTES);
        aes_encrypt_pair(key, pair, pair, rounds);
        memcpy(out, pair, AES_BLOCK_BYTES);
        ct_wipe(pair, sizeof pair);
    }
}

static void ctr(uint8_t *out, size_t length, const uint8_t *nonce, const aes_key *key, size_t rounds)
{
    uint8_t pair[AES_PAIR_BYTES];
    memcpy(pair, nonce, AESCTR_NONCEBYTES);
    memcpy(pair + AES_BLOCK_BYTES, nonce, AESCTR_NONCEBYTES);
    for (uint32_t counter = 0; length > 0; counter += 2) {
        store32(pair + AESCTR_NONCEBYTES, __builtin_bswap32(counter));
        store32(pair + AES_BLOCK_BYTES + AESCTR_NONCEBYTES, __builtin_bswap32(counter + 1));
        if (length < AES_PAIR_BYTES) {
            aes_encrypt_pair(key, pair, pair, rounds);
            memcpy(out, pair, length);
            break;
        }
        aes_encrypt_pair(key, out, pair, rounds);
        out += AES_PAIR_BYTES;
        length -= AES_PAIR_BYTES;
    }
    ct_wipe(pair, sizeof pair);
}

#define AES_DEFINE(name, bits)                                                                               \
    void name##_ecb_keyexp(name##ctx *context, const unsigned char *key)                                     \
    {                                                                                                        \
        KEEP_SCRATCH;                                                                                        \
        expand((aes_key *)context, key, ROUNDS(bits));                                                       \
    }                                                                                                        \
    void name##_ctr_keyexp(name##ctx *context, const unsigned char *key)                                     \
    {                                                                                                        \
        KEEP_SCRATCH;                                                                                        \
        expand((aes_key *)context, key, ROUNDS(bits));                                                       \
    }                                                                                                        \
    void name##_ecb(unsigned char *out, const unsigned char *in, size_t blocks, const name##ctx *context)    \
    {                                                                                                        \
        KEEP_SCRATCH;                                                                                        \
        ecb(out, in, blocks, (const aes_key *)context, ROUNDS(bits));                                        \
    }                                                                                                        \
    void name##_ctr(unsigned char *out, size_t length, const unsigned char *nonce, const name##ctx *context) \
    {                                                                                                        \
        KEEP_SCRATCH;                                                                                        \
        ctr(out, length, nonce, (const aes_key *)context, ROUNDS(bits));                                     \
    }                                                                                                        \
    void name##_ctx_release(name##ctx *context)                                                              \
    {                                                                                                        \
        ct_wipe(context, sizeof *context);                                                                   \
    }

AES_DEFINE(aes128, 128)
AES_DEFINE(aes192, 192)
AES_DEFINE(aes256, 256)
