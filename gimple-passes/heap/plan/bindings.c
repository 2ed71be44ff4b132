/* A C++ inline function or a D template instance is compiled into every unit
   that uses it, and the linker keeps one copy.  That one may have been built
   with other flags: with assertions, say, that keep a pointer which ours does
   not.  So each call whose summary went into the graph of a function with
   storage, at any depth, is bound to our copy.  So is each that went into a
   proof of where a call may go (heap/resolve.c).  */

#include "heap/plan/planner.h"

static void
add_binding (vec<struct edit> *edits, int point, int target)
{
  for (struct edit known : *edits)
    if (known.point == point && known.target == target)
      return;
  edits->safe_push ({ EDIT_BIND, point, ON_HEAP, ON_HEAP, target, NO_INDEX,
                      false, false, false, 0 });
}

void
find_bindings (const struct plan *plan, vec<vec<struct edit>> *edits)
{
  const struct program *program = plan->program;
  auto_vec<const struct symbol *> work;
  auto_bitmap visited;
  edits->safe_grow_cleared (program->symbols.length ());
  for (const struct frame_plan *frame : plan->frames)
    if (frame && !frame->storage.is_empty ())
      work.safe_push (frame->symbol);
  for (const struct symbol *symbol : program->order)
    if (symbol->is_witness)
      work.safe_push (symbol);
  while (!work.is_empty ())
    {
      const struct symbol *caller = work.pop ();
      if (caller->outline && bitmap_set_bit (visited, caller->index))
        FOR_EACH_IN (call, caller->outline->calls)
          {
            struct statement statement = program->statements[call->statement];
            if (program->symbols[call->symbol]->binding == BINDING_REPLACEABLE)
              add_binding (&(*edits)[statement.function], statement.point,
                           call->symbol);
            work.safe_push (program_definition (program, call->symbol));
          }
    }
}
