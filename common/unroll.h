/* Before a loop that is unrolled for speed, and that the implementation `small` keeps rolled. */
#ifndef UNROLL_H
#define UNROLL_H

#define UNROLL_PRAGMA(text) _Pragma(#text)
#ifdef SMALL
#define UNROLL(turns) UNROLL_PRAGMA(GCC unroll 1)
#else
#define UNROLL(turns) UNROLL_PRAGMA(GCC unroll turns)
#endif

#endif
