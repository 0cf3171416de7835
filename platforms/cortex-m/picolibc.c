/* What picolibc asks of a system, for outside code that prints, asserts or sets errno. */
#include <stdio.h>

static int discard(char character, FILE *stream)
{
    (void)stream;
    return (unsigned char)character;
}

static FILE nowhere = FDEV_SETUP_STREAM(discard, NULL, NULL, _FDEV_SETUP_WRITE);

__attribute__((weak)) FILE *const stdin = &nowhere;
__attribute__((weak)) FILE *const stdout = &nowhere;
__attribute__((weak)) FILE *const stderr = &nowhere;

/* The thread pointer lies 8 bytes below the thread's variables. Callers expect only r0 to change. */
void *__aeabi_read_tp(void);
__attribute__((naked)) void *__aeabi_read_tp(void)
{
    __asm__("ldr r0, =core_thread_data - 8\n"
            "bx lr\n"
            ".ltorg");
}
