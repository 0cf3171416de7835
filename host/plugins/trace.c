/* QEMU plugin for `m4kem ct`: traces the jumps, data addresses and divisions of each measured call.
 *
 * Options, with addresses in hexadecimal and lists joined by ':':
 *   out=PATH             one line of JSON is appended for each call (trace_log.c)
 *   enter=, leave=       the instruction that makes the call, and the one it returns to
 *   pause=, resume=      the first and last instructions of randombytes, which is not traced
 *   declassify=LIST      markers, each of which makes the next conditional branch public
 *   branch=LIST          functions left out of the trace, with all that they call
 *   address=LIST         likewise, but only their data addresses are left out
 *   division=LIST        likewise, but only their divisions
 *   window=N             also write out the events of window N (decimal)
 *
 * The harness takes no interrupt during a call, so a block that starts runs to its end. */
#include "trace.h"
#include "qemu_api.h"
#include "thumb.h"

#include <stdlib.h>

PLUGIN_EXPORT int qemu_plugin_version = PLUGIN_API_VERSION;

enum exemption { BRANCH, ADDRESS, DIVISION, EXEMPTIONS };

/* What a block's last instruction does. INDIRECT includes every way to return. */
enum ending { INDIRECT, DIRECT, CALL };

struct block {
    uint32_t start, last, end; /* addresses of the first, the last and the following instruction */
    unsigned instructions;
    enum ending ending;
    bool conditional;    /* the last instruction decides where to go */
    unsigned exempts;    /* bit e: a function with exemption e starts here */
    unsigned logged_for; /* the last call in which this block ran */
};

struct addresses {
    uint32_t *items;
    size_t count;
};

static struct {
    FILE *out;
    struct addresses enter, leave, pause, resume, declassify, exempt[EXEMPTIONS];
    long window;
} options = {.window = -1};

static enum { IDLE, TRACING, PAUSED, RESUMING } state;
static const struct block *previous;
static struct trace_stack stack;
static unsigned call_number;
static uint32_t marker;
static uint64_t instructions, exempt_instructions;

/* The stack depth at which each exemption began, or 0 while it is not in force. */
static unsigned exempt_depth[EXEMPTIONS];

static bool listed(const struct addresses *list, uint32_t address)
{
    for (size_t i = 0; i < list->count; i++)
        if (list->items[i] == address)
            return true;
    return false;
}

/* Execution */

static void follow_call_or_return(const struct block *from, uint32_t to)
{
    if (from->ending == CALL) {
        if (stack.depth == sizeof stack.returns / sizeof *stack.returns) {
            fputs("trace plugin: calls are nested too deeply\n", stderr);
            exit(1);
        }
        stack.returns[stack.depth++] = from->end;
    } else if (from->ending == INDIRECT) {
        /* Assembly may use bl as a long jump, so a return can skip entries. */
        unsigned depth = stack.depth;
        while (depth > 0 && stack.returns[depth - 1] != to)
            depth--;
        if (depth == 0)
            return;
        stack.depth = depth - 1;
        for (unsigned e = 0; e < EXEMPTIONS; e++)
            if (exempt_depth[e] > stack.depth)
                exempt_depth[e] = 0;
    }
}

static void on_block(unsigned vcpu, void *data)
{
    (void)vcpu;
    struct block *block = data;
    const struct block *from = previous;
    previous = block;
    if (state == IDLE || state == PAUSED)
        return;

    if (block->start != from->end) {
        if (state == TRACING && !exempt_depth[BRANCH])
            trace_log_event((struct trace_event){TRACE_JUMP, from->last, block->start, marker}, &stack);
        follow_call_or_return(from, block->start);
    }
    state = TRACING;
    if (from->conditional)
        marker = 0;

    if (block->exempts)
        for (unsigned e = 0; e < EXEMPTIONS; e++)
            if ((block->exempts >> e & 1) && !exempt_depth[e])
                exempt_depth[e] = stack.depth;

    instructions += block->instructions;
    if (exempt_depth[BRANCH] || exempt_depth[ADDRESS])
        exempt_instructions += block->instructions;
    /* What an exempt function calls is not compared, and so does not count as covered. */
    if (block->logged_for != call_number && (!exempt_depth[BRANCH] || block->exempts)) {
        block->logged_for = call_number;
        trace_log_code(block->start, block->end);
    }
}

static void on_access(unsigned vcpu, qemu_plugin_meminfo_t info, uint64_t address, void *pc)
{
    (void)vcpu, (void)info;
    if (state != TRACING || exempt_depth[BRANCH])
        return;
    uint32_t seen = exempt_depth[ADDRESS] ? 0 : (uint32_t)address;
    trace_log_event((struct trace_event){TRACE_ACCESS, (uint32_t)(uintptr_t)pc, seen, marker}, &stack);
}

static void on_division(unsigned vcpu, void *pc)
{
    (void)vcpu;
    if (state == TRACING && !exempt_depth[DIVISION])
        trace_log_division((uint32_t)(uintptr_t)pc, &stack);
}

static void on_marker(unsigned vcpu, void *pc)
{
    (void)vcpu;
    marker = (uint32_t)(uintptr_t)pc;
}

static void on_enter(unsigned vcpu, void *pc)
{
    (void)vcpu, (void)pc;
    state = TRACING;
    call_number++;
    stack.depth = marker = 0;
    instructions = exempt_instructions = 0;
    memset(exempt_depth, 0, sizeof exempt_depth);
    trace_log_begin(options.window);
}

