#include "pqm4/sp800-185.h"

#include "pqm4/keep_scratch.h"
#include "sha3/sha3.h"

#define SPONGE(context) ((sponge *)(context)->ctx)
#define SUFFIX_CSHAKE   0x04

/* left_encode of section 2.3.1. */
static void absorb_number(sponge *s, size_t value)
{
    uint8_t bytes[1 + sizeof value], count = 1;
    while (count < sizeof value && value >> 8 * count)
        count++;
    bytes[0] = count;
    for (unsigned i = 1; i <= count; i++)
        bytes[i] = (uint8_t)(value >> 8 * (count - i));
    sponge_absorb(s, bytes, 1u + count);
}

/* Absorb bytepad(encode_string(name) || encode_string(custom), rate). */
static void begin(sponge *s, size_t rate, const uint8_t *name, size_t name_length, const uint8_t *custom,
                  size_t custom_length)
{
    static const uint8_t zeros[SPONGE_SHAKE128];
    KEEP_SCRATCH;
    sponge_init(s, rate);
    absorb_number(s, rate);
    absorb_number(s, 8 * name_length);
    sponge_absorb(s, name, name_length);
    absorb_number(s, 8 * custom_length);
    sponge_absorb(s, custom, custom_length);
    sponge_absorb(s, zeros, s->position ? rate - s->position : 0);
}

#define CSHAKE_DEFINE(bits)                                                                                  \
    void cshake##bits##_inc_init(shake##bits##incctx *state, const uint8_t *name, size_t name_length,        \
                                 const uint8_t *custom, size_t custom_length)                                \
    {                                                                                                        \
        begin(SPONGE(state), SHAKE##bits##_RATE, name, name_length, custom, custom_length);                  \
    }                                                                                                        \
    void cshake##bits##_inc_absorb(shake##bits##incctx *state, const uint8_t *in, size_t length)             \
    {                                                                                                        \
        shake##bits##_inc_absorb(state, in, length);                                                         \
    }                                                                                                        \
    void cshake##bits##_inc_finalize(shake##bits##incctx *state)                                             \
    {                                                                                                        \
        KEEP_SCRATCH;                                                                                        \
        sponge_finish(SPONGE(state), SUFFIX_CSHAKE);                                                         \
    }                                                                                                        \
    void cshake##bits##_inc_squeeze(uint8_t *out, size_t length, shake##bits##incctx *state)                 \
    {                                                                                                        \
        shake##bits##_inc_squeeze(out, length, state);                                                       \
    }                                                                                                        \
    void cshake##bits##_inc_ctx_release(shake##bits##incctx *state)                                          \
    {                                                                                                        \
        shake##bits##_inc_ctx_release(state);                                                                \
    }                                                                                                        \
    void cshake##bits##_inc_ctx_clone(shake##bits##incctx *copy, const shake##bits##incctx *state)           \
    {                                                                                                        \
        *copy = *state;                                                                                      \
    }                                                                                                        \
    void cshake##bits(uint8_t *out, size_t out_length, const uint8_t *name, size_t name_length,              \
                      const uint8_t *custom, size_t custom_length, const uint8_t *in, size_t length)         \
    {                                                                                                        \
        shake##bits##incctx state;                                                                           \
        cshake##bits##_inc_init(&state, name, name_length, custom, custom_length);                           \
        shake##bits##_inc_absorb(&state, in, length);                                                        \
        cshake##bits##_inc_finalize(&state);                                                                 \
        shake##bits##_inc_squeeze(out, out_length, &state);                                                  \
        shake##bits##_inc_ctx_release(&state);                                                               \
    }

CSHAKE_DEFINE(128)
CSHAKE_DEFINE(256)
