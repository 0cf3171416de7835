/* The Cortex-M4's own registers, and the symbols of sections.ld. */
#ifndef CORE_H
#define CORE_H

#include <stdbool.h>
#include <stdint.h>

#define REGISTER(address) (*(volatile uint32_t *)(address))

#define SCB_ICSR  REGISTER(0xE000ED04)
#define SCB_VTOR  REGISTER(0xE000ED08)
#define SCB_SHCSR REGISTER(0xE000ED24)
#define SCB_CFSR  REGISTER(0xE000ED28)
#define SCB_MMFAR REGISTER(0xE000ED34)
#define SCB_BFAR  REGISTER(0xE000ED38)
#define SCB_CPACR REGISTER(0xE000ED88)
#define MPU_CTRL  REGISTER(0xE000ED94)
#define MPU_RNR   REGISTER(0xE000ED98)
#define MPU_RBAR  REGISTER(0xE000ED9C)
#define MPU_RASR  REGISTER(0xE000EDA0)
#define FPU_FPCCR REGISTER(0xE000EF34)

extern uint32_t core_call_stack[], core_call_stack_end[], core_harness_stack_end[];
extern uint8_t core_arena[], core_arena_end[], core_heap[], core_heap_end[];
extern uint8_t core_data[], core_data_end[], core_data_image[], core_bss[], core_bss_end[];
extern uint32_t core_harness_data[], core_watched[], core_watched_end[], core_harness_image[];
extern const uint8_t core_build_note[];
extern uint32_t core_ram_code[], core_ram_code_end[], core_ram_code_image[], core_code_bank[];

/* For the few variables of the harness that change while the code under test runs. */
#define CORE_LIVE __attribute__((section(".harness_live")))

static inline uint32_t core_span(const void *start, const void *end)
{
    return (uint32_t)((uintptr_t)end - (uintptr_t)start);
}

/* From the platform: its cycle counter, started before each call, and the handler of SysTick. */
void core_counter_start(void);
uint64_t core_counter(void);
bool core_counter_disturbed(void); /* by the code under test, since it was started */
void core_tick(void);

/* From a platform that can patch its code; startup.c has the defaults. A trap is an undefined instruction
 * that the host has planted, and `frame` is its exception frame. */
bool core_has_traps(void);
bool core_take_trap(uint32_t *frame);

/* From a platform whose core fetches from RAM at an address that must first be switched on. */
void core_map_ram_code(void);

/* startup.c */
enum { CORE_FREE_REGION = 2 };
enum { CORE_NO_ACCESS = 0, CORE_READ_ONLY = 6 << 24 | 1 << 17, CORE_READ_WRITE = 3 << 24 | 1 << 17 };
void core_protect(uint32_t region, uint32_t start, uint32_t log_size, uint32_t access);
void core_restart(
    void); /* gives the code under test the static data and the heap that it has after a reset */

/* measure.c */
void core_reach(uintptr_t sp); /* counts as stack, written or not */

/* watch.c */
void core_paint(uint32_t *start, const uint32_t *end);
uint32_t *core_first_unpainted(uint32_t *start, const uint32_t *end); /* or end */
void core_seal(void);   /* from here on the harness's data must not change, */
void core_unseal(void); /* up to here */
bool core_seal_was_broken(void);

/* heap.c */
void core_heap_empty(void);
uint32_t core_heap_held(void);
uint32_t core_heap_peak(void);       /* the most bytes held at once since this was last asked */
const uint8_t *core_heap_used(void); /* the end of all that was ever allocated */

#endif
