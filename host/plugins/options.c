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

static bool take_number(const char *text, uint32_t most, uint32_t *number)
{
    char *end;
    unsigned long long value = strtoull(text, &end, 10);
    *number = (uint32_t)value;
    return isdigit((unsigned char)*text) && !*end && value <= most;
}

static bool take_chip_option(const char *argument, Chip *chip)
{
    const struct {
        const char *prefix;
        uint32_t most, *number;
    } numbers[] = {
        {"flash_bytes=", 1 << 24, &chip->flash_bytes}, {"wait_states=", 255, &chip->wait_states},
        {"read_bytes=", 64, &chip->read_bytes},        {"prefetch=", 1, &chip->prefetch},
        {"code_lines=", 1 << 16, &chip->code_lines},   {"code_line_bytes=", 128, &chip->code_line_bytes},
        {"data_lines=", 1 << 16, &chip->data_lines},   {"data_line_bytes=", 128, &chip->data_line_bytes},
    };
    const char *value;
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++)
        if ((value = value_of(argument, numbers[i].prefix)))
            return take_number(value, numbers[i].most, numbers[i].number);
    if ((value = value_of(argument, "code_ram=")))
        return take_ranges(value, &chip->code_ram);
    return (value = value_of(argument, "code_bank=")) && take_ranges(value, &chip->code_bank);
}

static bool doubles_to(uint32_t least, uint32_t bytes)
{
    return bytes >= least && (bytes & (bytes - 1)) == 0;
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
    if (strcmp(argument, "profile=on") == 0)
        return options.profile = true;
    return take_chip_option(argument, &options.chip);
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
    const Chip *chip = &options.chip;
    if (chip->flash_bytes &&
        !(doubles_to(4, chip->read_bytes) && doubles_to(chip->read_bytes, chip->code_line_bytes) &&
          doubles_to(chip->read_bytes, chip->data_line_bytes))) {
        fputs("cycles plugin: read_bytes must be a power of two from 4, and so must each line, from that\n",
              stderr);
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
