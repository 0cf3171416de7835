/* The steps of response.h on a narrow w, and with a mask that is drawn again whenever it is needed. No branch
 * or address in them depends on data. */
#ifndef MLDSA_STEPS_H
#define MLDSA_STEPS_H

#include "sample.h"
#include "streamed/matrix.h"

#define MASK_SEED_BYTES (DIGEST_BYTES + 2) /* with its counter */

/* y->p <- a polynomial of ExpandMask. */
void draw_mask(poly_room *y, const uint8_t seed[MASK_SEED_BYTES]);

/* Bring w back from its transform, and start the commitment hash in room->hash. */
void hash_rows(poly_room *room, narrow_poly w[ROWS], const uint8_t mu[DIGEST_BYTES]);

/* w <- w - c s2, given c times the pair. Returns the verdict on r0. */
int32_t subtract_from_row(narrow_poly *restrict w, const poly *restrict product);

/* The verdict on z = y + c s1, given the same. It overwrites the product, and writes z unless that is NULL.
 */
int32_t respond_to_mask(uint8_t *z, poly_room *product, const uint8_t seed[MASK_SEED_BYTES]);

/* As make_hints. A hint replaces the first byte of its coefficient. */
int32_t make_row_hints(narrow_poly *restrict w, const poly *restrict product, int32_t *room);

#endif
