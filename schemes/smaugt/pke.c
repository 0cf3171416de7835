/* Every output is a sum of RANK products with the secret vector. That is transformed once, the other factors
 * as they arrive, and the sum is inverted once. The matrix is never stored. */
#include "pke.h"

#include "codec.h"
#include "ct.h"
#include "kernels.h"
#include "symmetric.h"
#include "unroll.h"

/* Add work->factor times secret j to the sum; the first product starts it. */
ONE_COPY void add_product(workspace *work, unsigned j)
{
    if (j == 0)
        transform_multiply(work->pair, &work->secret[0]);
    else
        transform_multiply_add(work->pair, &work->secret[j]);
}

/* sum <- row i of A, or of its transpose, times the secret, as a transform. */
ONE_COPY void matrix_product(workspace *work, const uint8_t rho[SEED_BYTES], unsigned i, int transposed)
{
#pragma GCC unroll 1
    for (unsigned j = 0; j < RANK; j++) {
        draw_matrix_entry(work, rho, i, j, transposed);
        decode_q_factor(&work->factor, work->encoded);
        add_product(work, j);
    }
}

void pke_keypair(workspace *work, uint8_t *pk, uint8_t *sk, const uint8_t sigma[SEED_BYTES])
{
#pragma GCC unroll 1
    for (unsigned i = 0; i < RANK; i++) {
        unsigned attempt = 0;
        do {
            draw_secret(work, sigma, i, attempt++);
        } while (sample_secret(&work->small, work->stream) != 0);
        encode_secret(sk + i * TERNARY_BYTES, &work->small);
        transform_ternary(&work->secret[i], &work->small);
    }
#pragma GCC unroll 1
    for (unsigned i = 0; i < RANK; i++) {
        matrix_product(work, pk, i, 0);
        draw_error(work, sigma, i);
        encode_b(pk + SEED_BYTES + i * Q_BYTES, &work->sum, work->stream);
    }
}

/* Draw r, and write v = Round(b * r + message). */
ONE_COPY void encrypt_v(workspace *work, uint8_t out[V_BYTES], const uint8_t *pk,
                        const uint8_t message[MESSAGE_BYTES], const uint8_t coins[SEED_BYTES])
{
#pragma GCC unroll 1
    for (unsigned j = 0; j < RANK; j++) {
        draw_ephemeral(work, coins, j);
        sample_ephemeral(&work->small, work->stream);
        transform_ternary(&work->secret[j], &work->small);
        decode_q_factor(&work->factor, pk + SEED_BYTES + j * Q_BYTES);
        add_product(work, j);
    }
    encode_v(out, &work->sum, message);
}

void pke_encrypt(workspace *work, uint8_t *ct, const uint8_t *pk, const uint8_t message[MESSAGE_BYTES],
                 const uint8_t coins[SEED_BYTES])
{
    encrypt_v(work, ct + CT_V_AT, pk, message, coins);
#pragma GCC unroll 1
    for (unsigned i = 0; i < RANK; i++) {
        matrix_product(work, pk, i, 1);
        encode_u(ct + i * P_BYTES, &work->sum);
    }
}

ONE_COPY uint32_t encoded_differs(const workspace *work, const uint8_t *part, size_t length)
{
    uint32_t difference = 0;
    for (size_t at = 0; at < length; at += 32) {
        UNROLL(8)
        for (size_t i = 0; i < 32; i += 4)
            difference |= load32(work->encoded + at + i) ^ load32(part + at + i);
    }
    return ct_mask_nonzero(difference);
}

uint32_t pke_differs(workspace *work, const uint8_t *ct, const uint8_t *pk,
                     const uint8_t message[MESSAGE_BYTES], const uint8_t coins[SEED_BYTES])
{
    encrypt_v(work, work->encoded, pk, message, coins);
    uint32_t differs = encoded_differs(work, ct + CT_V_AT, V_BYTES);
#pragma GCC unroll 1
    for (unsigned i = 0; i < RANK; i++) {
        matrix_product(work, pk, i, 1);
        encode_u(work->encoded, &work->sum);
        differs |= encoded_differs(work, ct + i * P_BYTES, P_BYTES);
    }
    return differs;
}

void pke_decrypt(workspace *work, uint8_t message[MESSAGE_BYTES], const uint8_t *ct, const uint8_t *sk)
{
#pragma GCC unroll 1
    for (unsigned j = 0; j < RANK; j++) {
        decode_secret(&work->small, sk + j * TERNARY_BYTES);
        transform_ternary(&work->secret[j], &work->small);
        decode_p_factor(&work->factor, ct + j * P_BYTES);
        add_product(work, j);
    }
    decode_message(message, work->pair, ct + CT_V_AT);
}
