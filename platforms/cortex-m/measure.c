/* One call of the code under test, and the cycles and the memory that it used. */
#include <stdbool.h>
#include <string.h>

#include "core.h"
#include "ct.h"
#include "hal.h"
#include "randombytes.h"

#define PAINT           0xA5C3E187u
#define STACK_ARGUMENTS 4

/* In call.S. */
uint64_t core_call(const struct hal_call *call, uint32_t *stack);
void core_nothing(void);

/* What the current call has spent in randombytes. */
static uint64_t random_cycles;
static uint32_t random_calls;
static volatile bool calibrating;

int core_random(uint8_t *out, size_t length);
int core_random(uint8_t *out, size_t length)
{
    uint64_t start = core_counter();
    int status = calibrating ? 0 : harness_random(out, length);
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

/* The cycles of a call, less what the timer adds to it and to each call of randombytes. */
static uint64_t net_cycles(const struct hal_call *call, uint32_t *stack, uint64_t *returned)
{
    uint64_t cycles = timed_call(call, stack, returned), unused;
    if (cycles == 0)
        return 0; /* no counter; a plugin must see no call but the one asked for */
    uint32_t draws = random_calls;
    calibrating = true;
    uint64_t empty = timed_call(&(struct hal_call){.function = (uintptr_t)core_nothing}, stack, &unused);
    uint64_t drawing = timed_call(&(struct hal_call){.function = (uintptr_t)randombytes}, stack, &unused);
    calibrating = false;
    uint64_t overhead = empty + (drawing > empty ? draws * (drawing - empty) : 0);
    return cycles > overhead ? cycles - overhead : 1;
}

void hal_describe(struct hal_layout *layout)
{
    enum { NOTE_HEADER_BYTES = 16 };
    layout->arena = (uintptr_t)core_arena;
    layout->arena_bytes = core_span(core_arena, core_arena_end);
    layout->stack_bytes = core_span(core_call_stack, core_call_stack_end) - 4 * STACK_ARGUMENTS;
    memcpy(layout->image_id, core_build_note + NOTE_HEADER_BYTES, sizeof layout->image_id);
}

/* How many words at the bottom of the stack still hold the paint. Most of a large stack does, so it is
 * passed over 64 words at a time. */
static size_t count_painted(size_t words)
{
    size_t count = 0;
    for (; count + 64 <= words; count += 64) {
        uint32_t changed = 0;
#pragma GCC unroll 64
        for (size_t i = 0; i < 64; i++)
            changed |= core_call_stack[count + i] ^ PAINT;
        if (changed)
            break;
    }
    while (count < words && core_call_stack[count] == PAINT)
        count++;
    return count;
}

void hal_call(const struct hal_call *call, struct hal_outcome *outcome)
{
    static size_t painted;
    const size_t words = core_span(core_call_stack, core_call_stack_end) / 4 - STACK_ARGUMENTS;
    for (; painted < words; painted++)
        core_call_stack[painted] = PAINT;

    uint64_t returned;
    outcome->cycles = net_cycles(call, core_call_stack + words, &returned);

    painted = count_painted(words);
    outcome->value = (uint32_t)returned;
    outcome->clobbered = (uint32_t)(returned >> 32);
    outcome->stack_bytes = 4 * (words - painted);
    outcome->heap_bytes = core_heap_peak();
}

void hal_mark(enum hal_mark mark, void *start, size_t length)
{
    (void)mark, (void)start, (void)length; /* only the host has checkers */
}
