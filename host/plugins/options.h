/* The cycles plugin's options. Addresses are hexadecimal; a Thumb bit is ignored.
 *
 *   out=PATH         one line of JSON is appended for each measured call
 *   enter=, leave=   the instruction that makes the call, and the one that it returns to
 *   pause=, resume=  the first and last instruction of a function that is not counted
 *   hash=RANGES      hash code, as START-END:START-END:... with END excluded
 *   helpers=RANGES   code that counts as hashing when hash code called it
 *   profile=on       also report every call path and instruction
 *
 * With flash_bytes=, a chip's memories are modelled too. Each member of Chip is an option; numbers are
 * decimal. */
#ifndef OPTIONS_H
#define OPTIONS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

typedef struct {
    uint32_t start, end;
} Range;

typedef struct {
    Range *items;
    size_t count;
} Ranges;

typedef struct {
    uint32_t flash_bytes; /* from address 0 */
    uint32_t wait_states, read_bytes, prefetch;
    uint32_t code_lines, code_line_bytes, data_lines, data_line_bytes; /* the two caches */
    Ranges code_ram;  /* is fetched from with no wait; all other RAM is on the system bus */
    Ranges code_bank; /* data here competes with those fetches */
} Chip;

typedef struct {
    FILE *out;
    uint32_t enter, leave, pause, resume;
    Ranges hash, helpers;
    bool profile;
    Chip chip;
} Options;

extern Options options;

/* False, after a message on stderr, if an option is bad or a required one is missing. */
bool options_parse(int argc, char **argv);

bool ranges_contain(const Ranges *ranges, uint32_t address);

#endif
