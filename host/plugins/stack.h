/* Follow calls and the stack pointer without reading a register.
 *
 * The depth is exact while sp moves by constants. After any other move it is a lower bound, until
 * the function that made the move returns. */
#ifndef STACK_H
#define STACK_H

#include "thumb.h"

#include <stddef.h>
#include <stdio.h>

/* What one pass through a block does to the stack. All zero is nothing. */
typedef struct {
    int32_t peak;            /* the deepest point, from the depth at the block's start */
    int32_t growth;          /* from that depth, or from the function's entry if `replaced` */
    int32_t replaced_peak;   /* the deepest point after the replacement, from the function's entry */
    uint32_t return_address; /* non-zero if the block ends in a call */
    uint32_t returns_to;     /* non-zero if it ends in a branch that may be a return */
    bool replaced, inexact, overshot;
} StackEffect;

typedef struct {
    int64_t depth, deepest;
    size_t calls; /* in progress, the measured one not counted */
    bool inexact; /* sp has moved by an unknown amount, so `deepest` is a lower bound */
} Stack;

enum { MAX_CALLS = 4096 }; /* deeper calls are treated as jumps */

/* Extend `effect` by `in`, which `destination` follows if it is a taken branch. */
void stack_effect_add(StackEffect *effect, const Instruction *in, const Instruction *destination);
bool stack_effect_is_empty(const StackEffect *effect);

void stack_apply(Stack *stack, const StackEffect *effect);

/* Remember `in` if it may lower sp without a store. The host reads sp after those where the depth is inexact.
 */
void stack_note_move(const Instruction *in);
void stack_write_moves(FILE *out); /* as a JSON member: their addresses */

#endif
