/* How far the definitions of functions and constants can be relied on.  */

#ifndef MEMOPT_ESCAPE_TRANSLATE_SYMBOLS_H
#define MEMOPT_ESCAPE_TRANSLATE_SYMBOLS_H

#include "escape/translate/program.h"

/* Return how far a call of FUNCTION runs the body in sight, and
   set *DEFINITION to the function that has it, or to null if that is not
   known.  */
enum binding binding_of_function (tree function, tree *definition);

/* Why nothing is known of what DECL does with its arguments.  */
enum reason reason_for_unknown_body (tree decl);

/* Note if the code of the current function must exist only once.  */
void note_uniqueness (void);

/* Whether memopt can copy the function NODE and hand the copy a region.  */
bool can_clone (cgraph_node *node);

/* The symbol for the address OFFSET bytes into DECL, which is static, or
   NO_INDEX if nothing can come of following it.  */
int symbol_at (struct program *program, tree decl, HOST_WIDE_INT offset);

/* Fill in the contents of SYMBOL, if it is a constant.  */
void read_constant (struct program *program, struct symbol *symbol);

/* Describe in CONTENTS the addresses among the initial fields of VARIABLE.
   Return false if they are not known.  */
bool read_addresses (struct program *program, tree variable,
                     constant_fields *contents);

#endif
