#include "flash.h"

#include "cache.h"
#include "options.h"

#define NO_READ UINT32_MAX

enum { OVERRUN_BYTES = 256 }; /* fetching may run this far past the last instruction */

static Cache code_cache, data_cache;
static unsigned read_shift;
static uint64_t busy_until;
static uint32_t current; /* the read that instructions now come from */

/* The prefetch. It waits for the flash to be idle, and once it has started nothing stops it. */
static struct {
    uint32_t read;
    uint64_t wanted, done;
    bool waiting;
} ahead;

void flash_create(void)
{
    const Chip *chip = &options.chip;
    uint32_t reads = (chip->flash_bytes + OVERRUN_BYTES) / chip->read_bytes;
    read_shift = (unsigned)__builtin_ctz(chip->read_bytes);
    code_cache = cache_create(chip->code_lines, chip->code_line_bytes / chip->read_bytes, reads);
    data_cache = cache_create(chip->data_lines, chip->data_line_bytes / chip->read_bytes, reads);
}

void flash_forget(void)
{
    cache_empty(&code_cache);
    cache_empty(&data_cache);
    busy_until = 0;
    current = ahead.read = NO_READ;
    ahead.waiting = false;
}

static uint64_t occupy(uint64_t time)
{
    return busy_until = later(time, busy_until) + 1 + options.chip.wait_states;
}

/* Start the prefetch, if it has found the flash idle before `time`. */
static void catch_up(uint64_t time)
{
    if (ahead.waiting && later(ahead.wanted, busy_until) < time) {
        ahead.done = occupy(ahead.wanted);
        ahead.waiting = false;
    }
}

uint64_t flash_fetch(uint32_t address, uint64_t time)
{
    uint32_t read = address >> read_shift;
    if (read == current)
        return time + 1;
    current = read;
    if (cache_use(&code_cache, read))
        return time + 1;

    catch_up(time);
    uint64_t done = read == ahead.read && !ahead.waiting ? later(time + 1, ahead.done) : occupy(time);
    ahead.waiting = options.chip.prefetch && !cache_holds(&code_cache, read + 1);
    ahead.read = ahead.waiting ? read + 1 : NO_READ;
    ahead.wanted = time;
    return done;
}

uint64_t flash_load(uint32_t address, uint64_t time)
{
    if (cache_use(&data_cache, address >> read_shift))
        return time + 1;
    catch_up(time);
    return occupy(time);
}
