/* The AES-256 seed expander of NIST's call for proposals. */
#ifndef PQM4_NISTSEEDEXPANDER_H
#define PQM4_NISTSEEDEXPANDER_H

#include <stddef.h>
#include <stdint.h>

#define NISTSEEDEXPANDER_SEED_LEN 32

#define RNG_SUCCESS     0
#define RNG_BAD_MAXLEN  (-1)
#define RNG_BAD_OUTBUF  (-2)
#define RNG_BAD_REQ_LEN (-3)

typedef struct {
    uint8_t buffer[16];
    size_t buffer_pos, length_remaining;
    uint8_t key[NISTSEEDEXPANDER_SEED_LEN], ctr[16];
} AES_XOF_struct;

/* The diversifier has 8 bytes. In all, fewer than `limit` bytes may be drawn, and limit is below 2^32. */
int seedexpander_init(AES_XOF_struct *state, const uint8_t *seed, const uint8_t *diversifier, size_t limit);
int seedexpander(AES_XOF_struct *state, uint8_t *out, size_t length);

#endif
