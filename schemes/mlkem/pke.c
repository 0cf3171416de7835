/* Only the secret vector and one row's sum are ever held: RANK + 1 polynomials. */
#include "pke.h"

#include "bytes.h"
#include "frames.h"
#include "sample.h"
#include "unroll.h"

typedef struct {
    stream stream;
    poly sum, secret[RANK];
} workspace;

static inline void sample_secret(workspace *w, const stream_seed *seed)
{
#pragma GCC unroll 1
    for (unsigned i = 0; i < RANK; i++)
        noise_transformed(&w->secret[i], &w->stream, seed, i);
}

OWN_FRAME void pke_keypair(uint8_t *pk, uint8_t *sk, pke_seeds *seeds)
{
    workspace w;

    sample_secret(&w, &seeds->noise);
    stream_prepare(&seeds->matrix, pk + PK_RHO_AT);
#pragma GCC unroll 1
    for (unsigned i = 0; i < RANK; i++) {
        noise_transformed(&w.sum, &w.stream, &seeds->noise, RANK + i);
#pragma GCC unroll 1
        for (unsigned j = 0; j < RANK; j++)
            matrix_multiply(&w.sum, &w.stream, &seeds->matrix, MATRIX_ENTRY(i, j), &w.secret[j], true);
        poly_pack(pk + i * PACKED_BYTES, &w.sum);
    }
#pragma GCC unroll 1
    for (unsigned i = 0; i < RANK; i++)
        poly_pack(sk + i * PACKED_BYTES, &w.secret[i]);
}

/* The OR of the differences of all words. length is a multiple of 32. */
static OWN_FRAME uint32_t difference(const uint8_t *a, const uint8_t *b, size_t length)
{
    uint32_t found = 0;
    for (const uint8_t *end = a + length; a != end; a += 32, b += 32) {
        UNROLL(8)
        for (unsigned i = 0; i < 32; i += 4)
            found |= load32(a + i) ^ load32(b + i);
    }
    return found;
}

OWN_FRAME uint32_t pke_encrypt(uint8_t *ct, const uint8_t *expected, const uint8_t *pk, pke_seeds *seeds)
{
    workspace w;
    uint8_t *const in_place = (uint8_t *)&w.sum;

    sample_secret(&w, &seeds->noise);
    packed_multiply(&w.sum, pk, &w.secret[0]);
#pragma GCC unroll 1
    for (unsigned j = 1; j < RANK; j++)
        packed_multiply_add(&w.sum, pk + j * PACKED_BYTES, &w.secret[j]);
    poly_inverse(&w.sum);
    noise_add(&w.sum, &w.stream, &seeds->noise, 2 * RANK);
    poly_add_message(&w.sum, seeds->message);
    poly_compress_v(expected ? in_place : ct + CT_V_AT, &w.sum);
    uint32_t differs = expected ? difference(in_place, expected + CT_V_AT, V_BYTES) : 0;

    stream_prepare(&seeds->matrix, pk + PK_RHO_AT);
#pragma GCC unroll 1
    for (unsigned i = 0; i < RANK; i++) {
#pragma GCC unroll 1
        for (unsigned j = 0; j < RANK; j++)
            matrix_multiply(&w.sum, &w.stream, &seeds->matrix, MATRIX_ENTRY(j, i), &w.secret[j], j > 0);
        poly_inverse(&w.sum);
        noise_add(&w.sum, &w.stream, &seeds->noise, RANK + i);
        poly_compress_u(expected ? in_place : ct + i * U_BYTES, &w.sum);
        if (expected)
            differs |= difference(in_place, expected + i * U_BYTES, U_BYTES);
    }
    return differs;
}

OWN_FRAME void pke_decrypt(uint8_t message[SEED_BYTES], const uint8_t *ct, const uint8_t *sk)
{
    poly sum, u;

#pragma GCC unroll 1
    for (unsigned i = 0; i < RANK; i++) {
        poly_decompress_u(&u, ct + i * U_BYTES);
        poly_forward(&u);
        if (i > 0)
            packed_multiply_add(&sum, sk + i * PACKED_BYTES, &u);
        else
            packed_multiply(&sum, sk, &u);
    }
    poly_inverse(&sum);
    poly_read_message(message, &sum, ct + CT_V_AT);
}
