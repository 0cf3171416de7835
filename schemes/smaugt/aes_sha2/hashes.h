/* symmetric.h for the "90s" variant of version 4.0. H is SHA-256, G is SHA-512, and streams are AES-256. */
#include "ct.h"
#include "sha2/sha2.h"

#define DIGEST_BYTES 32

static inline void split_seed(workspace *work, uint8_t seed[SEED_BYTES], uint8_t rho[SEED_BYTES])
{
    stream_of_secret(&work->hash, work->stream, 2 * SEED_BYTES, seed, 0);
    memcpy(seed, work->stream, SEED_BYTES);
    memcpy(rho, work->stream + SEED_BYTES, SEED_BYTES);
    CT_DECLASSIFY(rho, SEED_BYTES, "rho is part of the public key");
}

static void begin_g(workspace *work, const uint8_t *secret, size_t secret_length, const uint8_t *public_data,
                    size_t public_length)
{
    memcpy(work->stream, secret, secret_length);
    sha2_256(work->stream + secret_length, public_data, public_length);
    sha2_512(work->hash.digest, work->stream, secret_length + DIGEST_BYTES);
    work->hash.read = 0;
}

static inline void read_g(workspace *work, uint8_t *out, size_t length)
{
    memcpy(out, work->hash.digest + work->hash.read, length);
    work->hash.read += length;
}

static inline void draw_matrix_entry(workspace *work, const uint8_t rho[SEED_BYTES], unsigned i, unsigned j,
                                     int transposed)
{
    stream_of_public(&work->hash, work->encoded, Q_BYTES / AES_BLOCK_BYTES, rho,
                     transposed ? RANK * j + i : RANK * i + j);
}

static inline void draw_secret(workspace *work, const uint8_t sigma[SEED_BYTES], unsigned i, unsigned attempt)
{
    stream_of_secret(&work->hash, work->stream, SECRET_STREAM_BYTES, sigma, RANK * (i + attempt));
}

/* As in the authors' program, the first error shares its stream with the first secret, and the nonces of the
 * others run on from a one-byte variable into sigma. */
static inline void draw_error(workspace *work, const uint8_t sigma[SEED_BYTES], unsigned i)
{
    const uint64_t nonce = i == 0 ? 0 : load64(sigma) << 8 | RANK * (i - 1);
    stream_of_secret(&work->hash, work->stream, ERROR_STREAM_BYTES, sigma, nonce);
}

static inline void draw_ephemeral(workspace *work, const uint8_t coins[SEED_BYTES], unsigned i)
{
    stream_of_secret(&work->hash, work->stream, CBD_STREAM_BYTES, coins, RANK * i);
}
