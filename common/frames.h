/* Control over which locals are on the stack together. */
#ifndef FRAMES_H
#define FRAMES_H

/* For a function with large locals or many spills. Inlined, even from another file under LTO, it would add
 * them to its caller's frame, and so to the stack of all that the caller calls. */
#define OWN_FRAME __attribute__((noinline))

#endif
