/* Binding calls to the bodies that were analyzed.  */

#ifndef MEMOPT_HEAP_REWRITE_BINDING_H
#define MEMOPT_HEAP_REWRITE_BINDING_H

#include "escape/translate/program.h"

/* The call at POINT relies on the body of the symbol TARGET.  */
struct pin
{
  int point, target;
};

struct pins
{
  const struct program *program;
  auto_vec<vec<struct pin>> by_function;
  auto_bitmap visited;
};

struct pins *pins_new (const struct program *program);
void pins_free (struct pins *pins);

/* Note all that the graph of SYMBOL rests on.  */
void pin_callees (struct pins *pins, const struct symbol *symbol);

/* Keep the linker from discarding NODE, and what is grouped with it.  */
void leave_comdat_group (symtab_node *node);

/* Return a name for the function TARGET that the linker cannot rebind.  */
cgraph_node *local_name_for (const struct program *program, int target);

/* Make CALL, of the current function, reach REPLACEMENT whenever it would have
   reached ORIGINAL.  If CERTAIN, that is always.  */
void retarget_call (gcall *call, tree original, tree replacement,
                    bool certain);

#endif
