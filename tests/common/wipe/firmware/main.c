/* A stand-alone firmware around an export. It makes NIST's first two records under a rain of interrupts, and
 * writes what each operation gives and leaves behind to standard output. tests/common/wipe/exports.py reads
 * that. */
#include <string.h>

#include "api.h"
#include "drbg.h"

#define STACK_BYTES     49152
#define PAINT           0xA5
#define FIRST_GAP       100
#define SYSTICK         ((volatile uint32_t *)0xE000E010)
#define SAVED_REGISTERS 42

/* In core.S. */
uintptr_t semihost(uintptr_t operation, const void *argument);
void observe(const uintptr_t call[4], uint32_t registers[24], void *stack_end);

void WIPE_RETURN(void); /* the export's name for wipe_return */

static struct {
    uint32_t registers[24]; /* r0 to r3, r12, lr, APSR, FPSCR, s0 to s15 */
    uint32_t interrupts;
    uint32_t given_to_generator; /* the OR of the registers that are not its arguments */
    uint64_t late_frame;         /* its place in the stack, or 0 */
    _Alignas(8) uint8_t stack[STACK_BYTES];
} seen;

static uint8_t pk[CRYPTO_PUBLICKEYBYTES], sk[CRYPTO_SECRETKEYBYTES], ct[CRYPTO_CIPHERTEXTBYTES],
    ss[CRYPTO_BYTES];
static uintptr_t output;

/* Each gap is longer than the last, so that a slow operation does not take all day. An interrupt during or
 * after the wipe leaves a frame that holds no secret but differs from run to run, so it is reported. The wipe
 * runs at the level of the entry, but for one instruction near its start. */
void tick(const uint32_t *frame)
{
    enum { FRAME_PC = 6, WIPE_START_BYTES = 96, ENTRY_LEVEL = 104 + 48 };
    const size_t at = (size_t)((const uint8_t *)frame - seen.stack);
    SYSTICK[1] = FIRST_GAP + 8 * ++seen.interrupts;
    if (frame[FRAME_PC] - ((uintptr_t)WIPE_RETURN & ~1u) < WIPE_START_BYTES ||
        at >= STACK_BYTES - ENTRY_LEVEL) {
        seen.late_frame = at;
        SYSTICK[0] = 0;
    }
}

void generate(uint8_t *out, size_t length, const uint32_t registers[SAVED_REGISTERS])
{
    for (size_t i = 0; i < SAVED_REGISTERS; i++)
        seen.given_to_generator |= registers[i];
    drbg_generate(out, length);
}

static void send(const void *data, size_t length)
{
    enum { SYS_WRITE = 5 };
    semihost(SYS_WRITE, (const uintptr_t[]){output, (uintptr_t)data, length});
}

static void run(uintptr_t operation, void *a, void *b, void *c)
{
    seen.interrupts = seen.given_to_generator = seen.late_frame = 0;
    SYSTICK[1] = FIRST_GAP;
    memset(seen.stack, PAINT, sizeof seen.stack);
    observe((const uintptr_t[]){(uintptr_t)a, (uintptr_t)b, (uintptr_t)c, operation}, seen.registers,
            seen.stack + sizeof seen.stack);
    send(&seen, sizeof seen);
}

int main(void)
{
    enum { SYS_OPEN = 1, MODE_WRITE = 4 };
    uint8_t entropy[DRBG_SEED_BYTES], seeds[2][DRBG_SEED_BYTES];

    output = semihost(SYS_OPEN, (const uintptr_t[]){(uintptr_t) ":tt", MODE_WRITE, 3});
    for (size_t i = 0; i < sizeof entropy; i++)
        entropy[i] = (uint8_t)i;
    drbg_seed(entropy);
    drbg_generate(seeds[0], sizeof seeds[0]);
    drbg_generate(seeds[1], sizeof seeds[1]);

    for (size_t record = 0; record < 2; record++) {
        drbg_seed(seeds[record]);
        run((uintptr_t)crypto_kem_keypair, pk, sk, NULL);
        send(pk, sizeof pk);
        send(sk, sizeof sk);
        run((uintptr_t)crypto_kem_enc, ct, ss, pk);
        send(ct, sizeof ct);
        send(ss, sizeof ss);
        for (size_t attempt = 0; attempt < 2; attempt++) {
            memset(ss, PAINT, sizeof ss);
            run((uintptr_t)crypto_kem_dec, ss, ct, sk);
            send(ss, sizeof ss);
            ct[sizeof ct - 1] ^= 1;
        }
    }
    return 0;
}
