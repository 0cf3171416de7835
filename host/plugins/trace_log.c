/* Condenses a call's events into one line of JSON:
 *
 *   instructions, exempt   how many ran, and how many of those under a branch or address exemption
 *   hashes                 the running hash after each window of events, and after the last event
 *   events                 the chosen window: kind, pc, address, marker and the callers of each event
 *   divisions              pc and callers of each distinct division
 *   code                   start and end of each block of instructions that ran
 *
 * The lists are flat, and all numbers decimal. */
#include "trace.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

struct list {
    uint64_t *items;
    size_t count, capacity;
};

static struct list hashes, events, divisions, code;
static uint64_t hash;
static unsigned window_fill;
static long chosen_window;

void *trace_allocate(void *memory, size_t bytes)
{
    void *grown = realloc(memory, bytes);
    if (grown == NULL) {
        fputs("trace plugin: out of memory\n", stderr);
        exit(1);
    }
    return grown;
}

static void append(struct list *list, uint64_t item)
{
    if (list->count == list->capacity) {
        list->capacity = 2 * list->capacity + 256;
        list->items = trace_allocate(list->items, list->capacity * sizeof *list->items);
    }
    list->items[list->count++] = item;
}

static void append_callers(struct list *list, const struct trace_stack *stack)
{
    for (unsigned i = 1; i <= TRACE_CALLERS; i++)
        append(list, i <= stack->depth ? stack->returns[stack->depth - i] : 0);
}

void trace_log_begin(long window)
{
    hashes.count = events.count = divisions.count = code.count = 0;
    hash = 1;
    window_fill = 0;
    chosen_window = window;
}

void trace_log_event(struct trace_event event, const struct trace_stack *stack)
{
    if ((long)hashes.count == chosen_window) {
        append(&events, event.kind);
        append(&events, event.pc);
        append(&events, event.address);
        append(&events, event.marker);
        append_callers(&events, stack);
    }
    /* A pc is even, which leaves its low bit to the kind. Each step permutes the state, so traces
     * that differ in one event never collide. The multiplier is 2^64 over the golden ratio. */
    hash ^= (uint64_t)event.address << 32 | event.pc | event.kind;
    hash *= UINT64_C(0x9e3779b97f4a7c15);
    hash ^= hash >> 32;
    if (++window_fill == TRACE_WINDOW) {
        append(&hashes, hash);
        window_fill = 0;
    }
}

void trace_log_division(uint32_t pc, const struct trace_stack *stack)
{
    enum { WORDS = 1 + TRACE_CALLERS };
    size_t added = divisions.count;
    append(&divisions, pc);
    append_callers(&divisions, stack);
    for (size_t i = 0; i < added; i += WORDS) {
        if (memcmp(divisions.items + i, divisions.items + added, WORDS * sizeof *divisions.items) == 0) {
            divisions.count = added;
            return;
        }
    }
}

void trace_log_code(uint32_t start, uint32_t end)
{
    append(&code, start);
    append(&code, end);
}

static void write_list(FILE *out, const char *name, const struct list *list)
{
    fprintf(out, ",\"%s\":[", name);
    for (size_t i = 0; i < list->count; i++)
        fprintf(out, "%s%" PRIu64, i == 0 ? "" : ",", list->items[i]);
    fputc(']', out);
}

void trace_log_end(FILE *out, uint64_t instructions, uint64_t exempt)
{
    append(&hashes, hash);
    fprintf(out, "{\"instructions\":%" PRIu64 ",\"exempt\":%" PRIu64, instructions, exempt);
    write_list(out, "hashes", &hashes);
    write_list(out, "events", &events);
    write_list(out, "divisions", &divisions);
    write_list(out, "code", &code);
    if (fputs("}\n", out) == EOF || fflush(out) != 0) {
        perror("trace plugin: cannot write the report");
        exit(1);
    }
}
