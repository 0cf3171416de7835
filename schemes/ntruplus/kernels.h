/* The contract between NTRU+ and its two back ends, portable/ and m4/. The assembly of the current
 * revision has only poly_sample, poly_ntt and poly_pack, and the steps of steps.h in place of the rest.
 *
 * Unless a kernel says otherwise:
 *   in:     any int16_t values
 *   out:    "centred" is the one representative in -CENTRED_BOUND..CENTRED_BOUND
 *   memory: int16_t and uint32_t arrays are 4-byte aligned, byte strings have any alignment; no overlap
 *   timing: no branch or address depends on the contents of an array
 *
 * A kernel with a `count` works on a stretch of a polynomial. It starts at a multiple of CHUNK, and ends at
 * one or at N. */
#ifndef NTRUPLUS_KERNELS_H
#define NTRUPLUS_KERNELS_H

#include <stddef.h>
#include <stdint.h>

#include "params.h"

#define CENTRED_BOUND (Q / 2)
#define FIELD_BOUND   4095 /* of a packed coefficient */
#define NTT_MIN       (-4 * Q)
#define NTT_MAX       (9 * Q)
_Static_assert(TWO_16 *TWO_16_INVERSE % Q == 1, "TWO_16_INVERSE");
_Static_assert(NTT_MAX <= INT16_MAX && FIELD_BOUND - NTT_MIN <= INT16_MAX, "transforms fit a halfword");

/* Whole blocks, and whole groups of 64 packed coefficients. */
#define CHUNK               (BLOCK == 3 ? 192 : 128)
#define PACKED_BYTES(count) ((count) / 2 * 3)
_Static_assert(N % 32 == 0 && CHUNK % BLOCK == 0, "kernels take up to 32 coefficients a pass");
_Static_assert(N == (2 * (RADIX3_LAYERS == 2 ? 9 : 3) * BLOCK << RADIX2_LAYERS), "the layers end in blocks");

/* A ternary string is two planes of N bits, in the revision's bit order: coefficient = plus bit - minus bit.
 */
#define PLANE_WORDS   (N / 32)
#define TERNARY_WORDS (2 * PLANE_WORDS)

/* a[i] = 1 + coefficient i of the string: the digits 0, 1 and 2 that poly_ntt takes. */
void poly_sample(int16_t a[N], const uint32_t string[TERNARY_WORDS]);

/* Not 0 if some a[i] is not the integer that is coefficient i of the string. */
uint32_t ternary_differs(const int16_t a[N], const uint32_t string[TERNARY_WORDS]);

/* The string of a mod 3 in which no coefficient has both bits set.
 *   in: a centred */
void poly_mod3(uint32_t string[TERNARY_WORDS], const int16_t a[N]);

/* a <- NTT(constant + the polynomial with the coefficients a[i] - 1).
 *   in:  a[i] in 0..2; |constant| <= CENTRED_BOUND
 *   out: NTT_MIN..NTT_MAX; the representative differs between the back ends */
void poly_ntt(int16_t a[N], int32_t constant);

/* a <- x * inverse NTT(a), where scale = SCALE(x).
 *   in:  a centred
 *   out: centred */
void poly_intt(int16_t a[N], int32_t scale);

/* a <- LAMBDA * a * b, block by block. Both point at coefficient `first` of a transform.
 *   in:  b in 0..FIELD_BOUND
 *   out: centred */
void chunk_multiply(int16_t *a, const int16_t *b, size_t first, size_t count);

/* a <- 1 / a, block by block; it points at coefficient `first` of a transform. Returns 0, and leaves junk in
 * a, if a block has no inverse.
 *   out:    centred
 *   memory: scratch has count halfwords, and is left with secrets */
int32_t chunk_invert(int16_t *a, int16_t *scratch, size_t first, size_t count);

/* Pack x * a, or a + x * b, reduced to 0..Q-1, where scale = SCALE(x). */
void poly_pack(uint8_t *out, const int16_t *a, size_t count, int32_t scale);
void poly_pack_sum(uint8_t *out, const int16_t *b, size_t count, int32_t scale, const int16_t *a);

/* a <- the packed fields, in 0..FIELD_BOUND. */
void poly_unpack(int16_t *a, const uint8_t *in, size_t count);

/* The same. Not 0 if the revision refuses the encoding: the current one wants every field below Q. */
uint32_t poly_unpack_checked(int16_t *a, const uint8_t *in, size_t count);

/* a <- the packed fields - a.
 *   in: a in NTT_MIN..NTT_MAX */
void poly_unpack_minus(int16_t *a, const uint8_t *in, size_t count);

/* The length of the stretch that starts at `first`. */
static inline size_t chunk_at(size_t first)
{
    return N - first < CHUNK ? N - first : CHUNK;
}

#endif
