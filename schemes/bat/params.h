/* The chosen set, and what follows from it. Readable from C and assembly. */
#ifndef BAT_PARAMS_H
#define BAT_PARAMS_H

#include PARAMS_FILE

#define N             (1 << LOG_N)
#define Q2            64513 /* the decoder's second modulus, q' */
#define STEP          (1 << LOG_STEP)
#define GAMMA_SQUARED ((STEP * STEP - 1) / 3)
#define C_MAX         ((Q / 2 + STEP / 2) / STEP) /* a ciphertext's coefficients are C_MIN ... C_MAX */
#define C_MIN         (-(((Q - 1) / 2) / STEP))
#define SECRET_BYTES  (N / 8) /* the binary polynomial s */
#define SEED_BYTES    32

/* Field widths in a private key. A field never holds its most negative value. */
#define FG_BITS     4
#define BIG_FG_BITS 6
#define W_BITS      17

/* Where each part of a long private key starts. */
#define SK_SEED   1
#define SK_REJECT (SK_SEED + SEED_BYTES)
#define SK_F      (SK_REJECT + SEED_BYTES)
#define SK_G      (SK_F + N / 8 * FG_BITS)
#define SK_BIG_F  (SK_G + N / 8 * FG_BITS)
#define SK_BIG_G  (SK_BIG_F + N / 8 * BIG_FG_BITS)
#define SK_W      (SK_BIG_G + N / 8 * BIG_FG_BITS)
#define SK_H      (SK_W + N / 8 * W_BITS)

/* A short private key is a header, the seed and F. */
#define SHORT_BIG_F (SK_SEED + SEED_BYTES)

#define HEADER(kind)      ((kind) << 6 | MODULUS_TAG << 4 | LOG_N)
#define HEADER_LONG_KEY   HEADER(0)
#define HEADER_SHORT_KEY  HEADER(1)
#define HEADER_PUBLIC_KEY HEADER(2)
#define HEADER_CIPHERTEXT HEADER(3)

/* Transforms modulo an odd Q stop at blocks of 8 coefficients. */
#define RING_BLOCK  8
#define RING_LAYERS (LOG_N - 3)

/* Products modulo 256 take three levels of Karatsuba, down to 27 products of 32 coefficients. */
#define KARATSUBA_LEAVES 27

/* The modulus of the decoder's one wide product. Modulo an odd Q there are roots of unity of order 256
 * only, so transforms that stop at blocks of 4 reach 512 coefficients, and a longer ring is cut in two. */
#define WIDE_Q      (Q2 * (1 + (Q & 1) * (Q - 1)))
#define WIDE_PARTS  ((N + 511) / 512)
#define WIDE_N      (N / WIDE_PARTS)
#define WIDE_LAYERS (LOG_N - (WIDE_PARTS - 1) - 2)

#endif
