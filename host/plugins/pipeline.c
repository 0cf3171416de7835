#include "pipeline.h"

#include <stddef.h>

enum { BUS_IDLE, BUS_LOAD, BUS_STORE };

enum {
    DIVIDE_CYCLES = 7, /* 2 to 12 by the operands, which a plugin cannot read */
    FLOAT_ACCUMULATE_CYCLES = 3,
    FLOAT_DIVIDE_CYCLES = 14,
    STRADDLES_TO_STALL = 3
};

const char *const cause_names[CAUSE_COUNT] = {[CAUSE_EXECUTE] = "execute",       [CAUSE_LOAD] = "load",
                                              [CAUSE_STORE] = "store",           [CAUSE_ADDRESS] = "address",
                                              [CAUSE_FETCH] = "fetch",           [CAUSE_BRANCH] = "branch",
                                              [CAUSE_MISALIGNED] = "misaligned", [CAUSE_FLASH] = "flash",
                                              [CAUSE_TABLE] = "table",           [CAUSE_BUS] = "bus"};

static bool straddles_words(const Instruction *in)
{
    return in->size == 4 && in->address % 4 == 2;
}

/* A label is fetched while its branch is decoded. A register is read a cycle later, and memory later
 * still. A target that straddles words takes a second fetch, which the wait for a condition hides. */
static unsigned refill(const Instruction *in, const Instruction *destination)
{
    static const unsigned by_target[] = {
        [TARGET_IMMEDIATE] = 1, [TARGET_REGISTER] = 2, [TARGET_MEMORY] = 3, [TARGET_TABLE] = 5};
    bool waits_for_condition = in->conditional && in->target == TARGET_IMMEDIATE;
    return by_target[in->target] + (waits_for_condition || straddles_words(destination));
}

/* An access has an address cycle and a data cycle. A load waits for its data, unless the next access
 * uses that cycle for its own address. A store leaves its data in the write buffer, which holds up
 * only a load directly behind it. */
static void access_memory(const Pipeline *before, const Instruction *in, Cost *cost, Pipeline *after)
{
    bool overlaps = before->bus == BUS_LOAD && !(in->addressing & (before->loaded | before->computed)) &&
                    in->target == TARGET_NONE;
    bool loads = in->operation == OP_LOAD || in->operation == OP_LOAD_MULTIPLE;

    cost->cycles[CAUSE_EXECUTE] += in->words;
    cost->cycles[CAUSE_STORE] = loads && before->bus == BUS_STORE;
    if (in->operation == OP_LOAD) {
        cost->cycles[CAUSE_LOAD] = !overlaps;
        after->bus = BUS_LOAD;
        after->loaded = in->results;
    } else if (in->operation == OP_STORE) {
        cost->cycles[CAUSE_STORE] = in->indexed && !overlaps;
        after->bus = BUS_STORE;
    }
    /* A multiple access has updated its base by the time it ends. */
    after->computed = in->words ? 0 : in->writes_back;
}

static unsigned execute_cycles(const Pipeline *before, const Instruction *in)
{
    switch (in->operation) {
    case OP_IT:
        return !before->can_fold;
    case OP_NOP:
        return before->bus != BUS_LOAD; /* it runs while the load waits */
    case OP_DIVIDE:
        return DIVIDE_CYCLES;
    case OP_VMOV_PAIR:
        return 2;
    case OP_FLOAT_ACCUMULATE:
        return FLOAT_ACCUMULATE_CYCLES;
    case OP_FLOAT_DIVIDE:
        return FLOAT_DIVIDE_CYCLES;
    default:
        return 1;
    }
}

/* Fetching pauses when its three-word queue is full, as it is after a slow or a 16-bit instruction.
 * Three words hold only two instructions that straddle words, so the third has to wait. From then
 * on the fetch unit keeps pace, until it pauses again. */
static void fetch(const Pipeline *before, const Instruction *in, Cost *cost, Pipeline *after)
{
    if (!straddles_words(in))
        return;
    if (cost_total(cost) == 1)
        after->straddles = (uint8_t)(before->straddles + (before->straddles < STRADDLES_TO_STALL));
    cost->cycles[CAUSE_FETCH] = before->straddles == STRADDLES_TO_STALL - 1;
}

Cost pipeline_issue(Pipeline *pipeline, const Instruction *in, const Instruction *destination)
{
    Cost cost = {.cycles[CAUSE_EXECUTE] = execute_cycles(pipeline, in)};
    Pipeline after = {.can_fold = in->size == 2 && in->operation != OP_BRANCH};

    if (!in->addressing) {
        after.computed = in->results;
    } else if (!in->conditional || destination) {
        /* After a load, the cycle that it waits for its data covers this one. */
        cost.cycles[CAUSE_ADDRESS] = pipeline->bus != BUS_LOAD && (in->addressing & pipeline->computed);
        access_memory(pipeline, in, &cost, &after);
    }
    fetch(pipeline, in, &cost, &after);
    if (destination) {
        cost.cycles[CAUSE_BRANCH] = refill(in, destination);
        after = (Pipeline){.straddles = STRADDLES_TO_STALL};
    }
    *pipeline = after;
    return cost;
}

unsigned pipeline_conditional_transfer(const Instruction *in)
{
    /* Whether a load of pc ran is seen from the next block, so pipeline_issue has priced it. */
    if (!in->conditional || in->target != TARGET_NONE)
        return 0;
    return in->operation == OP_LOAD || in->words > 0 || (in->operation == OP_STORE && in->indexed);
}

unsigned pipeline_misalignment(unsigned width, uint32_t address)
{
    /* The bus moves aligned pieces: a word at an odd address is a byte, a halfword and a byte. */
    if (address % width == 0)
        return 0;
    return width == 4 && address % 2 == 1 ? 2 : 1;
}

uint64_t pipeline_key(const Pipeline *p)
{
    return p->computed | (uint64_t)p->loaded << 16 | (uint64_t)p->bus << 32 | (uint64_t)p->straddles << 36 |
           (uint64_t)p->can_fold << 40;
}

unsigned cost_total(const Cost *cost)
{
    unsigned total = 0;
    for (size_t cause = 0; cause < CAUSE_COUNT; cause++)
        total += cost->cycles[cause];
    return total;
}
