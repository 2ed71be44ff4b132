/* Adding functions and variables that every object file may have a copy of.
   They are hidden, and the linker keeps one of each name.  */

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

/* Start the function NAME, of TYPE, and return its declaration.  */
tree begin_function (const char *name, tree type,
                     struct new_function *function);

/* Finish it, and go back to the function that was current before.  */
void end_function (void);

/* Return a new variable NAME, of TYPE, that starts as zeros.  */
tree new_shared_variable (const char *name, tree type, bool is_thread_local);

/* Return a new variable of TYPE that is the unit's own, with NAME in its name.
   It starts as zeros, or is the constant INITIAL.  */
tree new_local_variable (const char *name, tree type, tree initial);

/* The built-in function for a word, among those whose first is GENERIC.  */
tree atomic_function (enum built_in_function generic);

/* Whether those need no library.  */
bool has_atomic_words (void);

#endif
