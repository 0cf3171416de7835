/* Portable bitsliced AES. Two blocks fill eight words: word i holds bit i of every byte, and the byte in
 * row r and column c of block b is at bit 8r + 2c + b. */
#include "aes/kernels.h"

#include <string.h>

#include "bytes.h"
#include "ct.h"

/* Exchange the index of a word with the index of a bit within its byte. This is its own inverse. */
static void transpose(uint32_t s[8])
{
    static const uint32_t masks[3] = {0x55555555, 0x33333333, 0x0F0F0F0F};
#pragma GCC unroll 3
    for (unsigned level = 0; level < 3; level++) {
        unsigned step = 1u << level;
#pragma GCC unroll 8
        for (unsigned i = 0; i < 8; i++) {
            if (i & step)
                continue;
            uint32_t moved = (s[i] >> step ^ s[i + step]) & masks[level];
            s[i + step] ^= moved;
            s[i] ^= moved << step;
        }
    }
}

/* The 113-gate S-box circuit of Boyar and Peralta, as shortened by Calik. u0 is the top bit. */
static void sub_bytes(uint32_t s[8])
{
    uint32_t u0 = s[7], u1 = s[6], u2 = s[5], u3 = s[4], u4 = s[3], u5 = s[2], u6 = s[1], u7 = s[0];

    /* Into the tower field. */
    uint32_t y14 = u3 ^ u5, y13 = u0 ^ u6, y9 = u0 ^ u3, y8 = u0 ^ u5, t0 = u1 ^ u2, y1 = t0 ^ u7;
    uint32_t y4 = y1 ^ u3, y12 = y13 ^ y14, y2 = y1 ^ u0, y5 = y1 ^ u6, y3 = y5 ^ y8, t1 = u4 ^ y12;
    uint32_t y15 = t1 ^ u5, y20 = t1 ^ u1, y6 = y15 ^ u7, y10 = y15 ^ t0, y11 = y20 ^ y9, y7 = u7 ^ y11;
    uint32_t y17 = y10 ^ y11, y19 = y10 ^ y8, y16 = t0 ^ y11, y21 = y13 ^ y16, y18 = u0 ^ y16;

    /* The norm, in GF(16). */
    uint32_t t2 = y12 & y15, t4 = (y3 & y6) ^ t2, t6 = (y4 & u7) ^ t2;
    uint32_t t7 = y13 & y16, t9 = (y5 & y1) ^ t7, t11 = (y2 & y7) ^ t7;
    uint32_t t12 = y9 & y11, t14 = (y14 & y17) ^ t12, t16 = (y8 & y10) ^ t12;
    uint32_t t21 = t4 ^ t14 ^ y20, t22 = t6 ^ t16 ^ y19, t23 = t9 ^ t14 ^ y21, t24 = t11 ^ t16 ^ y18;

    /* Its inverse. */
    uint32_t t25 = t21 ^ t22, t26 = t21 & t23, t27 = t24 ^ t26, t29 = (t25 & t27) ^ t22;
    uint32_t t33 = ((t22 ^ t26) & (t23 ^ t24)) ^ t24, t36 = t24 & (t27 ^ t33), t37 = t36 ^ t23 ^ t33;
    uint32_t t40 = t25 ^ (t29 & (t27 ^ t36)), t41 = t40 ^ t37, t42 = t29 ^ t33, t43 = t29 ^ t40;
    uint32_t t44 = t33 ^ t37, t45 = t42 ^ t41;

    /* The two products that give the inverse in GF(256). */
    uint32_t z0 = t44 & y15, z1 = t37 & y6, z2 = t33 & u7, z3 = t43 & y16, z4 = t40 & y1, z5 = t29 & y7;
    uint32_t z6 = t42 & y11, z7 = t45 & y17, z8 = t41 & y10, z9 = t44 & y12, z10 = t37 & y3, z11 = t33 & y4;
    uint32_t z12 = t43 & y13, z13 = t40 & y5, z14 = t29 & y2, z15 = t42 & y9, z16 = t45 & y14, z17 = t41 & y8;

    /* Out of the tower field, and the affine map. */
    uint32_t c1 = z15 ^ z16, c2 = z10 ^ c1, c3 = z9 ^ c2, c4 = z0 ^ z2, c6 = z3 ^ z4, c8 = z7 ^ c6;
    uint32_t c10 = c8 ^ z8 ^ z12 ^ c4, c14 = c4 ^ z3 ^ z5, c16 = z6 ^ c8, c17 = z14 ^ c10;
    uint32_t c18 = z13 ^ c1 ^ c14;
    s[7] = c3 ^ c16;
    s[4] = c3 ^ c6 ^ z1 ^ z0;
    s[6] = ~(s[4] ^ c16);
    s[5] = ~(c17 ^ z15 ^ c16 ^ z17);
    s[3] = c14 ^ s[4];
    s[2] = c2 ^ z11 ^ c17;
    s[1] = ~(c10 ^ c18);
    s[0] = ~(z12 ^ c18);
}

