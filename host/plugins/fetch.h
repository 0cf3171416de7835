/* The core's fetch unit on a chip's memories. It runs behind the pipeline's rules, which assume that every
 * word arrives at once, and finds the cycles to add to them. */
#ifndef FETCH_H
#define FETCH_H

#include "graph.h"

typedef void (*stall_cb)(const Instruction *in, Cause cause, unsigned cycles);

/* Start a call with nothing fetched or cached. */
void fetch_restart(void);

/* Whether the address of this instruction's data can matter; if so, fetch_note must hear of each access. */
bool fetch_watches(const Instruction *in);
void fetch_note(const Instruction *in, uint32_t address);

/* Run an edge with the accesses noted since the last. Returns its stalls, and tells any `report` of each. */
unsigned fetch_run(const Edge *edge, stall_cb report);

#endif
