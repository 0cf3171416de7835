/* The keystream of aes/aes.h by table look-up, FOR PUBLIC KEYS ONLY: addresses depend on the key and the
 * output, and nothing is wiped. Byte buffers may have any alignment. */
#ifndef AES_PUBLIC_H
#define AES_PUBLIC_H

#include "aes/kernels.h"

/* Entry x is the column (2, 1, 1, 3) * S(x), first row lowest. */
extern const uint32_t aes_public_table[256];

void aes_public_expand_key(aes_public_key *expanded, const uint8_t key[32]);

#endif
