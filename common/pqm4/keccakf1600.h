/* pqm4's access to the permutation. As there, the 25 words are in a private order: start from zeros, and
 * reach the bytes only through these functions. They take the first 168, the largest rate, and abort beyond
 * those. */
#ifndef PQM4_KECCAKF1600_H
#define PQM4_KECCAKF1600_H

#include <stdint.h>

void KeccakF1600_StatePermute(uint64_t *state);
void KeccakF1600_StateXORBytes(uint64_t *state, const unsigned char *in, unsigned offset, unsigned length);
void KeccakF1600_StateExtractBytes(uint64_t *state, unsigned char *out, unsigned offset, unsigned length);

#endif
