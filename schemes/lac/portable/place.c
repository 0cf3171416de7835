/* The steps of the fixed-weight sampler in portable C. Contract: kernels.h. */
#include "bytes.h"
#include "ct.h"
#include "kernels.h"

CT_KEEP_APART uint32_t place_positions(placement *p, uint32_t plus, uint32_t minus)
{
    /* The cursors run on past their arrays, within *p: the first once every position is settled, the second
     * if the reserve runs out. Nothing that they read there reaches a vector that is used. */
    const uint8_t *primary = (const uint8_t *)p, *reserve = primary + sizeof p->primary;
    uint32_t settled = 0, position = load16(primary) % N;

    for (uint32_t step = 0; step < WEIGHT + RESERVE_BUDGET; step++) {
        const uint32_t held = p->vector.bytes[position], taken = ct_mask_nonzero(held);
        const uint32_t sign = ct_select(ct_mask_nonzero(settled / (WEIGHT / 2)), minus, plus);
        const uint32_t value = sign & ~ct_mask_nonzero(settled / WEIGHT);
        p->vector.bytes[position] = (uint8_t)ct_select(taken, held, value);

        const uint32_t replacement = load16(reserve + 2 * (step - settled));
        settled += ~taken & 1;
        position = ct_select(taken, replacement, load16(primary + 2 * settled)) % N;
    }
    return ct_mask_nonzero(settled / WEIGHT) & 1;
}
CT_EXEMPT(place_positions, address, "the fixed-weight sampler indexes three arrays on the stack by secrets");
