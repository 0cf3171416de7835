/* cSHAKE (NIST SP 800-185), as pqm4 and PQClean declare it. */
#ifndef PQM4_SP800_185_H
#define PQM4_SP800_185_H

#include "fips202.h"

#define CSHAKE_DECLARE(bits)                                                                                 \
    void cshake##bits##_inc_init(shake##bits##incctx *state, const uint8_t *name, size_t name_length,        \
                                 const uint8_t *custom, size_t custom_length);                               \
    void cshake##bits##_inc_absorb(shake##bits##incctx *state, const uint8_t *in, size_t length);            \
    void cshake##bits##_inc_finalize(shake##bits##incctx *state);                                            \
    void cshake##bits##_inc_squeeze(uint8_t *out, size_t length, shake##bits##incctx *state);                \
    void cshake##bits##_inc_ctx_release(shake##bits##incctx *state);                                         \
    void cshake##bits##_inc_ctx_clone(shake##bits##incctx *copy, const shake##bits##incctx *state);          \
    void cshake##bits(uint8_t *out, size_t out_length, const uint8_t *name, size_t name_length,              \
                      const uint8_t *custom, size_t custom_length, const uint8_t *in, size_t length)

/* With no name and no customisation the standard prescribes plain SHAKE: call that instead. These pad the two
 * empty strings, as pqm4's do. */
CSHAKE_DECLARE(128);
CSHAKE_DECLARE(256);

#endif
