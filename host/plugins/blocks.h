/* QEMU's translation blocks, decoded, and the data accesses in them that must be watched. */
#ifndef BLOCKS_H
#define BLOCKS_H

#include "qemu_api.h"
#include "thumb.h"

/* Straight-line code: only the last instruction can branch. */
typedef struct {
    size_t length;
    Instruction instructions[];
} Block;

/* A memory callback is the dearest thing a plugin can ask for. So one probe speaks for all later
 * accesses of its block whose address is known to be its own plus a constant. */
typedef struct Probe Probe;
struct Probe {
    uint16_t cycles[4];    /* to add for the whole group, by the low two bits of the address seen */
    const Instruction *in; /* this member of the group */
    uint32_t distance;     /* of its address from the address seen */
    Probe *next;           /* the next member; its `cycles` are unused */
};

/* Decode `tb` and have `on_access` called, with a Probe, wherever the cost depends on run-time data. */
Block *block_translate(const struct qemu_plugin_tb *tb, plugin_memory_cb on_access);

/* One member's share of a probe's `cycles`, less any charge for having run in an IT block. */
unsigned probe_misalignment(const Probe *member, uint32_t address);

#endif
