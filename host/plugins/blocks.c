#include "blocks.h"

#include "pipeline.h"
#include "table.h"

/* QEMU ends blocks at page boundaries, even inside an IT block. This maps the address after such
 * a cut to the number of conditional instructions still to come. */
static Table cut_it_blocks;

static Block *decode(const struct qemu_plugin_tb *tb)
{
    size_t length = qemu_plugin_tb_n_insns(tb);
    Block *block = allocate(sizeof(Block) + length * sizeof(Instruction));
    block->length = length;

    uint32_t address = (uint32_t)qemu_plugin_tb_vaddr(tb);
    const unsigned *cut = table_find(&cut_it_blocks, address, 0);
    unsigned conditional = cut ? *cut : 0;
    for (size_t i = 0; i < length; i++) {
        Instruction *in = &block->instructions[i];
        *in = thumb_decode(address, plugin_insn_encoding(qemu_plugin_tb_get_insn(tb, i)), conditional > 0);
        conditional = conditional ? conditional - 1 : in->it_length;
        address += in->size;
    }
    if (conditional && !table_find(&cut_it_blocks, address, 0))
        *(unsigned *)table_add(&cut_it_blocks, address, 0, sizeof(unsigned)) = conditional;
    return block;
}

static bool may_be_misaligned(const Instruction *in)
{
    bool base_is_aligned = in->base == SP || in->base == PC;
    return in->width > 1 && (in->indexed || !base_is_aligned || in->offset % in->width != 0);
}

unsigned probe_misalignment(const Probe *member, uint32_t address)
{
    return may_be_misaligned(member->in)
               ? pipeline_misalignment(member->in->width, address + member->distance)
               : 0;
}

/* Add `in` to the group of `head`, or start a group if that is NULL. Returns the head. */
static Probe *join(Probe *head, const Instruction *in, uint32_t distance)
{
    Probe *member = allocate(sizeof(Probe));
    *member = (Probe){.in = in, .distance = distance};
    if (head) {
        member->next = head->next;
        head->next = member;
    } else {
        head = member;
    }
    for (uint32_t low = 0; low < 4; low++)
        head->cycles[low] += (uint16_t)(probe_misalignment(member, low) + pipeline_conditional_transfer(in));
    return head;
}

Block *block_translate(const struct qemu_plugin_tb *tb, plugin_memory_cb on_access)
{
    Block *block = decode(tb);
    /* A register's value is `distance` above the address that `probe` sees, if that is not NULL. */
    struct {
        Probe *probe;
        uint32_t distance;
    } known[16] = {0};

    for (size_t i = 0; i < block->length; i++) {
        const Instruction *in = &block->instructions[i];
        if (may_be_misaligned(in) || pipeline_conditional_transfer(in)) {
            bool predictable = !in->conditional && !in->indexed && in->base != PC;
            if (predictable && known[in->base].probe) {
                join(known[in->base].probe, in, known[in->base].distance + (uint32_t)in->offset);
            } else {
                Probe *probe = join(NULL, in, 0);
                qemu_plugin_register_vcpu_mem_cb(qemu_plugin_tb_get_insn(tb, i), on_access,
                                                 QEMU_PLUGIN_CB_NO_REGS, QEMU_PLUGIN_MEM_RW, probe);
                if (predictable) {
                    known[in->base].probe = probe;
                    known[in->base].distance = -(uint32_t)in->offset;
                }
            }
        }
        known[in->base].distance += (uint32_t)in->step;
        unsigned forgotten = in->results | (in->conditional ? in->writes_back : 0u);
        for (unsigned reg = 0; reg < 16; reg++)
            if (forgotten >> reg & 1)
                known[reg].probe = NULL;
    }
    return block;
}
