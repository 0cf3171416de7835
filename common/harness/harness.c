/* The firmware's main loop: the host fills buffers, has any function called on them, and reads them back.
 * host/m4kem/protocol.py is the other end. */
#include "bytes.h"
#include "drbg.h"
#include "frame.h"
#include "hal.h"

#define PROTOCOL_VERSION 2

/* Requests; a reply has the type of its request. */
enum {
    HELLO = 'H',
    SEED = 'S',
    FILL = 'F',
    WRITE = 'W',
    READ = 'R',
    CHECKSUM = 'K',
    MARK = 'M',
    SWEEP = 'V',
    CALL = 'C'
};
/* Frames that the firmware sends of its own accord. */
enum { BOOTED = 'B', STARTED = 'A', DAMAGED = 'N', REFUSED = 'E', FAULT = 'X' };

static struct {
    uint32_t version;
    struct hal_board board;
    struct hal_layout layout;
} hello = {.version = PROTOCOL_VERSION};

static struct {
    struct hal_outcome outcome;
    uint32_t random_calls;
    uint32_t random_bytes;
} result;

/* Bytes from the host that randombytes hands out before it turns to the generator, and its call that fails.
 */
static struct {
    const uint8_t *next;
    size_t left;
    uint32_t failing_draw;
} script;

static struct frame received;

/* The last reply stays, so that a request sent again after a damaged reply does not run twice. */
static struct {
    uint8_t type, sequence;
    const void *payload;
    size_t length;
} reply;

int harness_random(uint8_t *out, size_t length)
{
    if (result.random_calls++ == script.failing_draw)
        return -1;
    size_t scripted = length < script.left ? length : script.left;
    if (scripted > 0) {
        memcpy(out, script.next, scripted);
        script.next += scripted;
        script.left -= scripted;
    }
    if (scripted == 0 || scripted < length)
        drbg_generate(out + scripted, length - scripted);
    result.random_bytes += (uint32_t)length;
    return 0;
}

_Noreturn void harness_fault(const struct harness_fault_report *report)
{
    /* The host asks again if the report arrives damaged. All else stays as it is, for a debugger. */
    for (;;) {
        frame_send(FAULT, 0, report, sizeof *report);
        (void)frame_receive(&received);
    }
}

/* NULL unless the range lies in the arena. */
static uint8_t *in_arena(uint32_t address, size_t length)
{
    uint32_t offset = address - hello.layout.arena;
    bool inside = offset <= hello.layout.arena_bytes && length <= hello.layout.arena_bytes - offset;
    return inside ? (uint8_t *)(uintptr_t)address : NULL;
}

static bool answer(const void *payload, size_t length)
{
    reply.payload = payload;
    reply.length = length;
    return true;
}

/* Requests that start with the address and the length of a range. */
static bool serve_range(const struct frame *request)
{
    static uint32_t word;
    if (request->length < 8)
        return false;
    size_t length = load32(request->payload + 4);
    uint8_t *start = in_arena(load32(request->payload), length);
    const uint8_t *rest = request->payload + 8;
    size_t rest_length = request->length - 8;
    if (start == NULL)
        return false;

    if (request->type == FILL && rest_length == 1) {
        memset(start, rest[0], length);
    } else if (request->type == MARK && rest_length == 1) {
        hal_mark((enum hal_mark)rest[0], start, length);
    } else if (request->type == READ && length <= FRAME_PAYLOAD_MAX) {
        return answer(start, length);
    } else if (request->type == CHECKSUM) {
        word = frame_crc(0, start, length);
        return answer(&word, sizeof word);
    } else if (request->type == SWEEP) {
        word = hal_sweep(start + length);
        return answer(&word, sizeof word);
    } else if (request->type == CALL && rest_length == sizeof(struct hal_call) + 4) {
        struct hal_call call;
        memcpy(&call, rest, sizeof call);
        script.next = start;
        script.left = length;
        script.failing_draw = load32(rest + sizeof call);
        memset(&result, 0, sizeof result);
        frame_send(STARTED, request->sequence, NULL, 0);
        hal_call(&call, &result.outcome);
        return answer(&result, sizeof result);
    } else {
        return false;
    }
    return true;
}

static bool serve(const struct frame *request)
{
    if (request->type == HELLO)
        return answer(&hello, sizeof hello);
    if (request->type == SEED && request->length == DRBG_SEED_BYTES) {
        drbg_seed(request->payload);
        return true;
    }
    if (request->type == WRITE && request->length >= 4) {
        uint8_t *start = in_arena(load32(request->payload), request->length - 4);
        if (start != NULL)
            memcpy(start, request->payload + 4, request->length - 4);
        return start != NULL;
    }
    return serve_range(request);
}

int main(void)
{
    _Static_assert(HAL_SEED_BYTES == DRBG_SEED_BYTES, "the generator starts from the platform's seed");
    uint8_t seed[HAL_SEED_BYTES];
    bool greeted = false;

    hal_init(&hello.board, seed);
    hal_describe(&hello.layout);
    drbg_seed(seed);
    frame_send(BOOTED, 0, &hello, sizeof hello);
    for (;;) {
        if (!frame_receive(&received)) {
            frame_send(DAMAGED, 0, NULL, 0);
            continue;
        }
        /* A host that has missed a reset would go on with buffers and a seed that are no longer there. */
        greeted |= received.type == HELLO;
        if (!greeted) {
            frame_send(BOOTED, 0, &hello, sizeof hello);
            continue;
        }
        if (received.type != reply.type || received.sequence != reply.sequence) {
            answer(NULL, 0);
            reply.type = serve(&received) ? received.type : REFUSED;
            reply.sequence = received.sequence;
        }
        frame_send(reply.type, reply.sequence, reply.payload, reply.length);
    }
}
