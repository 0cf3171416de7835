/* A growing hash table from pairs of integers to pointers. All zero is an empty table. */
#ifndef TABLE_H
#define TABLE_H

#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint64_t first, second;
    void *value; /* NULL in a free slot */
} Slot;

typedef struct {
    Slot *slots;
    size_t capacity, used;
} Table;

/* NULL if the key is absent. */
void *table_find(const Table *table, uint64_t first, uint64_t second);

/* Add an absent key with `size` zeroed bytes as its value, and return those. */
void *table_add(Table *table, uint64_t first, uint64_t second, size_t size);

/* Free the values too. */
void table_clear(Table *table);

/* Zeroed memory. Stops QEMU if there is none. */
void *allocate(size_t size);

#endif
