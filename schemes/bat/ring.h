/* Inversion in the ring of kernels.h. No branch or address depends on a coefficient. */
#ifndef BAT_RING_H
#define BAT_RING_H

#include "kernels.h"

/* out <- the transform of 1/f. Returns all ones if there is no inverse, and else 0.
 * The caller wipes spare. */
uint32_t ring_reciprocal(ring_poly *out, const small_poly *f, ring_poly spare[2]);

#endif
