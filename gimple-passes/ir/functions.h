/* Adding functions and variables to the unit.  */

#ifndef MEMOPT_IR_FUNCTIONS_H
#define MEMOPT_IR_FUNCTIONS_H

#include "ir/emitter.h"

#define MAX_NEW_PARAMETERS 3

/* A function whose body is being written.  It is the current one.  */
struct new_function
{
  struct emitter code;
  basic_block done; /* Where to go to return.  */
  tree result;      /* A register, which starts as zero; null for "void".  */
  tree parameters[MAX_NEW_PARAMETERS];
};

/* Start the static function NAME, of TYPE, and return its declaration.  */
tree begin_function (const char *name, tree type,
                     struct new_function *function);

/* Finish it, and go back to the function that was current before.  */
void end_function (void);

/* Let every object file have a copy of DECL.  It is hidden, and the linker
   keeps one.  */
void make_mergeable (tree decl);

/* Return a new such variable NAME, of TYPE, that starts as zeros.  */
tree new_shared_variable (const char *name, tree type);

/* Return the thread-local variable NAME.  If it is new, it gets TYPE and
   starts as zeros.  It is static unless IS_SHARED among the objects of a link.
 */
tree thread_local_variable (const char *name, tree type, bool is_shared);

/* Return a new variable of TYPE that is the unit's own, with NAME in its name.
   It starts as zeros, or is the constant INITIAL.  */
tree new_local_variable (const char *name, tree type, tree initial);

/* The built-in function for a word, among those whose first is GENERIC.  */
tree atomic_function (enum built_in_function generic);

/* Whether those need no library.  */
bool has_atomic_words (void);

#endif
