/* Record where the cycles of one measured call go, by call path and instruction.
 *
 * profile_write adds these members to the call's JSON object:
 *   "entry":   the address of the measured function, whose call is path 0
 *   "causes":  the names of the costs in an instruction's list
 *   "paths":   [id, caller's id, address of the call, address called]; a caller has the lower id
 *   "edges":   [id, next address, [[address, size, cost...]...]] for each way through a block
 *   "runs":    [path, edge, times]
 *   "extras":  [path, address, cause, cycles] for the costs that depend on data or on a chip's memories
 *   "flash_bytes", "cache_bytes": of the chip, if there is one; the cache is that for instructions */
#ifndef PROFILE_H
#define PROFILE_H

#include "graph.h"

#include <stdio.h>

void profile_reset(void);

/* `edge` ran `before` calls deep, and left `after` calls in progress. */
void profile_edge(const Edge *edge, size_t before, size_t after);

/* `probe` saw `address`, `calls` deep. */
void profile_access(const Probe *probe, uint32_t address, size_t calls);

void profile_extra(size_t calls, const Instruction *in, Cause cause, unsigned cycles);

void profile_write(FILE *out);

#endif
