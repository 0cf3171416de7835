/* A QEMU plugin that models the Cortex-M4's cycles. options.h lists its options.
 *
 * A measured call runs from the callee's first instruction to the end of its return. For each,
 * one line reports cycles, instructions, hash_cycles and stack_bytes; and stack_moves, if the last is
 * only a lower bound.
 *
 * The meter never stops, which saves a test in every block: it is zeroed at `enter`, read at
 * `leave`, and set back at `resume` to what it showed at `pause`. */
#include "fetch.h"
#include "flash.h"
#include "graph.h"
#include "options.h"
#include "profile.h"

#include <inttypes.h>
#include <stdlib.h>

#define UNUSED __attribute__((unused))

PLUGIN_EXPORT int qemu_plugin_version = PLUGIN_API_VERSION;

typedef struct {
    Counts counts;
    Stack stack;
    bool profiling;
    bool fetching; /* on a chip, while a call is counted */
} Meter;

static Meter meter, at_pause;
static Node *position = &graph_start; /* the running block, which is charged when the next one starts */

static inline void follow(const Edge *edge)
{
    position = edge->to;
    meter.counts.cycles += edge->counts.cycles;
    meter.counts.instructions += edge->counts.instructions;
    meter.counts.hash_cycles += edge->counts.hash_cycles;
    if (edge->touches_stack)
        stack_apply(&meter.stack, &edge->stack);
}

static void on_block(UNUSED unsigned vcpu, void *block)
{
    follow(graph_edge(position, block));
}

static void on_profiled_block(UNUSED unsigned vcpu, void *block)
{
    const Edge *edge = graph_edge(position, block);
    size_t calls = meter.stack.calls;
    follow(edge);
    if (meter.profiling)
        profile_edge(edge, calls, meter.stack.calls);
}

static void charge(unsigned cycles)
{
    meter.counts.cycles += cycles;
    if (position->hashing)
        meter.counts.hash_cycles += cycles;
}

static void profile_stall(const Instruction *in, Cause cause, unsigned cycles)
{
    profile_extra(meter.stack.calls, in, cause, cycles);
}

static void on_chip_block(unsigned vcpu, void *block)
{
    if (meter.fetching)
        charge(fetch_run(graph_edge(position, block), meter.profiling ? profile_stall : NULL));
    on_profiled_block(vcpu, block);
}

static void on_chip_access(UNUSED unsigned vcpu, UNUSED qemu_plugin_meminfo_t info, uint64_t address,
                           void *in)
{
    if (meter.fetching)
        fetch_note(in, (uint32_t)address);
}

static void start_fetching(void)
{
    meter.fetching = options.chip.flash_bytes > 0;
    if (meter.fetching)
        fetch_restart();
}

static void on_access(UNUSED unsigned vcpu, UNUSED qemu_plugin_meminfo_t info, uint64_t address, void *data)
{
    const Probe *probe = data;
    unsigned cycles = probe->cycles[address % 4];
    if (__builtin_expect(cycles == 0, 1))
        return;
    charge(cycles);
    if (meter.profiling)
        profile_access(probe, (uint32_t)address, meter.stack.calls);
}

static void on_enter(UNUSED unsigned vcpu, UNUSED void *data)
{
    meter = (Meter){.profiling = options.profile};
    position = &graph_start;
    profile_reset();
    start_fetching();
}

static void on_pause(UNUSED unsigned vcpu, UNUSED void *data)
{
    at_pause = meter;
    meter.profiling = meter.fetching = false;
}

static void on_resume(UNUSED unsigned vcpu, UNUSED void *data)
{
    meter = at_pause;
    position = &graph_resume;
    start_fetching(); /* on a board the generator has run through the caches */
}

static void on_leave(UNUSED unsigned vcpu, UNUSED void *data)
{
    fprintf(options.out,
            "{\"cycles\":%" PRIu64 ",\"instructions\":%" PRIu64 ",\"hash_cycles\":%" PRIu64
            ",\"stack_bytes\":%" PRId64,
            meter.counts.cycles, meter.counts.instructions, meter.counts.hash_cycles, meter.stack.deepest);
    if (meter.stack.inexact)
        stack_write_moves(options.out);
    if (options.profile)
        profile_write(options.out);
    meter.profiling = meter.fetching = false;
    if (fputs("}\n", options.out) == EOF || fflush(options.out) == EOF) {
        perror("cycles plugin: cannot write its report");
        _Exit(1);
    }
}

static plugin_execute_cb marker_at(uint32_t address)
{
    if (address == options.enter)
        return on_enter;
    if (address == options.leave)
        return on_leave;
    if (address == options.pause)
        return on_pause;
    return address == options.resume ? on_resume : NULL;
}

void plugin_translate(struct qemu_plugin_tb *tb)
{
    Block *block = block_translate(tb, on_access);
    bool on_chip = options.chip.flash_bytes > 0;
    qemu_plugin_register_vcpu_tb_exec_cb(tb,
                                         on_chip           ? on_chip_block
                                         : options.profile ? on_profiled_block
                                                           : on_block,
                                         QEMU_PLUGIN_CB_NO_REGS, block);
    for (size_t i = 0; i < block->length; i++) {
        stack_note_move(&block->instructions[i]);
        if (on_chip && fetch_watches(&block->instructions[i]))
            qemu_plugin_register_vcpu_mem_cb(qemu_plugin_tb_get_insn(tb, i), on_chip_access,
                                             QEMU_PLUGIN_CB_NO_REGS, QEMU_PLUGIN_MEM_RW,
                                             &block->instructions[i]);
        plugin_execute_cb marker = marker_at(block->instructions[i].address);
        if (marker)
            qemu_plugin_register_vcpu_insn_exec_cb(qemu_plugin_tb_get_insn(tb, i), marker,
                                                   QEMU_PLUGIN_CB_NO_REGS, NULL);
    }
}

int qemu_plugin_install(qemu_plugin_id_t id, UNUSED const struct qemu_info_t *info, int argc, char **argv)
{
    if (!options_parse(argc, argv))
        return 1;
    if (options.chip.flash_bytes)
        flash_create();
    plugin_watch_translations(id);
    return 0;
}
