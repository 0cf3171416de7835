/* All the large state of one operation. kem.c keeps it on the stack and wipes it whole. */
#ifndef SMAUGT_WORKSPACE_H
#define SMAUGT_WORKSPACE_H

#include <stddef.h>

#include "hash_state.h"
#include "poly.h"
#include "sample.h"

/* Before a function of one file that is inlined for speed, and that `small` calls. */
#ifdef SMALL
#define ONE_COPY __attribute__((noinline, unused)) static
#else
#define ONE_COPY static inline
#endif

typedef struct {
    poly secret[RANK]; /* the transform of s or r */
    union {
        poly pair[2];
        struct {
            poly sum; /* one output polynomial, while its products add up */
            union {   /* hashing and sampling borrow the room of a factor, between products */
                poly factor;
                struct {
                    hash_state hash;
                    uint8_t stream[SECRET_STREAM_BYTES];
                };
            };
        };
    };
    union {
        uint8_t encoded[Q_BYTES]; /* an entry of the matrix, or a part of the re-encryption */
        ternary small;            /* a polynomial of s or r, before its transform */
    };
} workspace;

_Static_assert(offsetof(workspace, factor) == offsetof(workspace, pair[1]),
               "the kernels take them as a pair");
_Static_assert(SECRET_STREAM_BYTES >= ERROR_STREAM_BYTES && SECRET_STREAM_BYTES >= CBD_STREAM_BYTES,
               "the samplers share a buffer");

#endif
