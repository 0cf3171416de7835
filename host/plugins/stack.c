#include "stack.h"

#include "table.h"

#include <inttypes.h>

/* GCC makes some large frames by going down 16 MiB and back up. Only where the block ends then counts. */
enum { OVERSHOOT = 1 << 23 };

/* frames[i] belongs to the function that is i calls deep. */
static struct {
    int64_t entry_depth;
    uint32_t return_address;
    bool inexact;
} frames[MAX_CALLS + 1];

void stack_effect_add(StackEffect *effect, const Instruction *in, const Instruction *destination)
{
    if (in->target != TARGET_NONE && !destination)
        return;
    if (in->stack_change == SP_REPLACED) {
        effect->replaced = true;
        effect->growth = 0;
    }
    /* Of a move that may be skipped, assume whichever leaves the stack shallower. */
    bool doubtful = in->conditional && !destination && in->stack_growth != 0;
    if (!doubtful || in->stack_growth < 0)
        effect->growth += in->stack_growth;
    effect->inexact |= doubtful || in->stack_change != SP_EXACT;

    int32_t *peak = effect->replaced ? &effect->replaced_peak : &effect->peak;
    effect->overshot |= in->stack_growth >= OVERSHOOT;
    if (effect->growth > *peak && !effect->overshot)
        *peak = effect->growth;

    if (in->is_call)
        effect->return_address = in->address + in->size;
    else if (destination && in->target != TARGET_IMMEDIATE && in->target != TARGET_TABLE)
        effect->returns_to = destination->address;
}

bool stack_effect_is_empty(const StackEffect *effect)
{
    return !effect->peak && !effect->growth && !effect->inexact && !effect->return_address &&
           !effect->returns_to;
}

static void reach(Stack *stack, int64_t depth)
{
    if (depth > stack->deepest)
        stack->deepest = depth;
}

/* A return may skip frames: assembly sometimes uses `bl` as a long jump. */
static void leave(Stack *stack, uint32_t address)
{
    bool inexact = false;
    for (size_t call = stack->calls; call > 0; call--) {
        inexact |= frames[call].inexact;
        if (frames[call].return_address == address) {
            if (inexact)
                stack->depth = frames[call].entry_depth;
            stack->calls = call - 1;
            return;
        }
    }
}

void stack_apply(Stack *stack, const StackEffect *effect)
{
    reach(stack, stack->depth + effect->peak);
    if (effect->inexact) {
        frames[stack->calls].inexact = true;
        stack->inexact = true;
        if (effect->replaced) {
            stack->depth = frames[stack->calls].entry_depth;
            reach(stack, stack->depth + effect->replaced_peak);
        }
    }
    stack->depth += effect->growth;
    if (effect->overshot)
        reach(stack, stack->depth);

    if (effect->returns_to) {
        leave(stack, effect->returns_to);
    } else if (effect->return_address && stack->calls < MAX_CALLS) {
        stack->calls++;
        frames[stack->calls].entry_depth = stack->depth;
        frames[stack->calls].return_address = effect->return_address;
        frames[stack->calls].inexact = false;
    }
}

static Table moves;

void stack_note_move(const Instruction *in)
{
    bool stores = in->operation == OP_STORE || in->operation == OP_STORE_MULTIPLE;
    bool lowers = in->stack_change != SP_EXACT || (in->stack_growth > 0 && in->stack_growth < OVERSHOOT);
    bool movable = in->operation != OP_LOAD || in->base != PC; /* a constant sp is another stack */
    if (lowers && !stores && movable && !table_find(&moves, in->address, 0))
        table_add(&moves, in->address, 0, 1);
}

void stack_write_moves(FILE *out)
{
    const char *separator = "";
    fputs(",\"stack_moves\":[", out);
    for (size_t i = 0; i < moves.capacity; i++) {
        if (moves.slots[i].value) {
            fprintf(out, "%s%" PRIu64, separator, moves.slots[i].first);
            separator = ",";
        }
    }
    fputs("]", out);
}
