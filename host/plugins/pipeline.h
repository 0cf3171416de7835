/* The timing rules of the Cortex-M4 at zero wait states. docs/cycle-model.md gives their sources. */
#ifndef PIPELINE_H
#define PIPELINE_H

#include "thumb.h"

/* What a cycle is spent on. Everything after CAUSE_EXECUTE is a stall. */
typedef enum {
    CAUSE_EXECUTE,
    CAUSE_LOAD,
    CAUSE_STORE,
    CAUSE_ADDRESS,
    CAUSE_FETCH,
    CAUSE_BRANCH,
    CAUSE_MISALIGNED,
    CAUSE_FLASH, /* this and the next two come from fetch.c */
    CAUSE_TABLE,
    CAUSE_BUS,
    CAUSE_COUNT
} Cause;

extern const char *const cause_names[CAUSE_COUNT];

typedef struct {
    unsigned cycles[CAUSE_COUNT];
} Cost;

/* All that one instruction leaves behind for the next. All zero is an empty pipeline. */
typedef struct {
    uint16_t computed; /* registers that reach the address unit a cycle late */
    uint16_t loaded;   /* registers whose load is still on the bus */
    uint8_t bus;       /* the access that may still be in progress */
    uint8_t straddles; /* 32-bit instructions at 2 mod 4 since the fetch queue was last full */
    bool can_fold;     /* an `it` here would cost nothing */
} Pipeline;

/* The cost of `in`, which `destination` follows if it is a taken branch and is NULL otherwise.
 * Data is taken to be aligned, and an access in an IT block to be skipped. */
Cost pipeline_issue(Pipeline *pipeline, const Instruction *in, const Instruction *destination);

/* What to add for each transfer that an access in an IT block turns out to make. */
unsigned pipeline_conditional_transfer(const Instruction *in);

/* What to add for a single access of `width` bytes at `address`. */
unsigned pipeline_misalignment(unsigned width, uint32_t address);

/* Equal for two pipelines exactly if they are in the same state. Fits in 48 bits. */
uint64_t pipeline_key(const Pipeline *pipeline);

unsigned cost_total(const Cost *cost);

#endif
