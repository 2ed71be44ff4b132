/* The facts for a call, before anything is known of its callee.  */

#include "escape/translate/translator.h"

static struct statement
describe_statement (const struct translator *self)
{
  if (!self->statement)
    return { self->symbol->index, 0, false, false, 1 << FREQUENCY_BITS };
  sreal scaled = frequency_of (gimple_bb (self->statement)->count)
                 * sreal (1, FREQUENCY_BITS);
  return { self->symbol->index, (int)gimple_uid (self->statement),
           is_in_loop (self->statement), !callee_of (self->statement),
           (uint32_t)MIN (scaled.to_int (), (int64_t)UINT32_MAX) };
}

struct fact
call_fact (struct translator *self, int target, tree callee)
{
  struct fact call
      = fact_of (FACT_CALL, facts_new_value (self->facts), target);
  call.id = program_add_statement (self->program, describe_statement (self));
  call.path = path_here (self, REASON_PASSED, callee);
  return call;
}

void
translate_opaque_call (struct translator *self, gcall *call,
                       enum reason reason)
{
  int path = path_here (self, reason, gimple_call_fndecl (call));
  for (unsigned i = 0; i < gimple_call_num_args (call); i++)
    facts_escape (self->facts, pointers_in (self, gimple_call_arg (call, i)),
                  path);
  if (tree lhs = gimple_call_lhs (call))
    assign (self, lhs, VALUE_UNKNOWN);
}
