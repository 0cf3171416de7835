/* Notices writes of the code under test to memory that is not its own. Free memory is painted, the
 * harness's data is summed, and code in RAM is compared with its image. */
#include "core.h"
#include "hal.h"

#define PAINT 0xA5C3E187u

static CORE_LIVE uint32_t sealed;
static CORE_LIVE bool broken;

void core_paint(uint32_t *start, const uint32_t *end)
{
#pragma GCC unroll 16
    while (start < end)
        *start++ = PAINT;
}

/* Most of a large area is still painted, so it is passed over 64 words at a time. */
uint32_t *core_first_unpainted(uint32_t *start, const uint32_t *end)
{
    for (; end - start >= 64; start += 64) {
        uint32_t changed = 0;
#pragma GCC unroll 64
        for (size_t i = 0; i < 64; i++)
            changed |= start[i] ^ PAINT;
        if (changed)
            break;
    }
    while (start < end && *start == PAINT)
        start++;
    return start;
}

static uint32_t first_change(const uint8_t *start, const uint8_t *end)
{
    uint32_t *word = core_first_unpainted((uint32_t *)(((uintptr_t)start + 3) & ~3u), (const uint32_t *)end);
    return (uint8_t *)word < end ? (uintptr_t)word + (unsigned)__builtin_ctz(*word ^ PAINT) / 8 : 0;
}

uint32_t hal_sweep(const uint8_t *arena_used)
{
    for (uint32_t i = 0; i < core_span(core_ram_code, core_ram_code_end) / 4; i++)
        if (core_code_bank[i] != core_ram_code_image[i])
            return (uintptr_t)&core_code_bank[i];
    uint32_t address = first_change(arena_used, core_arena_end);
    return address ? address : first_change(core_heap_used(), core_heap_end);
}

static uint32_t sum(void)
{
    uint32_t total = 0;
    for (uint32_t i = 0; i < core_span(core_watched, core_watched_end) / 4; i++)
        total = 33 * total + core_watched[i];
    return total;
}

void core_seal(void)
{
    sealed = sum();
}

void core_unseal(void)
{
    broken |= sealed != sum();
}

bool core_seal_was_broken(void)
{
    return broken;
}
