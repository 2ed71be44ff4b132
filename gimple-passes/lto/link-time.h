/* lto/ carries the analysis through link-time optimization: facts from each
   object file to the whole-program stage, and its results on to the
   partitions.

   It needs the plugin on both the compile and the link command.  It guarantees
   that a function with no facts, or with those of another release, counts as
   not visible.  */

#ifndef MEMOPT_LTO_LINK_TIME_H
#define MEMOPT_LTO_LINK_TIME_H

#include "heap/plan/plan.h"

/* sections.c: the facts of a unit's functions, from its object file to the
   whole-program analysis (WPA) of link-time optimization, which has no bodies
   to read.  */

/* At compile time: translate every function, and later write the result.  */
void collect_object_facts (void);
void write_object_facts (void);

/* At link time: read the facts of every object that has some.  */
void read_object_facts (void);

/* Return the solved program of all the functions that have facts.  */
struct program *solve_whole_program (void);

/* shared-summaries.c: the summaries, which ride on declarations as notes.  */

/* Attach the results of PROGRAM to the functions and constants, as GCC's
   interprocedural passes have left them.  */
void share_summaries (struct program *program);

/* Give SYMBOL the summary that is attached to it, if any.  */
void load_shared_summary (struct program *program, struct symbol *symbol);

/* The loader of a program that is FOR_LOCALS.  */
void load_summary_for_locals (struct program *program, struct symbol *symbol);

/* imports.c: giving each link-time partition the bodies that it may have to
   copy.  */

/* In the whole-program stage: grant the code budgets for PROGRAM, and make an
   import of each function that those pay for.  */
void create_imports (struct program *program);

/* In a partition: take charge of the imports, which then go away with the next
   removal of unused functions, and record in IMPORTS whose body each has.  */
void adopt_imports (hash_map<tree, cgraph_node *> *imports);

/* clone-names.c: letting the linker keep one of the equal clones that several
   link-time partitions have made.  */

/* Give the clones of PLAN, which are among NODES, names that say what they do,
   and make them COMDAT.  */
void make_clones_mergeable (const struct plan *plan,
                            const vec<cgraph_node *> &nodes);

/* link-warning.c: telling the user that the link line lacks the plugin.  */

/* At compile time, and at link time.  */
void plant_link_warning (void);
void remove_link_warnings (void);

#endif
