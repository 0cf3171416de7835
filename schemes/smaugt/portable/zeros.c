#include "kernels.h"

#include "ct.h"

void place_zeros(uint32_t *words, const uint8_t *candidates, const uint8_t *least, placing *progress)
{
    for (; progress->left > 0; progress->left -= 16, candidates += 32, least += 16) {
        uint32_t zeros = progress->zeros, is_zero = 0, shortfalls = 0;
        for (unsigned i = 0; i < 16; i++) {
            uint32_t product = load16(candidates + 2 * i) * (progress->left - i);
            uint32_t zero = ct_barrier(((product >> 16) - zeros) >> 31);
            zeros = ct_barrier(zeros - zero);
            is_zero = ct_barrier(is_zero | zero << 2 * i);
            shortfalls |= (product & 0xFFFF) - least[i];
        }
        int discards = (int)(ct_barrier(shortfalls) >> 31);
        CT_DECLASSIFY(&discards, sizeof discards, "a discarded candidate is independent of those kept");
        if (discards) {
            CT_KEEP_BRANCH();
            return;
        }
        *words++ = is_zero ^ LOW_OF_PAIRS;
        progress->zeros = zeros;
    }
}
