#include "blake2/kernels.h"

#define HIGH_WORD(high, low)  high,
#define BOTH_WORDS(high, low) (uint64_t)(high) << 32 | (low),
const uint32_t blake2s_iv[8] = {BLAKE2_IV(HIGH_WORD)};
const uint64_t blake2b_iv[8] = {BLAKE2_IV(BOTH_WORDS)};
