#include "profile.h"

#include "options.h"
#include "table.h"

#include <inttypes.h>

/* Each value is one uint64_t. */
static Table paths;  /* (caller's path, addresses of the call and the callee) -> id */
static Table edges;  /* (edge, 0) -> id */
static Table runs;   /* (path, edge) -> times */
static Table extras; /* (path, address and cause) -> cycles */

static uint64_t path_at[MAX_CALLS + 1];
static uint32_t entry_address;

static uint64_t *entry(Table *table, uint64_t first, uint64_t second)
{
    uint64_t *value = table_find(table, first, second);
    return value ? value : table_add(table, first, second, sizeof(uint64_t));
}

/* Ids count from 1, in order of first use. */
static uint64_t id_of(Table *table, uint64_t first, uint64_t second)
{
    uint64_t *id = entry(table, first, second);
    if (!*id)
        *id = table->used;
    return *id;
}

void profile_reset(void)
{
    table_clear(&paths);
    table_clear(&edges);
    table_clear(&runs);
    table_clear(&extras);
}

void profile_edge(const Edge *edge, size_t before, size_t after)
{
    const Block *block = edge->from->block;
    uint32_t next = edge->successor->instructions[0].address;
    if (edge->from == &graph_start)
        entry_address = next;
    if (!block)
        return;
    ++*entry(&runs, path_at[before], (uintptr_t)edge);
    if (after > before) {
        uint64_t site = block->instructions[block->length - 1].address;
        path_at[after] = id_of(&paths, path_at[before], site << 32 | next);
    }
}

void profile_extra(size_t calls, const Instruction *in, Cause cause, unsigned cycles)
{
    if (cycles)
        *entry(&extras, path_at[calls], (uint64_t)in->address << 8 | cause) += cycles;
}

void profile_access(const Probe *probe, uint32_t address, size_t calls)
{
    profile_extra(calls, probe->in, CAUSE_EXECUTE, pipeline_conditional_transfer(probe->in));
    for (const Probe *member = probe; member; member = member->next)
        profile_extra(calls, member->in, CAUSE_MISALIGNED, probe_misalignment(member, address));
}

static uint64_t value_of(const Slot *slot)
{
    return *(const uint64_t *)slot->value;
}

static void write_path(FILE *out, const Slot *slot)
{
    fprintf(out, "%" PRIu64 ",%" PRIu64 ",%" PRIu64 ",%" PRIu32, value_of(slot), slot->first,
            slot->second >> 32, (uint32_t)slot->second);
}

static void write_run(FILE *out, const Slot *slot)
{
    fprintf(out, "%" PRIu64 ",%" PRIu64 ",%" PRIu64, slot->first, id_of(&edges, slot->second, 0),
            value_of(slot));
}

static void write_extra(FILE *out, const Slot *slot)
{
    fprintf(out, "%" PRIu64 ",%" PRIu64 ",%" PRIu64 ",%" PRIu64, slot->first, slot->second >> 8,
            slot->second & 0xFF, value_of(slot));
}

static void write_edge(FILE *out, const Slot *slot)
{
    const Edge *edge = (const Edge *)(uintptr_t)slot->first;
    const Block *block = edge->from->block;
    Pipeline pipeline = edge->from->pipeline;

    fprintf(out, "%" PRIu64 ",%" PRIu32 ",[", value_of(slot), edge->successor->instructions[0].address);
    for (size_t i = 0; i < block->length; i++) {
        Cost cost = pipeline_issue(&pipeline, &block->instructions[i], edge_destination(edge, i));
        fprintf(out, "%s[%" PRIu32 ",%u", i ? "," : "", block->instructions[i].address,
                block->instructions[i].size);
        for (size_t cause = 0; cause < CAUSE_COUNT; cause++)
            fprintf(out, ",%u", cost.cycles[cause]);
        fputc(']', out);
    }
    fputc(']', out);
}

static void write_table(FILE *out, const char *name, const Table *table,
                        void (*write_row)(FILE *, const Slot *))
{
    const char *separator = "";
    fprintf(out, ",\"%s\":[", name);
    for (size_t i = 0; i < table->capacity; i++) {
        if (table->slots[i].value) {
            fprintf(out, "%s[", separator);
            write_row(out, &table->slots[i]);
            fputc(']', out);
            separator = ",";
        }
    }
    fputc(']', out);
}

void profile_write(FILE *out)
{
    fprintf(out, ",\"entry\":%" PRIu32 ",\"causes\":[", entry_address);
    for (size_t cause = 0; cause < CAUSE_COUNT; cause++)
        fprintf(out, "%s\"%s\"", cause ? "," : "", cause_names[cause]);
    fputc(']', out);
    if (options.chip.flash_bytes)
        fprintf(out, ",\"flash_bytes\":%" PRIu32 ",\"cache_bytes\":%" PRIu32, options.chip.flash_bytes,
                options.chip.code_lines * options.chip.code_line_bytes);
    write_table(out, "paths", &paths, write_path);
    write_table(out, "runs", &runs, write_run); /* numbers the edges */
    write_table(out, "edges", &edges, write_edge);
    write_table(out, "extras", &extras, write_extra);
}
