/* The kernel of wiping. No branch or address depends on the bytes. */
#ifndef WIPE_KERNELS_H
#define WIPE_KERNELS_H

#include <stddef.h>

/* ct_wipe for a large area: in m4 it takes half the time of newlib's memset.
 *   memory: secret is 4-byte aligned, and bytes is a multiple of 4 */
void wipe_words(void *secret, size_t bytes);

#endif