static void on_leave(unsigned vcpu, void *pc)
{
    (void)vcpu, (void)pc;
    if (state != IDLE)
        trace_log_end(options.out, instructions - previous->instructions, exempt_instructions);
    state = IDLE;
}

static void on_pause(unsigned vcpu, void *pc)
{
    (void)vcpu, (void)pc;
    if (state == TRACING)
        state = PAUSED;
}

static void on_resume(unsigned vcpu, void *pc)
{
    (void)vcpu, (void)pc;
    if (state == PAUSED)
        state = RESUMING;
}

/* Translation */

static void instrument(struct qemu_plugin_insn *insn, const Instruction *in)
{
    uint32_t pc = in->address;
    const struct {
        bool wanted;
        plugin_execute_cb callback;
    } hooks[] = {
        {listed(&options.enter, pc), on_enter},       {listed(&options.leave, pc), on_leave},
        {listed(&options.pause, pc), on_pause},       {listed(&options.resume, pc), on_resume},
        {listed(&options.declassify, pc), on_marker}, {in->operation == OP_DIVIDE, on_division},
    };
    void *data = (void *)(uintptr_t)pc;
    for (size_t i = 0; i < sizeof hooks / sizeof *hooks; i++)
        if (hooks[i].wanted)
            qemu_plugin_register_vcpu_insn_exec_cb(insn, hooks[i].callback, QEMU_PLUGIN_CB_NO_REGS, data);
    qemu_plugin_register_vcpu_mem_cb(insn, on_access, QEMU_PLUGIN_CB_NO_REGS, QEMU_PLUGIN_MEM_RW, data);
}

void plugin_translate(struct qemu_plugin_tb *tb)
{
    struct block *block = trace_allocate(NULL, sizeof *block);
    *block = (struct block){.start = (uint32_t)qemu_plugin_tb_vaddr(tb),
                            .instructions = (unsigned)qemu_plugin_tb_n_insns(tb)};
    for (unsigned e = 0; e < EXEMPTIONS; e++)
        block->exempts |= (unsigned)listed(&options.exempt[e], block->start) << e;

    unsigned it_left = 0;
    for (size_t i = 0; i < block->instructions; i++) {
        struct qemu_plugin_insn *insn = qemu_plugin_tb_get_insn(tb, i);
        Instruction in =
            thumb_decode((uint32_t)qemu_plugin_insn_vaddr(insn), plugin_insn_encoding(insn), it_left > 0);
        block->last = in.address;
        block->end = in.address + in.size;
        block->conditional = in.target == TARGET_TABLE || (in.conditional && in.target != TARGET_NONE);
        block->ending = in.is_call                                                   ? CALL
                        : in.target == TARGET_IMMEDIATE || in.target == TARGET_TABLE ? DIRECT
                                                                                     : INDIRECT;
        it_left = it_left > 0 ? it_left - 1 : in.it_length;
        instrument(insn, &in);
    }
    qemu_plugin_register_vcpu_tb_exec_cb(tb, on_block, QEMU_PLUGIN_CB_NO_REGS, block);
}

/* Options */

static const char *value_of(const char *option, const char *name)
{
    size_t length = strlen(name);
    return strncmp(option, name, length) == 0 && option[length] == '=' ? option + length + 1 : NULL;
}

static bool read_addresses(struct addresses *list, const char *text)
{
    for (;;) {
        char *rest;
        uint32_t address = (uint32_t)strtoul(text, &rest, 16);
        if (rest == text)
            return false;
        list->items = trace_allocate(list->items, (list->count + 1) * sizeof *list->items);
        list->items[list->count++] = address & ~1u; /* without the Thumb bit */
        if (*rest != ':')
            return *rest == '\0';
        text = rest + 1;
    }
}

static bool read_option(const char *option)
{
    const struct {
        const char *name;
        struct addresses *list;
    } lists[] = {
        {"enter", &options.enter},
        {"leave", &options.leave},
        {"pause", &options.pause},
        {"resume", &options.resume},
        {"declassify", &options.declassify},
        {"branch", &options.exempt[BRANCH]},
        {"address", &options.exempt[ADDRESS]},
        {"division", &options.exempt[DIVISION]},
    };
    const char *value;
    for (size_t i = 0; i < sizeof lists / sizeof *lists; i++)
        if ((value = value_of(option, lists[i].name)) != NULL)
            return read_addresses(lists[i].list, value);
    if ((value = value_of(option, "out")) != NULL)
        return (options.out = fopen(value, "a")) != NULL;
    if ((value = value_of(option, "window")) != NULL) {
        char *rest;
        options.window = strtol(value, &rest, 10);
        return rest != value && *rest == '\0';
    }
    return false;
}

int qemu_plugin_install(qemu_plugin_id_t id, const struct qemu_info_t *info, int argc, char **argv)
{
    (void)info;
    for (int i = 0; i < argc; i++) {
        if (!read_option(argv[i])) {
            fprintf(stderr, "trace plugin: cannot use the option '%s'\n", argv[i]);
            return -1;
        }
    }
    if (options.out == NULL || options.enter.count == 0 || options.leave.count == 0) {
        fputs("trace plugin: out=, enter= and leave= are required\n", stderr);
        return -1;
    }
    plugin_watch_translations(id);
    return 0;
}
