/* The order of the analysis.  Starting from some root functions, it gathers
   the facts of all that they can reach, then solves and summarizes them
   bottom-up, going round each cycle of the call graph until no summary
   changes.  It needs a program whose loader can supply bodies or summaries. */

#ifndef MEMOPT_ESCAPE_ANALYSIS_H
#define MEMOPT_ESCAPE_ANALYSIS_H

#include "escape/query/query.h"

/* Look up the symbols that are new, and those that they lead to.  */
void program_gather (struct program *program);

/* Analyze the roots that are new, and whatever they lead to.  */
void program_solve (struct program *program);

/* Summarize the body that SYMBOL has been given, by the summaries that its
   callees have by now.  */
void program_summarize (struct program *program, struct symbol *symbol);

/* Analyze the body that SYMBOL has been given, once all that it leads to is
   solved. It keeps the summary that it has.  */
void program_solve_once (struct program *program, struct symbol *symbol);

/* Put off summarizing the body that SYMBOL has been given until it is needed.
 */
void program_postpone (struct program *program, struct symbol *symbol);

/* Summarize the postponed bodies that FACTS lead to.  */
void program_catch_up (struct program *program, const struct facts *facts);

/* Give SYMBOL the graph of its body, likewise, but no summary.  */
void program_examine (const struct program *program, struct symbol *symbol);

/* Return the summary of FACTS, which belong to no symbol.  */
struct facts *summarize_facts (const struct program *program,
                               const struct facts *facts);

#endif
