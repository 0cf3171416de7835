/* What the harness needs from a platform. Nothing else may include this file. */
#ifndef HAL_H
#define HAL_H

#include <stddef.h>
#include <stdint.h>

/* The conditions of a run, as read back from the hardware. Sent to the host as it is. */
struct hal_board {
    char name[24];
    uint32_t clock_hz;    /* 0 where there is no real clock */
    uint32_t flash_acr;   /* the flash wait states and caches; meaningful if clock_hz is not 0 */
    uint32_t flash_banks; /* 1 or 2 where an option byte chooses, which sets the width of a read; else 0 */
    uint32_t rng_failed;
};

/* Where the host may put buffers, and which image runs. Sent to the host as it is. */
struct hal_layout {
    uint32_t arena;
    uint32_t arena_bytes;
    uint32_t stack_bytes;
    uint8_t image_id[20];
};

struct hal_call {
    uint32_t function;
    uint32_t arguments[8];
    uint32_t fresh; /* start from the static data and the empty heap of a reset */
};

enum hal_damage { HAL_NONE, HAL_HARNESS_DATA, HAL_COUNTER };

/* What a call returned and used. Sent to the host as it is. */
struct hal_outcome {
    uint32_t value;
    uint32_t clobbered; /* callee-saved registers that changed: bits 4-11 r4-r11, 13 sp, 16-31 s16-s31 */
    uint32_t stack_bytes;
    uint32_t heap_bytes;
    uint32_t heap_kept; /* still allocated after the return */
    uint32_t damage;    /* an enum hal_damage: what the call has changed that is not its own */
    uint64_t cycles;    /* 0 without a cycle counter */
};

enum hal_mark { HAL_FORBIDDEN, HAL_SECRET };

/* Each platform's own part. */
#define HAL_SEED_BYTES 48
void hal_init(struct hal_board *board, uint8_t seed[HAL_SEED_BYTES]); /* the seed: from the RNG, if any */
size_t hal_read(uint8_t *data, size_t capacity);                      /* waits for at least one byte */
void hal_write(const uint8_t *data, size_t length);

/* The processor's part: platforms/cortex-m, or platforms/host. */
void hal_describe(struct hal_layout *layout);
void hal_call(const struct hal_call *call, struct hal_outcome *outcome);
/* The first changed byte of the memory that nothing has been given, or 0. The arena is in use up to there. */
uint32_t hal_sweep(const uint8_t *arena_used);
/* Tell a host checker about arena bytes, until the next call returns. */
void hal_mark(enum hal_mark mark, void *start, size_t length);

/* What the harness offers to the processor's part. */
enum harness_fault { FAULT_EXCEPTION, FAULT_EXIT, FAULT_HEAP_FULL, FAULT_BAD_FREE };

struct harness_fault_report {
    uint32_t kind;     /* an enum harness_fault */
    uint32_t pc;       /* 0 if unknown */
    uint32_t overflow; /* by how many bytes the stack pointer has left the stack */
    uint32_t exception;
    uint32_t cfsr;
    uint32_t
        address; /* the faulting data address if CFSR says that it is valid; a size for FAULT_HEAP_FULL */
};

_Noreturn void harness_fault(const struct harness_fault_report *report);
int harness_random(uint8_t *out, size_t length); /* as randombytes */

#endif
