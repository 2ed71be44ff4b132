/* lto/ carries the analysis through link-time optimization: facts from each
   object file to the whole-program stage, and its results on to the
   partitions.

   It needs the plugin on both the compile and the link command.  It guarantees
   that a function with no facts, or with those of another release, counts as
   not visible.  This file has the summaries, which ride on the declarations as
   notes.  */

#ifndef MEMOPT_LTO_SHARED_SUMMARIES_H
#define MEMOPT_LTO_SHARED_SUMMARIES_H

#include "escape/translate/program.h"

/* Attach the results of PROGRAM to the functions and constants, as GCC's
   interprocedural passes have left them.  */
void share_summaries (struct program *program);

/* Give SYMBOL the summary that is attached to it, if any.  */
void load_shared_summary (struct program *program, struct symbol *symbol);

/* The loader of a program that is FOR_LOCALS.  */
void load_summary_for_locals (struct program *program, struct symbol *symbol);

#endif
