/* One call of the code under test, and the cycles and the memory that it used. */
#include <stdbool.h>
#include <string.h>

#include "core.h"
#include "ct.h"
#include "hal.h"
#include "randombytes.h"

#define STACK_ARGUMENTS 4

/* In call.S. */
uint64_t core_call(const struct hal_call *call, uint32_t *stack);
void core_nothing(void);

/* What the current call has spent in randombytes. */
static CORE_LIVE uint64_t random_cycles;
static CORE_LIVE uint32_t random_calls;
static CORE_LIVE volatile bool calibrating;

static CORE_LIVE uintptr_t reached;

void core_reach(uintptr_t sp)
{
    if (sp < reached)
        reached = sp;
}

int core_random(uint8_t *out, size_t length);
int core_random(uint8_t *out, size_t length)
{
    uint64_t start = core_counter();
    int status = 0;
    if (!calibrating) {
        core_unseal();
        status = harness_random(out, length);
        core_seal();
    }
    random_cycles += core_counter() - start;
    random_calls++;
    return status;
}

/* Not inlined, so that the calibration runs the very code that it stands for. */
static CT_KEEP_APART uint64_t timed_call(const struct hal_call *call, uint32_t *stack, uint64_t *returned)
{
    random_cycles = random_calls = 0;
    core_counter_start();
    uint64_t start = core_counter();
    *returned = core_call(call, stack);
    return core_counter() - start - random_cycles;
}

/* The cycles of a call, less what the timer adds to it and to each call of randombytes; 0 if none remain. */
static uint64_t net_cycles(const struct hal_call *call, uint32_t *stack, uint64_t *returned)
{
    uint64_t cycles = timed_call(call, stack, returned), unused;
    if (cycles == 0 || core_counter_disturbed())
        return 0; /* without a counter, a plugin must see no call but the one asked for */
    uint32_t draws = random_calls;
    calibrating = true;
    uint64_t empty = timed_call(&(struct hal_call){.function = (uintptr_t)core_nothing}, stack, &unused);
    uint64_t drawing = timed_call(&(struct hal_call){.function = (uintptr_t)randombytes}, stack, &unused);
    calibrating = false;
    uint64_t overhead = empty + (drawing > empty ? draws * (drawing - empty) : 0);
    return cycles > overhead ? cycles - overhead : 0;
}

void hal_describe(struct hal_layout *layout)
{
    enum { NOTE_HEADER_BYTES = 16 };
    layout->arena = (uintptr_t)core_arena;
    layout->arena_bytes = core_span(core_arena, core_arena_end);
    layout->stack_bytes = core_span(core_call_stack, core_call_stack_end) - 4 * STACK_ARGUMENTS;
    memcpy(layout->image_id, core_build_note + NOTE_HEADER_BYTES, sizeof layout->image_id);
}

void hal_call(const struct hal_call *call, struct hal_outcome *outcome)
{
    static uint32_t *painted = core_call_stack;
    uint32_t *top = core_call_stack + core_span(core_call_stack, core_call_stack_end) / 4 - STACK_ARGUMENTS;
    core_paint(painted, top);
    reached = (uintptr_t)top;
    if (call->fresh)
        core_restart();

    uint64_t returned;
    core_seal();
    uint64_t cycles = net_cycles(call, top, &returned);
    core_unseal();

    painted = core_first_unpainted(core_call_stack, top);
    *outcome = (struct hal_outcome){
        .value = (uint32_t)returned,
        .clobbered = (uint32_t)(returned >> 32),
        /* Traps leave exception frames in the paint. */
        .stack_bytes = core_span(core_has_traps() ? (void *)reached : painted, top),
        .heap_bytes = core_heap_peak(),
        .heap_kept = core_heap_held(),
        .damage = core_seal_was_broken()     ? HAL_HARNESS_DATA
                  : core_counter_disturbed() ? HAL_COUNTER
                                             : HAL_NONE,
        .cycles = cycles,
    };
}

void hal_mark(enum hal_mark mark, void *start, size_t length)
{
    (void)mark, (void)start, (void)length; /* only the host has checkers */
}
