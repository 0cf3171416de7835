/* The whole HAL for a Linux host: standard input and output, and hints for the checkers. */
#include "hal.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "randombytes.h"

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#define FORBID(start, length) ASAN_POISON_MEMORY_REGION(start, length)
#define HIDE(start, length)   ((void)(start), (void)(length))
#define REVEAL(start, length) ASAN_UNPOISON_MEMORY_REGION(start, length)
#elif defined(M4KEM_VALGRIND)
#include <valgrind/memcheck.h>
#define FORBID(start, length) (void)VALGRIND_MAKE_MEM_NOACCESS(start, length)
#define HIDE(start, length)   (void)VALGRIND_MAKE_MEM_UNDEFINED(start, length)
#define REVEAL(start, length) (void)VALGRIND_MAKE_MEM_DEFINED(start, length)
#else
#define FORBID(start, length) ((void)(start), (void)(length))
#define HIDE                  FORBID
#define REVEAL                FORBID
#endif

static _Alignas(64) uint8_t arena[256 * 1024];

/* The host has gone. */
static _Noreturn void quit(void)
{
    exit(EXIT_SUCCESS);
}

void hal_init(struct hal_board *board, uint8_t seed[HAL_SEED_BYTES])
{
    memset(seed, 0, HAL_SEED_BYTES);
    *board = (struct hal_board){.name = "host"};
}

size_t hal_read(uint8_t *data, size_t capacity)
{
    ssize_t count = read(STDIN_FILENO, data, capacity);
    if (count <= 0)
        quit();
    return (size_t)count;
}

void hal_write(const uint8_t *data, size_t length)
{
    for (size_t done = 0; done < length;) {
        ssize_t count = write(STDOUT_FILENO, data + done, length - done);
        if (count <= 0)
            quit();
        done += (size_t)count;
    }
}

void hal_describe(struct hal_layout *layout)
{
    *layout = (struct hal_layout){.arena = (uint32_t)(uintptr_t)arena, .arena_bytes = sizeof arena};
}

void hal_call(const struct hal_call *call, struct hal_outcome *outcome)
{
    /* Every 64-bit Linux ABI lets a function ignore further arguments, and the high half of a narrow one. */
    typedef uintptr_t word;
    typedef uint32_t (*function)(word, word, word, word, word, word, word, word);
    const uint32_t *a = call->arguments;
    outcome->value = ((function)(word)call->function)(a[0], a[1], a[2], a[3], a[4], a[5], a[6], a[7]);
    REVEAL(&outcome->value, sizeof outcome->value);
    REVEAL(arena, sizeof arena);
}

uint32_t hal_sweep(const uint8_t *arena_used)
{
    (void)arena_used; /* the checkers watch all memory */
    return 0;
}

void hal_mark(enum hal_mark mark, void *start, size_t length)
{
    if (mark == HAL_FORBIDDEN)
        FORBID(start, length);
    if (mark == HAL_SECRET)
        HIDE(start, length);
}

int randombytes(uint8_t *out, size_t length)
{
    int status = harness_random(out, length);
    HIDE(out, length);
    return status;
}
