/* symmetric.h over Keccak. H is SHA3-256 and G is SHAKE256. */
#define DIGEST_BYTES 32

/* Begin a hash, of in and then of more. */
ONE_COPY void hash_two(workspace *work, size_t rate, uint8_t suffix, const uint8_t *in, size_t length,
                       const uint8_t *more, size_t more_length)
{
    sponge_init(&work->hash, rate);
    sponge_absorb(&work->hash, in, length);
    if (more_length > 0)
        sponge_absorb(&work->hash, more, more_length);
    sponge_finish(&work->hash, suffix);
}

ONE_COPY void expand(workspace *work, uint8_t *out, size_t length, const uint8_t *seed, uint32_t more,
                     unsigned count, size_t rate)
{
    sponge_expand(&work->hash.state, out, length, seed, more, count, rate);
}

static inline void split_seed(workspace *work, uint8_t seed[SEED_BYTES], uint8_t rho[SEED_BYTES])
{
    hash_two(work, SPONGE_SHA3_512, SPONGE_SUFFIX_SHA3, seed, SEED_BYTES, NULL, 0);
    sponge_squeeze(&work->hash, seed, SEED_BYTES);
    sponge_squeeze(&work->hash, rho, SEED_BYTES);
}

static void begin_g(workspace *work, const uint8_t *secret, size_t secret_length, const uint8_t *public_data,
                    size_t public_length)
{
    hash_two(work, SPONGE_SHA3_256, SPONGE_SUFFIX_SHA3, public_data, public_length, NULL, 0);
    sponge_squeeze(&work->hash, work->stream, DIGEST_BYTES);
    hash_two(work, SPONGE_SHAKE256, SPONGE_SUFFIX_SHAKE, secret, secret_length, work->stream, DIGEST_BYTES);
}

static inline void read_g(workspace *work, uint8_t *out, size_t length)
{
    sponge_squeeze(&work->hash, out, length);
}

static inline void draw_matrix_entry(workspace *work, const uint8_t rho[SEED_BYTES], unsigned i, unsigned j,
                                     int transposed)
{
    expand(work, work->encoded, Q_BYTES, rho, transposed ? j | i << 8 : i | j << 8, 2, SPONGE_SHAKE128);
}

static inline void draw_secret(workspace *work, const uint8_t sigma[SEED_BYTES], unsigned i, unsigned attempt)
{
    expand(work, work->stream, SECRET_STREAM_BYTES, sigma, RANK * i | (attempt & 0xFF) << 8, 2,
           SPONGE_SHAKE256);
}

static inline void draw_error(workspace *work, const uint8_t sigma[SEED_BYTES], unsigned i)
{
    expand(work, work->stream, ERROR_STREAM_BYTES, sigma, RANK * i, 1, SPONGE_SHAKE256);
}

static inline void draw_ephemeral(workspace *work, const uint8_t coins[SEED_BYTES], unsigned i)
{
    expand(work, work->stream, CBD_STREAM_BYTES, coins, i, 1, SPONGE_SHAKE256);
}