static void shift_rows(uint32_t s[8])
{
    for (size_t i = 0; i < 8; i++) {
        uint32_t w = s[i];
        w = (w & 0x00FF00FF) | (w >> 2 & 0x3F003F00) | (w << 6 & 0xC000C000);    /* rows 1 and 3 by one */
        s[i] = (w & 0x0000FFFF) | (w >> 4 & 0x0F0F0000) | (w << 4 & 0xF0F00000); /* rows 2 and 3 by two */
    }
}

/* Row r becomes 2(a[r] + a[r+1]) + a[r+1] + (a[r+2] + a[r+3]), modulo x^8 + x^4 + x^3 + x + 1. */
static void mix_columns(uint32_t s[8])
{
    uint32_t top = s[7] ^ rotate32(s[7], 8), below = 0;
#pragma GCC unroll 8
    for (unsigned i = 0; i < 8; i++) {
        uint32_t next = rotate32(s[i], 8), sum = s[i] ^ next;
        s[i] = below ^ (0x1B >> i & 1 ? top : 0) ^ next ^ rotate32(sum, 16);
        below = sum;
    }
}

static void add_round_key(uint32_t s[8], const uint32_t key[8])
{
    for (size_t i = 0; i < 8; i++)
        s[i] ^= key[i];
}

uint32_t aes_sub_word(uint32_t word)
{
    uint32_t s[8], result = 0;
    for (unsigned i = 0; i < 8; i++)
        s[i] = word >> i;
    sub_bytes(s);
    for (unsigned i = 0; i < 8; i++)
        result |= (s[i] & 0x01010101) << i;
    ct_wipe(s, sizeof s);
    return result;
}

void aes_slice_key(aes_key *key, size_t rounds)
{
    for (size_t round = 0; round <= rounds; round++) {
        uint32_t *s = key->slices[round];
        for (size_t i = 7; i > 0; i--) /* both blocks get the same key */
            s[i] = s[i / 2];
        transpose(s);
    }
}

void aes_expand_key(aes_key *expanded, const uint8_t key[32])
{
    for (size_t i = 0; i < 8; i++)
        expanded->slices[i / 4][i % 4] = load32(key + 4 * i);
    for (size_t round = 2; round <= AES256_ROUNDS; round++) {
        uint32_t word = aes_sub_word(expanded->slices[round - 1][3]);
        if (round % 2 == 0)
            word = rotate32(word, 8) ^ 1u << (round / 2 - 1);
        for (size_t i = 0; i < 4; i++)
            expanded->slices[round][i] = word ^= expanded->slices[round - 2][i];
    }
    aes_slice_key(expanded, AES256_ROUNDS);
}

void aes_encrypt_pair(const aes_key *key, uint8_t out[AES_PAIR_BYTES], const uint8_t in[AES_PAIR_BYTES],
                      size_t rounds)
{
    uint32_t s[8]; /* the columns of the two blocks in turn */
    for (size_t i = 0; i < 8; i++)
        s[i] = load32(in + AES_BLOCK_BYTES * (i % 2) + 4 * (i / 2));
    transpose(s);
    add_round_key(s, key->slices[0]);
    for (size_t round = 1; round <= rounds; round++) {
        sub_bytes(s);
        shift_rows(s);
        if (round < rounds)
            mix_columns(s);
        add_round_key(s, key->slices[round]);
    }
    transpose(s);
    for (size_t i = 0; i < 8; i++)
        store32(out + AES_BLOCK_BYTES * (i % 2) + 4 * (i / 2), s[i]);
    ct_wipe(s, sizeof s);
}

void aes_counter_pairs(const aes_key *key, uint8_t *out, uint32_t counter, size_t pairs)
{
    for (; pairs > 0; pairs--, counter += 2, out += AES_PAIR_BYTES) {
        memset(out, 0, AES_PAIR_BYTES);
        store32(out + AES_BLOCK_BYTES - 4, __builtin_bswap32(counter));
        store32(out + AES_PAIR_BYTES - 4, __builtin_bswap32(counter + 1));
        aes_encrypt_pair(key, out, out, AES256_ROUNDS);
    }
}
