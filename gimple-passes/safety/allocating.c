/* A function allocates few blocks if all that it calls do, none of those that
   allocate is called in a loop, and it is not recursive.  The call graph says
   so without the function's being analyzed.  */

#include "safety/safety.h"

/* More statements than this in one function count as any number, and so do
   calls that are nested more deeply.  */
#define MAX_STATEMENTS 64
#define MAX_DEPTH 32

struct repetition
{
  const gimple *statement;
  const_bitmap within;
};

/* GCC's tree of loops would leave out those with several entries.  */

static enum search_step
find_repetition (gimple *statement, const void *data)
{
  const struct repetition *self = (const struct repetition *)data;
  if (self->within
      && !bitmap_bit_p (self->within, gimple_bb (statement)->index))
    return SEARCH_NO_FURTHER;
  return statement == self->statement ? SEARCH_FOUND : SEARCH_ON;
}

void
count_allocation (struct allocation_count *count, enum allocating amount,
                  gimple *statement, const_bitmap within)
{
  const struct repetition repetition = { statement, within };
  if (amount == ALLOCATES_FEW && count->amount != ALLOCATES_MANY
      && (!statement || ++count->statements > MAX_STATEMENTS
          || search_after (
              statement, { find_repetition, &repetition, 0, INT_MAX, false })))
    amount = ALLOCATES_MANY;
  count->amount = MAX (count->amount, amount);
}

/* Whether the library's FUNCTION makes a few blocks at most, and runs no code
   of the program but finalizers.  */

static bool
is_known_to_allocate_few (tree function)
{
  return is_allocator (function) || is_about_exceptions (function);
}

static enum allocating
allocation_of (cgraph_node *node, int depth)
{
  /* By the uids of nodes.  One that is being looked at has ALLOCATES_MANY.  */
  static hash_map<int_hash<int, -1, -2>, int> known;
  node = node->ultimate_alias_target ();
  if (never_collects (node))
    return ALLOCATES_NOTHING;
  if (!node->inlined_to && is_known_to_allocate_few (node->decl))
    return ALLOCATES_FEW;
  if (const int *amount = known.get (node->get_uid ()))
    return (enum allocating) * amount;
  if (depth == MAX_DEPTH || collects_by_itself (node))
    return ALLOCATES_MANY;
  known.put (node->get_uid (), ALLOCATES_MANY);
  struct allocation_count count = {};
  for (cgraph_edge *call = node->callees;
       call && count.amount != ALLOCATES_MANY; call = call->next_callee)
    count_allocation (&count, allocation_of (call->callee, depth + 1),
                      call->call_stmt && gimple_bb (call->call_stmt)
                          ? call->call_stmt
                          : NULL);
  known.put (node->get_uid (), count.amount);
  return count.amount;
}

/* Where only a throw may collect, that is for the exception.  */

enum allocating
allocation_at (const gimple *statement)
{
  if (!may_collect (statement))
    return ALLOCATES_NOTHING;
  tree callee = callee_of (statement);
  cgraph_node *node = callee ? cgraph_node::get (callee) : NULL;
  return node ? MAX (allocation_of (node, 0), ALLOCATES_FEW) : ALLOCATES_MANY;
}
