#include "fetch.h"

#include "flash.h"
#include "options.h"

enum { QUEUE_WORDS = 3, RING = 4, SYSTEM_BUS_CYCLES = 2 };
enum { MAX_ACCESSES = 512 * 32 }; /* QEMU's longest block, all of the longest vldm */

typedef enum { FROM_FLASH, FROM_CODE_RAM, FROM_SYSTEM_BUS } Source;

/* Words are numbered by their address over 4. */
static struct {
    Source source;
    uint32_t oldest, next;  /* the queue holds the words from the one up to the other */
    uint64_t now;           /* when the next instruction can start, if it has arrived */
    uint64_t idle;          /* when the next fetch can start */
    uint64_t arrives[RING]; /* for each word in the queue */
    uint64_t vacant[RING];  /* for each word to come: since when the queue has had room for it */
} unit;

static struct {
    const Instruction *in;
    uint32_t address;
} accesses[MAX_ACCESSES + 1];
static size_t noted;

static bool in_flash(uint32_t address)
{
    return address < options.chip.flash_bytes;
}

static Source source_of(uint32_t address)
{
    if (in_flash(address))
        return FROM_FLASH;
    return ranges_contain(&options.chip.code_ram, address) ? FROM_CODE_RAM : FROM_SYSTEM_BUS;
}

void fetch_restart(void)
{
    flash_forget();
    unit.now = QUEUE_WORDS; /* leaves room for the fetch of the first instruction */
    unit.idle = unit.oldest = 0;
    unit.next = QUEUE_WORDS; /* a full queue fetches nothing before the first jump */
    noted = 0;
}

bool fetch_watches(const Instruction *in)
{
    bool stores = in->operation == OP_STORE || in->operation == OP_STORE_MULTIPLE;
    return in->addressing && !(in_flash(in->address) && (stores || in->base == SP));
}

void fetch_note(const Instruction *in, uint32_t address)
{
    bool matters = in_flash(address) || unit.source == FROM_SYSTEM_BUS ||
                   (unit.source == FROM_CODE_RAM && ranges_contain(&options.chip.code_bank, address));
    if (matters && noted < MAX_ACCESSES) {
        accesses[noted].in = in;
        accesses[noted++].address = address;
    }
}

static inline uint64_t next_start(void)
{
    return later(unit.idle, unit.vacant[unit.next % RING]);
}

static inline void fetch_word(void)
{
    uint64_t start = next_start();
    if (unit.source == FROM_FLASH)
        unit.idle = flash_fetch(4 * unit.next, start);
    else
        unit.idle = start + (unit.source == FROM_SYSTEM_BUS ? SYSTEM_BUS_CYCLES : 1);
    unit.arrives[unit.next++ % RING] = unit.idle;
}

/* Words are simulated only when they are needed. So before anything else takes a memory at `time`, make the
 * fetches that have started by then. */
static void fetch_ahead(uint64_t time)
{
    while (unit.next - unit.oldest < QUEUE_WORDS && next_start() < time)
        fetch_word();
}

/* The cycles that a data access at `time` waits. In RAM it never does, and the fetch unit loses a turn. */
static unsigned access_data(uint32_t address, uint64_t time)
{
    fetch_ahead(time);
    if (in_flash(address))
        return (unsigned)(flash_load(address, time) - (time + 1));
    unit.idle = later(unit.idle, time) + 1;
    return 0;
}

/* The pipeline has charged for a refill that brings the target just in time. */
static void jump(const Instruction *target)
{
    uint32_t first = target->address / 4, last = (target->address + target->size - 1) / 4;
    uint64_t start = unit.now - (last - first + 1);
    fetch_ahead(start);
    unit.source = source_of(target->address);
    unit.oldest = unit.next = first;
    unit.idle = later(unit.idle, start);
    memset(unit.vacant, 0, sizeof unit.vacant);
}

unsigned fetch_run(const Edge *edge, stall_cb report)
{
    const Block *block = edge->from->block;
    size_t length = block ? block->length : 0, served = 0;
    unsigned stalls = 0;
    accesses[noted].in = NULL;

    for (size_t i = 0; i < length; i++) {
        const Instruction *in = &block->instructions[i];
        uint32_t end = in->address + in->size, last = (end - 1) / 4;
        while (unit.next <= last)
            fetch_word();
        unsigned for_code = (unsigned)(later(unit.arrives[last % RING], unit.now) - unit.now), for_data = 0;
        unit.now += for_code;
        if (end / 4 > unit.oldest)
            unit.vacant[(unit.oldest++ + QUEUE_WORDS) % RING] = unit.now;

        for (uint64_t time = unit.now; accesses[served].in == in; time++)
            for_data += access_data(accesses[served++].address, time + for_data);
        /* A folded instruction counts as a cycle here, or fetching would fall behind with no wait states. */
        unit.now += for_data + later(edge->cycles[i], 1);
        stalls += for_code + for_data;
        if (report) {
            report(in, unit.source == FROM_FLASH ? CAUSE_FLASH : CAUSE_BUS, for_code);
            report(in, CAUSE_TABLE, for_data);
        }
    }
    noted = 0;
    if (edge->jumps)
        jump(&edge->successor->instructions[0]);
    return stalls;
}
