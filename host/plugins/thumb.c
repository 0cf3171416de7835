/* Encodings follow chapters A5 and A6 of the ARMv7-M Architecture Reference Manual. */
#include "thumb.h"

static unsigned field(uint32_t value, unsigned high, unsigned low)
{
    return value >> low & ((2u << (high - low)) - 1);
}

static bool bit(uint32_t value, unsigned position)
{
    return value >> position & 1;
}

static uint16_t only(unsigned reg)
{
    return (uint16_t)(1u << reg);
}

static int32_t with_sign(bool up, unsigned magnitude)
{
    return up ? (int32_t)magnitude : -(int32_t)magnitude;
}

static void branch(Instruction *in, Target target)
{
    in->operation = OP_BRANCH;
    in->target = target;
}

static void call(Instruction *in, Target target)
{
    branch(in, target);
    in->is_call = true;
    in->results = only(LR);
}

static void single(Instruction *in, bool load, unsigned width, uint16_t data, unsigned base, int32_t offset)
{
    in->operation = load ? OP_LOAD : OP_STORE;
    in->width = (uint8_t)width;
    in->results = load ? data : 0;
    in->base = (uint8_t)base;
    in->addressing = only(base);
    in->offset = offset;
}

static void index_by(Instruction *in, unsigned reg)
{
    in->indexed = true;
    in->addressing |= only(reg);
}

static void multiple(Instruction *in, bool load, unsigned words, uint16_t data, unsigned base)
{
    in->operation = load ? OP_LOAD_MULTIPLE : OP_STORE_MULTIPLE;
    in->words = (uint8_t)words;
    in->results = load ? data : 0;
    in->base = (uint8_t)base;
    in->addressing = only(base);
}

static void write_back(Instruction *in, int32_t step)
{
    in->writes_back = only(in->base);
    in->step = step;
}

static void register_list(Instruction *in, bool load, unsigned list, unsigned base, bool update, bool up)
{
    unsigned words = (unsigned)__builtin_popcount(list);
    multiple(in, load, words, (uint16_t)list, base);
    if (update)
        write_back(in, with_sign(up, 4 * words));
}

static void adjust_sp(Instruction *in, bool down, unsigned bytes)
{
    in->stack_change = SP_EXACT;
    in->stack_growth = with_sign(down, bytes);
}

static void compute(Instruction *in, unsigned reg)
{
    /* In a 32-bit instruction, pc as the destination means that only flags are set. */
    in->results |= reg == PC ? 0 : only(reg);
    if (reg == SP)
        in->stack_change = SP_REPLACED;
}

static void decode_high_registers(Instruction *in, unsigned op)
{
    unsigned destination = field(op, 7, 7) << 3 | field(op, 2, 0);
    switch (field(op, 9, 8)) {
    case 1: /* cmp */
        break;
    case 3:
        if (bit(op, 7))
            call(in, TARGET_REGISTER);
        else
            branch(in, TARGET_REGISTER);
        break;
    default: /* add, mov */
        if (destination == PC)
            branch(in, TARGET_REGISTER);
        else
            compute(in, destination);
    }
}

static void decode_miscellaneous(Instruction *in, unsigned op)
{
    if ((op & 0x0F00) == 0x0000) {
        compute(in, SP);
        adjust_sp(in, bit(op, 7), 4 * field(op, 6, 0));
    } else if ((op & 0x0500) == 0x0100) { /* cbz, cbnz */
        branch(in, TARGET_IMMEDIATE);
        in->conditional = true;
    } else if ((op & 0x0700) == 0x0200) { /* extend, reverse */
        compute(in, field(op, 2, 0));
    } else if ((op & 0x0600) == 0x0400) {
        bool pop = bit(op, 11);
        register_list(in, pop, field(op, 7, 0) | field(op, 8, 8) << (pop ? PC : LR), SP, true, pop);
    } else if ((op & 0x0F00) == 0x0F00) {
        unsigned mask = field(op, 3, 0);
        in->operation = mask ? OP_IT : OP_NOP;
        in->it_length = (uint8_t)(mask ? 4 - __builtin_ctz(mask) : 0);
    }
}

