#include "options.h"

#include "table.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { UNSET = 1 }; /* no instruction has an odd address */

Options options = {.enter = UNSET, .leave = UNSET, .pause = UNSET, .resume = UNSET};

/* Read an address that `terminator` follows, and step over both. */
static bool take_address(const char **text, char terminator, uint32_t *address)
{
    char *end;
    unsigned long long value = strtoull(*text, &end, 16);
    if (!isxdigit((unsigned char)**text) || *end != terminator || value > UINT32_MAX)
        return false;
    *address = (uint32_t)value & ~1u;
    *text = end + 1;
    return true;
}

static bool take_ranges(const char *text, Ranges *ranges)
{
    size_t count = 0;
    for (const char *c = text; *c; c++)
        count += *c == '-';
    free(ranges->items);
    *ranges = (Ranges){allocate((count + 1) * sizeof(Range)), count};
    for (size_t i = 0; i < count; i++)
        if (!take_address(&text, '-', &ranges->items[i].start) ||
            !take_address(&text, i + 1 < count ? ':' : '\0', &ranges->items[i].end))
            return false;
    return count > 0 || !*text;
}

static const char *value_of(const char *argument, const char *prefix)
{
    return strncmp(argument, prefix, strlen(prefix)) == 0 ? argument + strlen(prefix) : NULL;
}

static bool take_option(const char *argument)
{
    const char *value;
    if ((value = value_of(argument, "out=")))
        return (options.out = fopen(value, "a")) != NULL;
    if ((value = value_of(argument, "enter=")))
        return take_address(&value, '\0', &options.enter);
    if ((value = value_of(argument, "leave=")))
        return take_address(&value, '\0', &options.leave);
    if ((value = value_of(argument, "pause=")))
        return take_address(&value, '\0', &options.pause);
    if ((value = value_of(argument, "resume=")))
        return take_address(&value, '\0', &options.resume);
    if ((value = value_of(argument, "hash=")))
        return take_ranges(value, &options.hash);
    if ((value = value_of(argument, "helpers=")))
        return take_ranges(value, &options.helpers);
    return options.profile = strcmp(argument, "profile=on") == 0;
}

bool options_parse(int argc, char **argv)
{
    for (int i = 0; i < argc; i++) {
        if (!take_option(argv[i])) {
            fprintf(stderr, "cycles plugin: cannot use the option '%s'\n", argv[i]);
            return false;
        }
    }
    if (!options.out || options.enter == UNSET || options.leave == UNSET ||
        (options.pause == UNSET) != (options.resume == UNSET)) {
        fputs("cycles plugin: needs out=, enter= and leave=, and resume= together with pause=\n", stderr);
        return false;
    }
    return true;
}

bool ranges_contain(const Ranges *ranges, uint32_t address)
{
    for (size_t i = 0; i < ranges->count; i++)
        if (ranges->items[i].start <= address && address < ranges->items[i].end)
            return true;
    return false;
}
