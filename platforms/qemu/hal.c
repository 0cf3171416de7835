/* The line to the host in QEMU. Semihosting would open the user's files to the code under test, and the UART
 * is too slow for keys. So packets lie in memory that the host shares, and the UART only carries the number
 * of each one's slot. host/m4kem/run/emulator.py is the other end. */
#include "hal.h"

#include <string.h>

#include "core.h"

#define UART_DATA    REGISTER(0x40004000)
#define UART_STATE   REGISTER(0x40004004)
#define UART_CONTROL REGISTER(0x40004008)
#define UART_CLEAR   REGISTER(0x4000400C)
#define UART_DIVIDER REGISTER(0x40004010)
#define NVIC_ENABLE  REGISTER(0xE000E100)
#define NVIC_DISABLE REGISTER(0xE000E180)
#define NVIC_UNPEND  REGISTER(0xE000E280)

enum { SENDING = 1, RECEIVED = 2, RECEIVE_INTERRUPT = 8, UART_IRQ = 1 << 0 };
enum { SLOTS = 32, PACKET_MAX = 8188 };

struct packet {
    uint32_t length;
    uint8_t data[PACKET_MAX];
};

#define MAILBOX  0x21000000u /* the board's 16 MiB of PSRAM */
#define TO_BOARD ((const struct packet *)MAILBOX)
#define TO_HOST  ((struct packet *)MAILBOX + SLOTS)

/* The MPU keeps the code under test out of the mailbox. With faults masked it lets everything through. */
static void copy_past_mpu(void *to, const void *from, size_t length)
{
    __asm__ volatile("cpsid f" ::: "memory");
    memcpy(to, from, length);
    __asm__ volatile("cpsie f" ::: "memory");
}

void hal_init(struct hal_board *board, uint8_t seed[HAL_SEED_BYTES])
{
    enum { LOG_MAILBOX = 19, LOG_PSRAM = 24 };
    core_protect(CORE_FREE_REGION, MAILBOX, (uintptr_t)core_arena > MAILBOX ? LOG_MAILBOX : LOG_PSRAM,
                 CORE_NO_ACCESS);
    UART_DIVIDER = 16;
    UART_CONTROL = SENDING | RECEIVED | RECEIVE_INTERRUPT;
    /* Only a read makes QEMU look for input; the host is silent until it has heard from us. */
    (void)UART_DATA;
    memset(seed, 0, HAL_SEED_BYTES);
    *board = (struct hal_board){.name = "qemu"};
}

/* Sleeps, so that a waiting emulator takes no processor time. The interrupt is never taken. */
static uint32_t next_slot(void)
{
    __asm__ volatile("cpsid i" ::: "memory");
    NVIC_ENABLE = UART_IRQ;
    while (!(UART_STATE & RECEIVED))
        __asm__ volatile("wfi" ::: "memory");
    NVIC_DISABLE = UART_IRQ;
    UART_CLEAR = RECEIVED;
    NVIC_UNPEND = UART_IRQ;
    __asm__ volatile("cpsie i" ::: "memory");
    return UART_DATA % SLOTS;
}

size_t hal_read(uint8_t *data, size_t capacity)
{
    static const uint8_t *next;
    static uint32_t left;
    while (left == 0) {
        const struct packet *packet = TO_BOARD + next_slot();
        copy_past_mpu(&left, &packet->length, sizeof left);
        next = packet->data;
    }
    size_t length = left < capacity ? left : capacity;
    copy_past_mpu(data, next, length);
    next += length;
    left -= length;
    return length;
}

void hal_write(const uint8_t *data, size_t length)
{
    static uint32_t slot;
    for (uint32_t size; length > 0; data += size, length -= size) {
        size = length < PACKET_MAX ? length : PACKET_MAX;
        slot = (slot + 1) % SLOTS;
        copy_past_mpu(TO_HOST[slot].data, data, size);
        copy_past_mpu(&TO_HOST[slot].length, &size, sizeof size);
        while (UART_STATE & SENDING) {
        }
        UART_DATA = slot;
    }
}

/* QEMU's timers are not cycles: the plugin counts instead. */
void core_counter_start(void)
{
}

uint64_t core_counter(void)
{
    return 0;
}

bool core_counter_disturbed(void)
{
    return false;
}

void core_tick(void)
{
}
