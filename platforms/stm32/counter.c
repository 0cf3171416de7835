/* The DWT's cycle counter, widened to 64 bits.
 *
 * It must be read at least once in 2^32 cycles to see every wrap, so SysTick reads it every 2^27. The tick
 * starts anew with each call: one shorter than that is never interrupted, and a longer one by about 40 cycles
 * a tick. */
#include "core.h"

#define DEMCR      REGISTER(0xE000EDFC)
#define DWT_CTRL   REGISTER(0xE0001000)
#define DWT_CYCCNT REGISTER(0xE0001004)
#define SYST_CSR   REGISTER(0xE000E010)
#define SYST_RVR   REGISTER(0xE000E014)
#define SYST_CVR   REGISTER(0xE000E018)

/* The tick interrupts code that keeps data in FPU registers, and exceptions do not save those. Clang never
 * moves integers into them. */
#ifndef __clang__
#pragma GCC target("general-regs-only")
#endif

enum { TRACE_ENABLE = 1 << 24, COUNT = 1, TICK_AT_AN_EIGHTH = 3 };

/* Code that times itself sets the counter to zero. From this start that is a step back, which shows as a step
 * far longer than a tick. */
#define FIRST_COUNT  (1u << 30)
#define LONGEST_STEP (1u << 29)

static CORE_LIVE uint32_t last, wraps;
static CORE_LIVE bool disturbed;

void core_counter_start(void)
{
    SYST_CSR = 0;
    DEMCR |= TRACE_ENABLE;
    DWT_CTRL |= COUNT;
    DWT_CYCCNT = FIRST_COUNT;
    last = DWT_CYCCNT;
    disturbed = false;
    SYST_RVR = 0xFFFFFF;
    SYST_CVR = 0;
    SYST_CSR = TICK_AT_AN_EIGHTH;
}

uint64_t core_counter(void)
{
    __asm__ volatile("cpsid i" ::: "memory");
    uint32_t now = DWT_CYCCNT;
    uint32_t high = wraps += now < last;
    disturbed |= now - last > LONGEST_STEP;
    last = now;
    __asm__ volatile("cpsie i" ::: "memory");
    return (uint64_t)high << 32 | now;
}

bool core_counter_disturbed(void)
{
    return disturbed || (SYST_CSR & TICK_AT_AN_EIGHTH) != TICK_AT_AN_EIGHTH || !(DEMCR & TRACE_ENABLE) ||
           !(DWT_CTRL & COUNT);
}

void core_tick(void)
{
    (void)core_counter();
}
