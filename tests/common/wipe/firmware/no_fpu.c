/* One round trip of an export on a core that has no FPU. It writes the outputs, and any fault ends it. */
#include <stddef.h>
#include <stdint.h>

#include "api.h"
#include "drbg.h"

enum { SYS_OPEN = 1, SYS_WRITE = 5, SYS_EXIT = 0x18, APPLICATION_EXIT = 0x20026 };

static uintptr_t semihost(uintptr_t operation, uintptr_t argument)
{
    register uintptr_t r0 __asm__("r0") = operation, r1 __asm__("r1") = argument;
    __asm__ volatile("bkpt 0xAB" : "+r"(r0) : "r"(r1) : "memory");
    return r0;
}

int randombytes(uint8_t *out, size_t length)
{
    drbg_generate(out, length);
    return 0;
}

static struct {
    uint8_t pk[CRYPTO_PUBLICKEYBYTES], sk[CRYPTO_SECRETKEYBYTES];
#ifdef CRYPTO_CIPHERTEXTBYTES
    uint8_t ct[CRYPTO_CIPHERTEXTBYTES], sent[CRYPTO_BYTES], received[CRYPTO_BYTES];
#else
    uint8_t sm[CRYPTO_BYTES + 1], m[1];
#endif
} made;

static int round_trip(void)
{
#ifdef CRYPTO_CIPHERTEXTBYTES
    return crypto_kem_keypair(made.pk, made.sk) || crypto_kem_enc(made.ct, made.sent, made.pk) ||
           crypto_kem_dec(made.received, made.ct, made.sk);
#else
    size_t length;
    return crypto_sign_keypair(made.pk, made.sk) ||
           crypto_sign(made.sm, &length, (const uint8_t *)"m", 1, made.sk) ||
           crypto_sign_open(made.m, &length, made.sm, length, made.pk);
#endif
}

static void fault(void)
{
    semihost(SYS_EXIT, 0);
}

void reset(void)
{
    *(volatile uint32_t *)0xE000ED88 = 0xFu << 20; /* would switch an FPU on */
    __asm__ volatile("dsb; isb" ::: "memory");
    drbg_seed((const uint8_t[DRBG_SEED_BYTES]){0});
    if (round_trip() != 0)
        fault();
    const uintptr_t console[] = {(uintptr_t) ":tt", 4, 3};
    const uintptr_t writing[] = {semihost(SYS_OPEN, (uintptr_t)console), (uintptr_t)&made, sizeof made};
    semihost(SYS_WRITE, (uintptr_t)writing);
    semihost(SYS_EXIT, APPLICATION_EXIT);
}

extern char main_stack_end[];
__attribute__((section(".vectors"), used)) static const struct {
    void *stack;
    void (*handlers[3])(void);
} vectors = {main_stack_end, {reset, fault, fault}};
