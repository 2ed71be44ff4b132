/* From GIMPLE to facts.  */

#ifndef MEMOPT_ESCAPE_TRANSLATE_TRANSLATE_H
#define MEMOPT_ESCAPE_TRANSLATE_TRANSLATE_H

#include "escape/translate/program.h"

/* Give SYMBOL the facts of the function NODE, a thunk or one whose body is in
   memory.  This numbers the function's points.  */
void translate_function (struct program *program, struct symbol *symbol,
                         cgraph_node *node);

/* Return facts that say nothing yet, with the signature of FUNCTION.  */
struct facts *facts_for_signature (tree function);

/* Set in NAMES the versions of the current function's integers that come from
   a pointer, lead to one, or are part of a copy.  */
void find_address_integers (bitmap names);

#endif
