/* The source of randomness, which the application supplies. docs/secrets.md has the whole contract. */
#ifndef RANDOMBYTES_H
#define RANDOMBYTES_H

#include <stddef.h>
#include <stdint.h>

/* Fill out with length random bytes and return 0, as NIST's and pqm4's do; or return anything else.
 *
 * After a failure, at any of its draws, an operation draws no more, uses nothing of out, fills all of its
 * outputs with zeros and returns non-zero. */
int randombytes(uint8_t *out, size_t length);

#endif
