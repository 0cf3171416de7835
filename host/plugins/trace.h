/* The trace of one measured call: trace.c observes it, trace_log.c condenses and writes it. */
#ifndef TRACE_H
#define TRACE_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* Events are hashed in windows of this many; one window can be written out in full. */
#define TRACE_WINDOW 2048

/* How many return addresses go with an event, innermost first; 0 where the stack is shallower. */
#define TRACE_CALLERS 4

/* Jumps and accesses fix the whole sequence of instruction and data addresses, and unlike QEMU's
 * translation blocks they do not depend on how it cuts up straight-line code. */
enum trace_kind { TRACE_JUMP, TRACE_ACCESS };

struct trace_event {
    enum trace_kind kind;
    uint32_t pc;      /* the instruction */
    uint32_t address; /* where it jumped, or what it read or wrote */
    uint32_t marker;  /* the CT_DECLASSIFY that governs the next conditional branch, or 0 */
};

/* The return addresses of the calls in progress, outermost first. */
struct trace_stack {
    unsigned depth;
    uint32_t returns[256];
};

/* Start a call, and keep the events of window number `window` (negative: none). */
void trace_log_begin(long window);
void trace_log_event(struct trace_event event, const struct trace_stack *stack);
void trace_log_division(uint32_t pc, const struct trace_stack *stack);

/* Note that the instructions in [start, end) ran. */
void trace_log_code(uint32_t start, uint32_t end);

/* Append the call's report to `out` as one line of JSON. */
void trace_log_end(FILE *out, uint64_t instructions, uint64_t exempt);

/* realloc that stops QEMU rather than fail. */
void *trace_allocate(void *memory, size_t bytes);

#endif
