/* The cycles plugin's options. Addresses are hexadecimal; a Thumb bit is ignored.
 *
 *   out=PATH         one line of JSON is appended for each measured call
 *   enter=, leave=   the instruction that makes the call, and the one that it returns to
 *   pause=, resume=  the first and last instruction of a function that is not counted
 *   hash=RANGES      hash code, as START-END:START-END:... with END excluded
 *   helpers=RANGES   code that counts as hashing when hash code called it
 *   profile=on       also report every call path and instruction */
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
    FILE *out;
    uint32_t enter, leave, pause, resume;
    Ranges hash, helpers;
    bool profile;
} Options;

extern Options options;

/* False, after a message on stderr, if an option is bad or a required one is missing. */
bool options_parse(int argc, char **argv);

bool ranges_contain(const Ranges *ranges, uint32_t address);

#endif
