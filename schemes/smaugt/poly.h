/* Elements of Z[X]/(X^N + 1). */
#ifndef SMAUGT_POLY_H
#define SMAUGT_POLY_H

#include <stdint.h>

#include "params.h"

/* Integers, fixed-point numbers (params.h), or a transform (kernels.h). */
typedef struct {
    int32_t at[N];
} poly;

/* Two bits a coefficient in two's complement, 16 to a word from the low end. Only a corrupt key holds -2. */
typedef struct {
    uint32_t words[N / 16];
} ternary;

#define LOW_OF_PAIRS 0x55555555u

#endif