static void decode_narrow(Instruction *in, unsigned op)
{
    static const uint8_t indexed_width[8] = {4, 2, 1, 1, 4, 2, 1, 2};
    unsigned low = field(op, 2, 0), middle = field(op, 5, 3), high = field(op, 10, 8);
    bool load = bit(op, 11);

    switch (field(op, 15, 12)) {
    case 0x0:
    case 0x1:
        compute(in, low);
        break;
    case 0x2:
    case 0x3:
        if (field(op, 12, 11) != 1) /* cmp */
            compute(in, high);
        break;
    case 0x4:
        if (load)
            single(in, true, 4, only(high), PC, 0);
        else if (bit(op, 10))
            decode_high_registers(in, op);
        else if (field(op, 9, 6) != 8 && field(op, 9, 7) != 5) /* tst; cmp, cmn */
            compute(in, low);
        break;
    case 0x5:
        single(in, field(op, 11, 9) >= 3, indexed_width[field(op, 11, 9)], only(low), middle, 0);
        index_by(in, field(op, 8, 6));
        break;
    case 0x6:
    case 0x7:
    case 0x8: {
        unsigned width = bit(op, 15) ? 2 : bit(op, 12) ? 1 : 4;
        single(in, load, width, only(low), middle, (int32_t)(width * field(op, 10, 6)));
        break;
    }
    case 0x9:
        single(in, load, 4, only(high), SP, (int32_t)(4 * field(op, 7, 0)));
        break;
    case 0xA:
        compute(in, high);
        break;
    case 0xB:
        decode_miscellaneous(in, op);
        break;
    case 0xC:
        register_list(in, load, field(op, 7, 0), high, !(load && bit(op, high)), true);
        break;
    case 0xD:
        if (field(op, 11, 9) != 7) { /* udf, svc */
            branch(in, TARGET_IMMEDIATE);
            in->conditional = true;
        }
        break;
    default:
        branch(in, TARGET_IMMEDIATE);
    }
}

static void decode_dual_or_exclusive(Instruction *in, unsigned first, unsigned second)
{
    unsigned base = field(first, 3, 0);
    uint16_t data = only(field(second, 15, 12));
    if (bit(first, 8) || bit(first, 5)) {
        multiple(in, bit(first, 4), 2, data | only(field(second, 11, 8)), base);
        if (bit(first, 5))
            write_back(in, with_sign(bit(first, 7), 4 * field(second, 7, 0)));
    } else if ((first & 0xFFF0) == 0xE8D0 && field(second, 7, 5) == 0) {
        branch(in, TARGET_TABLE);
        in->addressing = only(base) | only(field(second, 3, 0));
    } else {
        /* Exclusives must be aligned, so call them bytes. A store is timed as a load of its status. */
        uint16_t status = only(bit(first, 7) ? field(second, 3, 0) : field(second, 11, 8));
        single(in, true, 1, bit(first, 4) ? data : status, base, 0);
    }
}

static void decode_floating_point(Instruction *in, unsigned first, unsigned second)
{
    bool to_core = bit(first, 4);
    unsigned base = field(first, 3, 0);
    if ((first & 0x0FE0) == 0x0C40) {
        in->operation = OP_VMOV_PAIR;
        in->results = to_core ? only(field(second, 15, 12)) | only(base) : 0;
    } else if ((first & 0x0F20) == 0x0D00) { /* vldr, vstr */
        if (bit(second, 8))
            multiple(in, to_core, 2, 0, base);
        else
            single(in, to_core, 4, 0, base, with_sign(bit(first, 7), 4 * field(second, 7, 0)));
    } else if (!bit(first, 9)) {
        multiple(in, to_core, field(second, 7, 0), 0, base);
        if (bit(first, 5))
            write_back(in, with_sign(bit(first, 7), 4 * field(second, 7, 0)));
    } else if (bit(second, 4)) { /* vmov, vmrs, vmsr */
        if (to_core)
            compute(in, field(second, 15, 12));
    } else {
        unsigned opcode = first & 0x00B0;
        if (opcode == 0x80 || (opcode == 0xB0 && base == 1 && field(second, 7, 6) == 3))
            in->operation = OP_FLOAT_DIVIDE;
        else if (opcode == 0x00 || opcode == 0x10 || opcode == 0x90 || opcode == 0xA0)
            in->operation = OP_FLOAT_ACCUMULATE;
    }
}

static uint32_t expand_immediate(unsigned twelve_bits)
{
    static const uint32_t repeat[4] = {1, 0x00010001, 0x01000100, 0x01010101};
    if (twelve_bits < 0x400)
        return field(twelve_bits, 7, 0) * repeat[twelve_bits >> 8];
    return (0x80u | field(twelve_bits, 6, 0)) << (32 - field(twelve_bits, 11, 7));
}

