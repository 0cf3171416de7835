#include "table.h"

#include <stdio.h>
#include <stdlib.h>

void *allocate(size_t size)
{
    void *memory = calloc(1, size);
    if (!memory) {
        fputs("cycles plugin: out of memory\n", stderr);
        _Exit(1);
    }
    return memory;
}

/* The key's slot, or the free one where it belongs. The capacity is a power of two. */
static Slot *locate(const Table *table, uint64_t first, uint64_t second)
{
    const uint64_t golden = 0x9E3779B97F4A7C15;
    for (uint64_t index = ((first * golden) ^ second) * golden >> 36;; index++) {
        Slot *slot = &table->slots[index & (table->capacity - 1)];
        if (!slot->value || (slot->first == first && slot->second == second))
            return slot;
    }
}

void *table_find(const Table *table, uint64_t first, uint64_t second)
{
    return table->used ? locate(table, first, second)->value : NULL;
}

static void grow(Table *table)
{
    Table old = *table;
    table->capacity = old.capacity ? 2 * old.capacity : 256;
    table->slots = allocate(table->capacity * sizeof(Slot));
    for (size_t i = 0; i < old.capacity; i++)
        if (old.slots[i].value)
            *locate(table, old.slots[i].first, old.slots[i].second) = old.slots[i];
    free(old.slots);
}

void *table_add(Table *table, uint64_t first, uint64_t second, size_t size)
{
    if (4 * table->used >= table->capacity)
        grow(table);
    Slot *slot = locate(table, first, second);
    *slot = (Slot){first, second, allocate(size)};
    table->used++;
    return slot->value;
}

void table_clear(Table *table)
{
    for (size_t i = 0; i < table->capacity; i++)
        free(table->slots[i].value);
    free(table->slots);
    *table = (Table){0};
}
