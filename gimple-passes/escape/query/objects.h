/* Verdicts on objects, and what the values of a function may point to.

   An object is named by its index in the outline of SYMBOL, and a set of them
   is a bitmap.  All of these need SYMBOL to have its graph.  */

#ifndef MEMOPT_ESCAPE_QUERY_OBJECTS_H
#define MEMOPT_ESCAPE_QUERY_OBJECTS_H

#include "escape/translate/program.h"
#include "support/verdicts.h"

/* VERDICT_LOCAL, or else why the object at INDEX cannot be in the frame.  */
struct verdict verdict_on (const struct symbol *symbol, int index);

/* Whether the analysis can tell all uses of VARIABLE.  */
struct verdict verdict_on_variable (const struct symbol *symbol,
                                    struct local_variable variable);

/* The fresh object whose address VALUE was defined as.  */
int object_made_as (const struct symbol *symbol, int value);

/* The object for the rows of the site at POINT, or NO_INDEX if it has none. */
int rows_at (const struct symbol *symbol, int point);

/* The value of the SSA name POINTER.  VALUE_UNKNOWN stands for any other
   operand, and for null.  */
int value_of_pointer (const struct symbol *symbol, tree pointer);

bool may_point_to (const struct symbol *symbol, int value, int object);
bool may_point_into (const struct symbol *symbol, int value,
                     const_bitmap objects);

/* Whether VALUE can point to OBJECT and to nothing else.  */
bool points_only_to (const struct symbol *symbol, int value, int object);

/* Add to OBJECTS all that VALUE may point to.  */
void find_targets (const struct symbol *symbol, int value, vec<int> *objects);

/* Whether CALL passes its callee one of OBJECTS.  */
bool passes_one_of (const struct program *program, const struct symbol *symbol,
                    const struct resolved_call *call, const_bitmap objects);

/* Whether nothing is left of the argument at INDEX of CALL, a statement of
   SYMBOL, once that has returned.  */
bool forgets_argument (const struct program *program,
                       const struct symbol *symbol, const gcall *call,
                       int index);

#endif
