/* From reset to main, and from a fault to its report. */
#include <string.h>

#include "core.h"
#include "hal.h"

enum { FORBIDDEN = 0x10000000, SRAM = 0x20000000 };

typedef void (*handler)(void);

extern const handler core_constructors[], core_constructors_end[];
int main(void);
void core_reset(void);
void core_fault_entry(void), core_trap_entry(void); /* in call.S */
void core_fault(const uint32_t *frame);

static const struct {
    const uint32_t *stack;
    handler handlers[15];
} vectors __attribute__((section(".vectors"), used)) = {
    core_harness_stack_end,
    {core_reset, core_fault_entry, core_fault_entry, core_fault_entry, core_fault_entry, core_trap_entry, 0,
     0, 0, 0, core_fault_entry, core_fault_entry, 0, core_fault_entry, core_tick},
};

__attribute__((weak)) bool core_has_traps(void)
{
    return false;
}

__attribute__((weak)) bool core_take_trap(uint32_t *frame)
{
    (void)frame;
    return false;
}

__attribute__((weak)) void core_map_ram_code(void)
{
}

void core_protect(uint32_t region, uint32_t start, uint32_t log_size, uint32_t access)
{
    enum { ENABLE = 1, DEFAULT_MAP = 4 };
    MPU_RNR = region;
    MPU_RBAR = start;
    MPU_RASR = ENABLE | (log_size - 1) << 1 | access;
    MPU_CTRL = ENABLE | DEFAULT_MAP;
    __asm__ volatile("dsb\n\tisb" ::: "memory");
}

void core_restart(void)
{
    memcpy(core_data, core_data_image, core_span(core_data, core_data_end));
    memset(core_bss, 0, core_span(core_bss, core_bss_end));
    core_heap_empty();
    for (size_t i = 0; i < core_span(core_constructors, core_constructors_end) / sizeof(handler); i++)
        core_constructors[i]();
}

/* The C library may be among the code, so the copy calls nothing. */
static void place_ram_code(void)
{
    enum { OPENED_REGION = CORE_FREE_REGION + 1, GUARD_REGION, LOG_BANK = 16 };
    uint32_t words = core_span(core_ram_code, core_ram_code_end) / 4;
    for (uint32_t i = 0; i < words; i++)
        ((volatile uint32_t *)core_code_bank)[i] = core_ram_code_image[i];
    if (words > 0)
        core_map_ram_code();

    /* Some chips have a bank at the far end of the forbidden region. A stack that has moved needs a new
     * guard. */
    uint32_t stack = (uintptr_t)core_call_stack, code = (uintptr_t)core_ram_code;
    if (stack == FORBIDDEN || code == FORBIDDEN)
        core_protect(OPENED_REGION, FORBIDDEN, LOG_BANK,
                     stack == FORBIDDEN ? CORE_READ_WRITE : CORE_READ_ONLY);
    if (stack != SRAM && stack % (1 << LOG_BANK) == 0)
        core_protect(GUARD_REGION, stack - (1 << LOG_BANK), LOG_BANK, CORE_NO_ACCESS);
    __asm__ volatile("dsb\n\tisb" ::: "memory");
}

void core_reset(void)
{
    enum { USAGE_FAULTS = 1 << 18 };
    SCB_VTOR = (uintptr_t)&vectors;
    SCB_CPACR |= 0xFu << 20;
    FPU_FPCCR = 0; /* no FPU state in exception frames: saving it to a broken stack would lock the core up */
    core_protect(0, 0x00000000, 28, CORE_READ_ONLY);
    core_protect(1, FORBIDDEN, 28, CORE_NO_ACCESS); /* a stack overflow lands here */
    place_ram_code();
    if (core_has_traps())
        SCB_SHCSR |= USAGE_FAULTS;

    memcpy(core_harness_data, core_harness_image, core_span(core_harness_data, core_watched_end));
    core_paint((uint32_t *)core_arena, (uint32_t *)core_arena_end);
    core_paint((uint32_t *)core_heap, (uint32_t *)core_heap_end);
    core_restart();
    main();
}

/* Runs on the harness's stack. frame is where the core has put, or failed to put, the exception frame. */
void core_fault(const uint32_t *frame)
{
    enum { STACKING_FAILED = 1 << 4 | 1 << 12, MMFAR_VALID = 1 << 7, FRAME_PC = 6 };
    struct harness_fault_report report = {
        .kind = FAULT_EXCEPTION, .exception = SCB_ICSR & 0x1FF, .cfsr = SCB_CFSR};
    report.address = report.cfsr & MMFAR_VALID ? SCB_MMFAR : SCB_BFAR;
    if ((uintptr_t)frame < (uintptr_t)core_call_stack)
        report.overflow = core_span(frame, core_call_stack);
    else if (!(report.cfsr & STACKING_FAILED))
        report.pc = frame[FRAME_PC];
    harness_fault(&report);
}

/* exit, abort and a failed assert all end here. */
_Noreturn void _exit(int status);
_Noreturn void _exit(int status)
{
    (void)status;
    harness_fault(&(struct harness_fault_report){.kind = FAULT_EXIT});
}
