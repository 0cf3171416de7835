/* The twiddles of kernels.h in the least room. common/ntru/tables.py derives them. */
#ifndef NTRU_PORTABLE_TWIDDLES_H
#define NTRU_PORTABLE_TWIDDLES_H

#include "ntru/kernels.h"

/* The NTT's twiddles 32k and k, times 2^32. */
extern const int32_t ntru_ntt_coarse[32], ntru_ntt_fine[32];

/* The FFT's twiddles 2k. Twiddle 2k + 1 is that times i. */
extern const ntru_complex ntru_fft_even_twiddles[256];

#endif
