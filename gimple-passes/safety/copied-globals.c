/* Blocks that hold what a global does.

       p = GC_malloc (32);
       p->class = vector_class;

   When such a block is dead it keeps nothing alive that the global does not,
   for as long as that is left alone.  Another thread may change it only after
   a call or an atomic operation that could have changed it here.  */

#include "safety/safety.h"

#define MAX_TESTS 100000

/* The functions that one may run, and the globals that those copy.  */
struct global_copiers
{
  const struct program *program;
  auto_vec<const struct symbol *> functions;
  auto_vec<tree> globals;
  auto_bitmap seen;
  int tests;
};

/* The function with the body that TARGET runs, or null.  */

static const struct symbol *
body_of (const struct program *program, const struct call_target *target)
{
  if (target->symbol < 0
      || program->symbols[target->symbol]->binding == BINDING_UNKNOWN)
    return NULL;
  const struct symbol *callee = program_definition (program, target->symbol);
  return callee->outline && callee->node ? callee : NULL;
}

static void
add_copier (struct global_copiers *self, const struct symbol *function)
{
  if (!function || !bitmap_set_bit (self->seen, function->index))
    return;
  self->functions.safe_push (function);
  for (tree global : function->copied_globals)
    if (++self->tests <= MAX_TESTS && !self->globals.contains (global))
      self->globals.safe_push (global);
}

/* Set in POINTS the calls of FUNCTION that only run bodies which are in sight.
 */

static void
find_seen_calls (const struct program *program, const struct symbol *function,
                 bitmap points)
{
  auto_bitmap unseen;
  FOR_EACH_IN (target, function->outline->targets)
    if (target->is_own)
      bitmap_set_bit (body_of (program, target) ? points : unseen,
                      program->statements[target->statement].point);
  bitmap_and_compl_into (points, unseen);
}

/* Whether STATEMENT calls a library that has no way to a global of the
   program.  */

static bool
is_harmless_call (const gimple *statement)
{
  const gcall *call = dyn_cast<const gcall *> (statement);
  const struct model *model = call ? model_of_call (call) : NULL;
  return model && model->built_in
         && (manages_blocks (model) || !gimple_call_num_args (call));
}

static bool
may_change (struct global_copiers *self, gimple *statement)
{
  if (gimple_clobber_p (statement) || is_harmless_call (statement))
    return false;
  if (gimple_has_volatile_ops (statement) || is_a<gasm *> (statement))
    return true;
  if (gimple_vdef (statement))
    for (tree global : self->globals)
      if (++self->tests > MAX_TESTS
          || stmt_may_clobber_ref_p (statement, global))
        return true;
  return false;
}

static bool
changes_by_itself (struct global_copiers *self, const struct symbol *function)
{
  if (function->node->thunk)
    return false;
  auto_bitmap seen_calls;
  find_seen_calls (self->program, function, seen_calls);
  bool changes = function->outline->gave_up;
  push_cfun (DECL_STRUCT_FUNCTION (function->node->decl));
  FOR_EACH_STATEMENT (i, cfun)
    {
      gcall *call = dyn_cast<gcall *> (gsi_stmt (i));
      if (!call || !bitmap_bit_p (seen_calls, gimple_uid (call))
          || model_of_call (call)
          || (gimple_store_p (call)
              && !auto_var_p (get_base_address (gimple_call_lhs (call)))))
        changes = changes || may_change (self, gsi_stmt (i));
    }
  pop_cfun ();
  return changes;
}

bool
may_change_copied_globals (const struct program *program,
                           const struct symbol *symbol)
{
  struct global_copiers self;
  self.program = program;
  self.tests = 0;
  add_copier (&self, symbol);
  for (unsigned i = 0; i < self.functions.length (); i++)
    FOR_EACH_IN (target, self.functions[i]->outline->targets)
      {
        if (++self.tests > MAX_TESTS)
          return true;
        add_copier (&self, body_of (program, target));
      }
  for (const struct symbol *function : self.functions)
    if (self.tests > MAX_TESTS || changes_by_itself (&self, function))
      return true;
  return false;
}
