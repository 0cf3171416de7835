/* Linked into the images of test_wipe.py. */
#include <stdint.h>

#define REGISTER_WORDS 22

typedef int operation(uint32_t, uint32_t, uint32_t, uint32_t, uint32_t);

/* Run an operation, and copy what it has left behind: r1 to r3, r12, lr, APSR and s0 to s15, then the stack.
 */
int state_after(uint32_t *copy, int words, operation *run, uint32_t a, uint32_t b, uint32_t c, uint32_t d,
                uint32_t e)
{
    const volatile uint32_t *top;
    const int result = run(a, b, c, d, e);

    __asm__ volatile("stm %1, {r1-r3, r12, lr}; mrs r1, apsr; str r1, [%1, #20];"
                     "add r1, %1, #24; vstm r1, {s0-s15}; mov %0, sp"
                     : "=r"(top)
                     : "r"(copy)
                     : "r1", "r2", "r3", "r12", "lr", "memory");
    for (int i = REGISTER_WORDS; i < words; i++)
        copy[i] = top[i - words];
    return result;
}

/* Takes the place of wipe_return under --wrap, to show that the test can fail. */
int __wrap_wipe_return(int result)
{
    return result;
}
