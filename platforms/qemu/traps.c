/* Reads the stack pointer after the instructions that move it without a store, which the plugin cannot do
 * when the amount is in a register.
 *
 * In a copy of the image, host/m4kem/traps.py moves each such instruction into `core_traps` and leaves an
 * undefined one in its place. The handler sends the core there, and after a second trap back. */
#include "core.h"

enum { TRAPS = 4096, FRAME_PC = 6, FRAME_PSR = 7, FRAME_BYTES = 32, PADDED = 1 << 9 };
enum { IT_STATE = 0x0600FC00 };

struct trap {
    uint32_t site;    /* 0 ends the list */
    uint16_t code[3]; /* the instruction, then an undefined one */
    uint16_t size;
};

const struct trap core_traps[TRAPS] = {{0}};
static const struct trap *const volatile planted = core_traps; /* the compiler must not take it for empty */

static CORE_LIVE uint32_t it_state;

/* The step of the IT state that follows an instruction, on its two fields of the status register. */
static uint32_t advanced(uint32_t psr)
{
    uint32_t state = (psr >> 8 & 0xFC) | (psr >> 25 & 3);
    state = state & 7 ? (state & 0xE0) | (state << 1 & 0x1F) : 0;
    return (state & 0xFC) << 8 | (state & 3) << 25;
}

bool core_take_trap(uint32_t *frame)
{
    for (const struct trap *trap = planted; trap->site != 0; trap++) {
        uint32_t code = (uintptr_t)trap->code;
        if (frame[FRAME_PC] == trap->site) {
            it_state = frame[FRAME_PSR] & IT_STATE; /* it has trapped, so its condition holds */
            frame[FRAME_PSR] ^= it_state;
            frame[FRAME_PC] = code;
            return true;
        }
        if (frame[FRAME_PC] == code + trap->size) {
            core_reach((uintptr_t)frame + FRAME_BYTES + (frame[FRAME_PSR] & PADDED ? 4 : 0));
            frame[FRAME_PSR] |= advanced(it_state);
            frame[FRAME_PC] = trap->site + trap->size;
            return true;
        }
    }
    return false;
}

bool core_has_traps(void)
{
    return planted->site != 0;
}
