/* A first-fit heap for outside implementations, which counts the bytes that they ask for.
 * The functions are weak: a folder may bring its own. */
#include <stdlib.h>
#include <string.h>

#include "core.h"
#include "hal.h"

#define WEAK __attribute__((weak))

/* Stands directly before each allocation. The list is sorted by address, and the gaps are free. */
struct block {
    struct block *next;
    size_t size;
};

static CORE_LIVE struct block *blocks;
static CORE_LIVE size_t held, peak;
static CORE_LIVE uintptr_t used = (uintptr_t)core_heap;

void core_heap_empty(void)
{
    blocks = NULL;
    held = peak = 0;
}

uint32_t core_heap_held(void)
{
    return held;
}

const uint8_t *core_heap_used(void)
{
    return (const uint8_t *)used;
}

uint32_t core_heap_peak(void)
{
    size_t most = peak;
    peak = held;
    return most;
}

static void *allocate(size_t alignment, size_t size)
{
    if (alignment < sizeof(struct block))
        alignment = sizeof(struct block);
    uintptr_t gap = (uintptr_t)core_heap;
    for (struct block **link = &blocks;; link = &(*link)->next) {
        uintptr_t start = (gap + sizeof(struct block) + alignment - 1) & ~(alignment - 1);
        uintptr_t limit = *link ? (uintptr_t)*link : (uintptr_t)core_heap_end;
        if (start <= limit && size <= limit - start) {
            struct block *block = (struct block *)start - 1;
            *block = (struct block){*link, size};
            *link = block;
            held += size;
            peak = held > peak ? held : peak;
            used = start + size > used ? start + size : used;
            return block + 1;
        }
        /* Few callers check for NULL, and a write through it would be a puzzling fault. */
        if (*link == NULL)
            harness_fault(&(struct harness_fault_report){.kind = FAULT_HEAP_FULL, .address = size});
        gap = (uintptr_t)(*link + 1) + (*link)->size;
    }
}

/* Returns the size that the allocation had. */
static size_t release(const void *pointer)
{
    if (pointer == NULL)
        return 0;
    for (struct block **link = &blocks; *link; link = &(*link)->next) {
        if (*link + 1 == pointer) {
            size_t size = (*link)->size;
            held -= size;
            *link = (*link)->next;
            return size;
        }
    }
    harness_fault(&(struct harness_fault_report){.kind = FAULT_BAD_FREE, .address = (uintptr_t)pointer});
}

WEAK void *malloc(size_t size)
{
    return allocate(0, size);
}

WEAK void *aligned_alloc(size_t alignment, size_t size)
{
    return allocate(alignment, size);
}

WEAK void *memalign(size_t alignment, size_t size)
{
    return allocate(alignment, size);
}

WEAK int posix_memalign(void **pointer, size_t alignment, size_t size)
{
    *pointer = allocate(alignment, size);
    return 0;
}

WEAK void *calloc(size_t count, size_t size)
{
    size_t total;
    if (__builtin_mul_overflow(count, size, &total))
        return NULL;
    return memset(allocate(0, total), 0, total);
}

WEAK void *realloc(void *pointer, size_t size)
{
    void *moved = allocate(0, size);
    size_t old_size = release(pointer);
    if (old_size > 0)
        memcpy(moved, pointer, old_size < size ? old_size : size);
    return moved;
}

WEAK void free(void *pointer)
{
    release(pointer);
}

/* newlib's own functions, printf among them, would take memory behind the back of this heap. */
void *_sbrk(ptrdiff_t increment);
void *_sbrk(ptrdiff_t increment)
{
    (void)increment;
    return (void *)-1;
}
