/* A fully associative cache of the flash that drops its least recently used line. It is addressed by the
 * number of a flash read. A line may span several reads, each of which fills only its own part. */
#ifndef CACHE_H
#define CACHE_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint32_t newer, older; /* in a ring through entry 0 */
    uint32_t filled;       /* a bit for each read; 0 if the line is not held */
} CacheEntry;

typedef struct {
    CacheEntry *entries; /* one for each line of the flash, from 1 */
    uint32_t capacity, used;
    unsigned shift; /* from a read's number to its line's */
} Cache;

/* `reads_a_line` is a power of two, 32 at most. */
Cache cache_create(uint32_t lines, uint32_t reads_a_line, uint32_t reads_in_flash);
void cache_empty(Cache *cache);
bool cache_holds(const Cache *cache, uint32_t read);

/* Whether it held `read`. Afterwards it does, as the most recently used. */
bool cache_use(Cache *cache, uint32_t read);

#endif
