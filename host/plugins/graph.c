#include "graph.h"

#include "options.h"
#include "table.h"

Node graph_start, graph_resume;

static Table nodes, further_edges;

bool counts_as_hashing(const Instruction *in, bool before)
{
    return ranges_contain(&options.helpers, in->address) ? before
                                                         : ranges_contain(&options.hash, in->address);
}

const Instruction *edge_destination(const Edge *edge, size_t index)
{
    const Instruction *in = &edge->from->block->instructions[index];
    const Instruction *next = &edge->successor->instructions[0];
    if (index + 1 < edge->from->block->length || in->target == TARGET_NONE)
        return NULL;
    return in->conditional && next->address == in->address + in->size ? NULL : next;
}

static Node *node_for(const Block *block, Pipeline pipeline, bool hashing)
{
    uint64_t state = pipeline_key(&pipeline) << 1 | hashing;
    Node *node = table_find(&nodes, (uintptr_t)block, state);
    if (!node) {
        node = table_add(&nodes, (uintptr_t)block, state, sizeof(Node));
        *node = (Node){.block = block, .pipeline = pipeline, .hashing = hashing};
    }
    return node;
}

static void price(Edge *edge, const Node *from, const Block *successor)
{
    size_t length = from->block ? from->block->length : 0;
    *edge = (Edge){.from = from, .successor = successor, .cycles = allocate(length + 1), .jumps = true};
    Pipeline pipeline = from->pipeline;
    bool hashing = from->hashing;
    for (size_t i = 0; i < length; i++) {
        const Instruction *in = &from->block->instructions[i], *destination = edge_destination(edge, i);
        Cost cost = pipeline_issue(&pipeline, in, destination);
        hashing = counts_as_hashing(in, hashing);
        edge->cycles[i] = (uint8_t)cost_total(&cost);
        edge->jumps =
            destination || (i + 1 == length && successor->instructions[0].address != in->address + in->size);
        edge->counts.cycles += cost_total(&cost);
        edge->counts.hash_cycles += hashing ? cost_total(&cost) : 0;
        edge->counts.instructions++;
        stack_effect_add(&edge->stack, in, destination);
    }
    if (from == &graph_resume)
        edge->stack.returns_to = successor->instructions[0].address;
    edge->touches_stack = !stack_effect_is_empty(&edge->stack);
    edge->to = node_for(successor, pipeline, counts_as_hashing(&successor->instructions[0], hashing));
}

const Edge *graph_other_edge(Node *from, const Block *successor)
{
    Edge *edge;
    if (!from->exits[1].successor)
        edge = &from->exits[from->exits[0].successor != NULL];
    else if ((edge = table_find(&further_edges, (uintptr_t)from, (uintptr_t)successor)))
        return edge;
    else
        edge = table_add(&further_edges, (uintptr_t)from, (uintptr_t)successor, sizeof(Edge));
    price(edge, from, successor);
    return edge;
}