static void decode_immediate(Instruction *in, unsigned first, unsigned second)
{
    compute(in, field(second, 11, 8));
    if (field(second, 11, 8) != SP || field(first, 3, 0) != SP)
        return;
    unsigned immediate = field(first, 10, 10) << 11 | field(second, 14, 12) << 8 | field(second, 7, 0);
    unsigned opcode = first & 0x03E0, expanded = expand_immediate(immediate);
    if (opcode == 0x0200 || opcode == 0x02A0) /* addw, subw */
        adjust_sp(in, opcode == 0x02A0, immediate);
    else if ((opcode == 0x0100 || opcode == 0x01A0) && expanded < 1u << 24)
        adjust_sp(in, opcode == 0x01A0, expanded);
    else if (opcode == 0x0100 && expanded >= 0xFF000000) /* adds a negative number */
        adjust_sp(in, true, -expanded);
}

static void decode_control(Instruction *in, unsigned first, unsigned second)
{
    if (bit(second, 14)) {
        call(in, TARGET_IMMEDIATE);
    } else if (bit(second, 12) || field(first, 9, 7) != 7) {
        branch(in, TARGET_IMMEDIATE);
        in->conditional |= !bit(second, 12);
    } else if (field(first, 6, 4) == 2) {
        in->operation = OP_NOP;
    } else if (field(first, 6, 5) == 3) { /* mrs */
        compute(in, field(second, 11, 8));
    }
}

static void decode_single(Instruction *in, unsigned first, unsigned second)
{
    unsigned base = field(first, 3, 0), data = field(second, 15, 12), width = 1u << field(first, 6, 5);
    bool load = bit(first, 4);
    if (load && data == PC && width < 4) { /* pld, pli */
        in->operation = OP_NOP;
    } else if (base == PC || bit(first, 7)) {
        single(in, load, width, only(data), base, with_sign(bit(first, 7), field(second, 11, 0)));
    } else if (bit(second, 11)) {
        int32_t offset = with_sign(bit(second, 9), field(second, 7, 0));
        single(in, load, width, only(data), base, bit(second, 10) ? offset : 0);
        if (bit(second, 8))
            write_back(in, offset);
    } else {
        single(in, load, width, only(data), base, 0);
        index_by(in, field(second, 3, 0));
    }
}

static void decode_wide(Instruction *in, unsigned first, unsigned second)
{
    if ((first & 0xFE40) == 0xE800) {
        register_list(in, bit(first, 4), second, field(first, 3, 0), bit(first, 5), bit(first, 7));
    } else if ((first & 0xFE40) == 0xE840) {
        decode_dual_or_exclusive(in, first, second);
    } else if ((first & 0xEC00) == 0xEC00) {
        decode_floating_point(in, first, second);
    } else if ((first & 0xF800) == 0xF000) {
        (bit(second, 15) ? decode_control : decode_immediate)(in, first, second);
    } else if ((first & 0xFE00) == 0xF800) {
        decode_single(in, first, second);
    } else {
        compute(in, field(second, 11, 8));
        if ((first & 0xFFD0) == 0xFB90)
            in->operation = OP_DIVIDE;
        else if ((first & 0xFF80) == 0xFB80) /* 64-bit product */
            compute(in, field(second, 15, 12));
        else if ((first & 0xFFEF) == 0xEBAD && field(second, 11, 8) == SP) /* sub sp, sp, register */
            in->stack_change = SP_LOWERED;
    }
}

Instruction thumb_decode(uint32_t address, uint32_t encoding, bool in_it_block)
{
    Instruction in = {.address = address, .size = encoding > 0xFFFF ? 4 : 2, .conditional = in_it_block};
    if (in.size == 4)
        decode_wide(&in, encoding >> 16, encoding & 0xFFFF);
    else
        decode_narrow(&in, encoding);

    if (in.operation == OP_LOAD || in.operation == OP_LOAD_MULTIPLE) {
        if (bit(in.results, PC))
            in.target = TARGET_MEMORY;
        if (bit(in.results, SP))
            in.stack_change = SP_REPLACED;
    }
    if (bit(in.writes_back, SP))
        in.stack_growth = -in.step;
    return in;
}
