/* The pipeline, memoised. A node is a block entered in some pipeline state; an edge is that block
 * run to its end, with a known successor. Each edge is priced once, so a run costs one look-up and
 * three additions a block, and the counts do not depend on where QEMU cuts blocks. */
#ifndef GRAPH_H
#define GRAPH_H

#include "blocks.h"
#include "pipeline.h"
#include "stack.h"

typedef struct {
    uint64_t cycles, instructions, hash_cycles;
} Counts;

typedef struct Node Node;

typedef struct {
    const Block *successor;
    Node *to;
    Counts counts;
    bool touches_stack;
    bool jumps; /* the successor does not follow on */
    StackEffect stack;
    const Node *from;
    uint8_t *cycles; /* of each instruction */
} Edge;

struct Node {
    Edge exits[2]; /* the first two seen; only an indirect branch has more */
    const Block *block;
    Pipeline pipeline;
    bool hashing;
};

/* Nodes without a block, which cost nothing: before a measured call, and at the end of a pause. */
extern Node graph_start, graph_resume;

const Edge *graph_other_edge(Node *from, const Block *successor);

static inline const Edge *graph_edge(Node *from, const Block *successor)
{
    if (from->exits[0].successor == successor)
        return &from->exits[0];
    if (from->exits[1].successor == successor)
        return &from->exits[1];
    return graph_other_edge(from, successor);
}

/* The successor's first instruction if instruction `index` of the edge's block branches to it, or NULL. */
const Instruction *edge_destination(const Edge *edge, size_t index);

/* Whether `in` counts as hashing, given whether the instruction before it did. */
bool counts_as_hashing(const Instruction *in, bool before);

#endif
