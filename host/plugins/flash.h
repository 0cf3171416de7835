/* A flash with wait states, behind its prefetcher and its two caches. docs/clocks.md gives the rules.
 * Addresses count from 0, where QEMU has the flash. Times are in cycles. */
#ifndef FLASH_H
#define FLASH_H

#include <stdint.h>

void flash_create(void); /* from options.chip */
void flash_forget(void); /* empties the caches and buffers, and sets the time to 0 */

/* When a word arrives that is asked for at `time`. Without a wait that is time + 1. */
uint64_t flash_fetch(uint32_t address, uint64_t time);
uint64_t flash_load(uint32_t address, uint64_t time);

static inline uint64_t later(uint64_t a, uint64_t b)
{
    return a > b ? a : b;
}

#endif
