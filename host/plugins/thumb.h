/* Decode as much of an ARMv7E-M instruction as timing, stack tracking and tracing need. */
#ifndef THUMB_H
#define THUMB_H

#include <stdbool.h>
#include <stdint.h>

enum { SP = 13, LR = 14, PC = 15 };

typedef enum {
    OP_ALU, /* multiplies, DSP and single-cycle floating point included */
    OP_NOP,
    OP_IT,
    OP_DIVIDE,
    OP_VMOV_PAIR,
    OP_FLOAT_ACCUMULATE,
    OP_FLOAT_DIVIDE, /* and square root */
    OP_LOAD,
    OP_STORE,
    OP_LOAD_MULTIPLE, /* ldrd and pop included */
    OP_STORE_MULTIPLE,
    OP_BRANCH
} Operation;

/* Where a new program counter comes from. */
typedef enum { TARGET_NONE, TARGET_IMMEDIATE, TARGET_REGISTER, TARGET_MEMORY, TARGET_TABLE } Target;

typedef enum {
    SP_EXACT,   /* sp goes down by stack_growth */
    SP_LOWERED, /* by an unknown amount, as for a variable-length array */
    SP_REPLACED /* by an unknown value */
} StackChange;

typedef struct {
    uint32_t address;
    uint8_t size;
    Operation operation;
    Target target;
    bool is_call;
    bool conditional;  /* a conditional branch, or anything inside an IT block */
    uint8_t it_length; /* OP_IT: the instructions that it governs */

    /* Register sets, one bit for each of r0 to r15. */
    uint16_t results;     /* computed or loaded */
    uint16_t addressing;  /* read to form a data address */
    uint16_t writes_back; /* the base, if it is updated */

    /* Loads and stores. */
    uint8_t base;
    uint8_t width;  /* bytes of a single access */
    uint8_t words;  /* of a multiple access */
    bool indexed;   /* the offset is a register */
    int32_t offset; /* of a single access from the base's old value */
    int32_t step;   /* added to the base */

    StackChange stack_change;
    int32_t stack_growth;
} Instruction;

/* `encoding` is one halfword, or the first halfword above the second. */
Instruction thumb_decode(uint32_t address, uint32_t encoding, bool in_it_block);

#endif
