#include "cache.h"

#include "table.h"

Cache cache_create(uint32_t lines, uint32_t reads_a_line, uint32_t reads_in_flash)
{
    return (Cache){.entries = allocate((reads_in_flash / reads_a_line + 2) * sizeof(CacheEntry)),
                   .capacity = lines,
                   .shift = (unsigned)__builtin_ctz(reads_a_line)};
}

static uint32_t line_of(const Cache *cache, uint32_t read)
{
    return (read >> cache->shift) + 1;
}

static uint32_t part_of(const Cache *cache, uint32_t read)
{
    return 1u << (read & ((1u << cache->shift) - 1));
}

static void detach(CacheEntry *entries, uint32_t line)
{
    entries[entries[line].newer].older = entries[line].older;
    entries[entries[line].older].newer = entries[line].newer;
}

static void drop_oldest(Cache *cache)
{
    uint32_t line = cache->entries[0].newer;
    detach(cache->entries, line);
    cache->entries[line].filled = 0;
    cache->used--;
}

void cache_empty(Cache *cache)
{
    while (cache->used > 0)
        drop_oldest(cache);
}

bool cache_holds(const Cache *cache, uint32_t read)
{
    return cache->entries[line_of(cache, read)].filled & part_of(cache, read);
}

bool cache_use(Cache *cache, uint32_t read)
{
    CacheEntry *entries = cache->entries;
    uint32_t line = line_of(cache, read), filled = entries[line].filled;
    if (filled)
        detach(entries, line);
    else
        cache->used++;
    entries[line] = (CacheEntry){.older = entries[0].older, .filled = filled | part_of(cache, read)};
    entries[entries[0].older].newer = line;
    entries[0].older = line;
    if (cache->used > cache->capacity)
        drop_oldest(cache);
    return filled & part_of(cache, read);
}
