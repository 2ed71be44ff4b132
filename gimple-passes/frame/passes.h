/* The passes that shrink frames, open tail calls and make the stack safer.  */

#ifndef MEMOPT_FRAME_PASSES_H
#define MEMOPT_FRAME_PASSES_H

#include "ir/gcc.h"

/* These work on the current function, just before GCC looks for tail calls. */
void pass_results_on (void);
void end_lifetimes (void);

/* This comes after GCC has found them, and after its last look at callees.  */
void pass_result_slots_on (void);

/* These work on the current function, before it is optimized.  */
void lint_function (void);
void clear_undefined_memory (void);

/* This comes before any function is parsed.  */
void ask_gcc_for_zeros (void);

/* This works on all functions, before any is optimized.  */
void find_dangling_locals (void);

/* The C and C++ front ends make "return &local" return null.  Undo that in
   FUNCTION, which is just parsed.  */
void restore_returned_addresses (tree function);

#endif
