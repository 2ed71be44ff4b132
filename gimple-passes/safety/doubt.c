/* Doubt.

       c = new Cursor (log);
       first = read (c);
       for (...)
         post (...);

   Liveness says where a block may be in reach.  This says where it surely is:
   while a *holder* (holders.h), which certainly points into it, may yet be
   read.  Elsewhere the block is *in doubt*.  Above, that is from the last use
   of the parameter of "read".

   The holders are found by a forward dataflow problem.  A state is the set of
   those that hold the block if it has been made; so paths meet by
   intersection, and the full set stands for its not having been.  That is also
   so wherever a holder has been found to be null, which follows a block that
   is only made if there is none yet.  A second block of the site leaves the
   first no holder.

   A call is followed if it makes the block, if it can change a holder, or if
   it is given the block and nothing here holds on.  */

#include "safety/holders.h"
#include "safety/safety.h"

#include "gimple-pretty-print.h"

#define UNMADE (~(holder_set)0)

/* Past these limits, a call is taken to drop the block at once.  */
#define MAX_DEPTH 8
#define MAX_POINTS_FOLLOWED 20000

#define THE_RESULT (-1)

/* A holder, as it passes between a call and its callee: the argument at INDEX
   or THE_RESULT, a word in that, or if IS_BEHIND, one that it points to.  */
struct passed_holder
{
  int index;
  bool is_behind;
  HOST_WIDE_INT offset;
};

/* A call of SYMBOL that is followed, and what comes of it.  */
struct visit
{
  const struct symbol *symbol;
  node_set nodes; /* Those of its summary that stand for the block.  */
  unsigned private_parameters;
  bool is_made;
  auto_vec<struct passed_holder, 4> given;

  bool makes; /* Whether it may make a block.  */
  enum allocating in_doubt;
  auto_vec<struct passed_holder, 4> left; /* At each return.  */
};

struct doubt_search
{
  const struct program *program;
  auto_delete_vec<struct visit> visits;
  int depth, points_followed;
};

/* The call at POINT makes the block: as NODES of its callee or, if there are
   none, as an allocator.  */
struct birth
{
  int point;
  node_set nodes;
};

/* The problem for the current function.  */
struct flow
{
  struct doubt_search *search;
  const struct symbol *symbol;
  const struct points *points;
  const_sbitmap stay; /* This and GONE are null in a callee.  */
  const_bitmap gone;
  struct holder_table *table;
  auto_vec<struct birth> births;
  auto_vec<holder_set> states; /* By block: on entry.  */
};

/* What one statement does.  */
struct step
{
  holder_set after, on_throw;
  bool makes;
  enum allocating in_doubt;
};

/* Assignments.  */

static bool
is_holder (struct flow *self, holder_set state, tree operand)
{
  if (operand && TREE_CODE (operand) == ADDR_EXPR)
    operand = pointer_of (TREE_OPERAND (operand, 0));
  FOR_EACH_HOLDER (bits,
                   operand && TREE_CODE (operand) == SSA_NAME ? state : 0)
    if (first_holder (self->table, bits).base == operand
        && first_holder (self->table, bits).offset == ITSELF)
      return true;
  return false;
}

/* Add to OFFSETS those of the words of OPERAND that hold the block, or ITSELF
   if it is a pointer that does.  */

static void
find_held_parts (struct flow *self, holder_set state, tree operand,
                 vec<HOST_WIDE_INT> *offsets)
{
  if (is_holder (self, state, operand))
    offsets->safe_push (ITSELF);
  if (!DECL_P (operand) && !REFERENCE_CLASS_P (operand))
    return;
  struct holder start = word_at (self->table, operand);
  HOST_WIDE_INT size = size_of_type (TREE_TYPE (operand));
  FOR_EACH_HOLDER (bits, words_within (self->table, state, start, size))
    {
      HOST_WIDE_INT offset
          = first_holder (self->table, bits).offset - start.offset;
      if (offset >= 0 && offset + WORD_BYTES <= size)
        offsets->safe_push (is_aggregate (operand) ? offset : ITSELF);
    }
}

/* The bit for the part at OFFSET of LHS, which may be null.  */

static holder_set
part_bit (struct flow *self, tree lhs, HOST_WIDE_INT offset)
{
  if (!lhs)
    return 0;
  if (TREE_CODE (lhs) == SSA_NAME)
    return offset == ITSELF && POINTER_TYPE_P (TREE_TYPE (lhs))
               ? holder_bit (self->table, { lhs, ITSELF })
               : 0;
  struct holder start = word_at (self->table, lhs);
  return holder_bit (self->table,
                     { start.base, start.offset + MAX (offset, 0) });
}

/* The holders of STATE that an assignment to LHS, which may be null, leaves.
 */

static holder_set
not_overwritten (struct flow *self, holder_set state, tree lhs)
{
  if (!lhs || TREE_CODE (lhs) == SSA_NAME)
    return is_holder (self, state, lhs) ? state & ~part_bit (self, lhs, ITSELF)
                                        : state;
  struct holder start = word_at (self->table, lhs);
  return state
         & ~(start.base ? words_within (self->table, state, start,
                                        size_of_type (TREE_TYPE (lhs)))
                        : words_within (self->table, state,
                                        { get_base_address (lhs), 0 }, -1));
}

static holder_set
after_assignment (struct flow *self, holder_set state,
                  const gassign *assignment)
{
  auto_vec<HOST_WIDE_INT, 4> offsets;
  enum tree_code code = gimple_assign_rhs_code (assignment);
  if (gimple_assign_single_p (assignment) || code == POINTER_PLUS_EXPR
      || CONVERT_EXPR_CODE_P (code))
    find_held_parts (self, state, gimple_assign_rhs1 (assignment), &offsets);
  state = not_overwritten (self, state, gimple_assign_lhs (assignment));
  for (HOST_WIDE_INT offset : offsets)
    state |= part_bit (self, gimple_assign_lhs (assignment), offset);
  return state;
}

/* Calls.  */

static void follow (struct doubt_search *search, struct visit *visit);

/* Whether no argument of CALL but the one at INDEX points into BASE.  */

static bool
is_only_argument (struct flow *self, const gcall *call, unsigned index,
                  tree base)
{
  for (unsigned i = 0; i < gimple_call_num_args (call); i++)
    if (i != index
        && word_behind (self->table, gimple_call_arg (call, i)).base == base)
      return false;
  return true;
}

/* Describe to VISIT the argument at INDEX of CALL.  Return the holders of
   STATE that the callee can change through it.  */

static holder_set
pass_argument (struct flow *self, holder_set state, const gcall *call,
               unsigned index, struct visit *visit)
{
  tree argument = gimple_call_arg (call, index);
  auto_vec<HOST_WIDE_INT, 4> offsets;
  find_held_parts (self, state, argument, &offsets);
  for (HOST_WIDE_INT offset : offsets)
    visit->given.safe_push ({ (int)index, false, offset });
  struct holder target = word_behind (self->table, argument);
  holder_set reached = words_within (self->table, state, target, -1);
  if (!target.base || index >= MAX_PARAMETERS
      || !is_only_argument (self, call, index, target.base))
    return reached;
  visit->private_parameters |= 1U << index;
  FOR_EACH_HOLDER (bits, reached)
    if (first_holder (self->table, bits).offset >= target.offset)
      visit->given.safe_push (
          { (int)index, true,
            first_holder (self->table, bits).offset - target.offset });
  return reached;
}

static bool
is_among (struct passed_holder holder, const vec<struct passed_holder> &list)
{
  for (struct passed_holder other : list)
    if (other.index == holder.index && other.is_behind == holder.is_behind
        && other.offset == holder.offset)
      return true;
  return false;
}

static bool
is_same_visit (const struct visit *a, const struct visit *b)
{
  bool is_same = a->symbol == b->symbol && a->nodes == b->nodes
                 && a->private_parameters == b->private_parameters
                 && a->is_made == b->is_made
                 && a->given.length () == b->given.length ();
  for (struct passed_holder given : a->given)
    is_same = is_same && is_among (given, b->given);
  return is_same;
}

/* Return the outcome of the visit WANTED, or null if it cannot be made.  While
   it is being made, that is the worst.  */

static const struct visit *
outcome_of (struct doubt_search *search, const struct visit *wanted)
{
  for (const struct visit *known : search->visits)
    if (is_same_visit (known, wanted))
      return known;
  if (!wanted->symbol || search->depth == MAX_DEPTH
      || search->points_followed > MAX_POINTS_FOLLOWED)
    return NULL;
  struct visit *visit = *search->visits.safe_push (new struct visit ());
  visit->symbol = wanted->symbol;
  visit->nodes = wanted->nodes;
  visit->private_parameters = wanted->private_parameters;
  visit->is_made = wanted->is_made;
  visit->given.safe_splice (wanted->given);
  visit->makes = wanted->nodes;
  visit->in_doubt = ALLOCATES_MANY;
  search->depth++;
  push_cfun (DECL_STRUCT_FUNCTION (visit->symbol->node->decl));
  follow (search, visit);
  pop_cfun ();
  search->depth--;
  return visit;
}

/* STATE, with the holders that the callee of CALL has left, by VISIT.  */

static holder_set
with_holders_left (struct flow *self, holder_set state, const gcall *call,
                   const struct visit *visit)
{
  for (struct passed_holder left : visit->left)
    if (left.is_behind)
      {
        struct holder target
            = word_behind (self->table, gimple_call_arg (call, left.index));
        state |= holder_bit (self->table,
                             { target.base, target.offset + left.offset });
      }
  state = not_overwritten (self, state, gimple_call_lhs (call));
  for (struct passed_holder left : visit->left)
    if (!left.is_behind)
      state |= part_bit (self, gimple_call_lhs (call), left.offset);
  return state;
}

static enum allocating
allocation_here (const struct flow *self, const gimple *statement)
{
  return self->gone && bitmap_bit_p (self->gone, gimple_uid (statement))
             ? ALLOCATES_NOTHING
             : allocation_at (statement);
}

/* CALL is of an allocator.  Nothing is known to hold an array that grows, or
   each row of a matrix.  */

static struct step
step_over_site (struct flow *self, holder_set state, gcall *call)
{
  struct request request;
  describe_request (call, &request);
  struct step step = { 0, state == UNMADE ? UNMADE : 0, true,
                       state == UNMADE ? ALLOCATES_NOTHING : ALLOCATES_FEW };
  enum result_form result = request.model->allocator.result;
  if (state == UNMADE && request.model->allocator.kind == ALLOCATOR_NEW
      && request.has_rows == request.has_plain_rows)
    step.after = part_bit (self, gimple_call_lhs (call),
                           result == RESULT_POINTER ? ITSELF
                           : result == RESULT_SLICE ? WORD_BYTES
                                                    : 0);
  return step;
}

static struct step
step_over_call (struct flow *self, holder_set state, gcall *call,
                node_set nodes)
{
  struct visit wanted = {};
  wanted.symbol = analyzed_callee (self->search->program, call);
  wanted.nodes = nodes;
  wanted.is_made = state != UNMADE;
  holder_set holders = wanted.is_made ? state : 0, reached = 0;
  for (unsigned i = 0; i < gimple_call_num_args (call); i++)
    reached |= pass_argument (self, holders, call, i, &wanted);
  holder_set untouched
      = not_overwritten (self, holders & ~reached, gimple_call_lhs (call));
  bool is_held = is_any_live (self->table, untouched, gimple_uid (call) + 1);
  enum allocating amount = allocation_here (self, call);
  bool matters = nodes || reached || (!is_held && !wanted.given.is_empty ());
  const struct visit *visit
      = matters ? outcome_of (self->search, &wanted) : NULL;

  struct step step = {};
  step.makes = visit ? visit->makes : nodes;
  step.on_throw = step.makes ? 0 : wanted.is_made ? untouched : UNMADE;
  step.after = visit && step.on_throw != UNMADE
                   ? with_holders_left (self, step.on_throw, call, visit)
                   : step.on_throw;
  if (step.makes || (wanted.is_made && !is_held))
    step.in_doubt = visit ? MIN (visit->in_doubt, amount) : amount;
  return step;
}

/* The flow.  */

static struct step
step_over (struct flow *self, holder_set state, int point)
{
  gimple *statement = self->points->statements[point];
  for (struct birth birth : self->births)
    if (birth.point == point)
      return birth.nodes
                 ? step_over_call (self, state, as_a<gcall *> (statement),
                                   birth.nodes)
                 : step_over_site (self, state, as_a<gcall *> (statement));
  if (state == UNMADE || !statement)
    return { state, state, false, ALLOCATES_NOTHING };
  if (gcall *call = dyn_cast<gcall *> (statement))
    return step_over_call (self, state, call, 0);
  holder_set after = state;
  if (const gassign *assignment = dyn_cast<gassign *> (statement))
    after = after_assignment (self, state, assignment);
  else if (const gasm *assembly = dyn_cast<gasm *> (statement))
    for (unsigned i = 0; i < gimple_asm_noutputs (assembly); i++)
      after = not_overwritten (
          self, after, TREE_VALUE (gimple_asm_output_op (assembly, i)));
  enum allocating amount = allocation_at (statement);
  return { after, state, false,
           amount && is_any_live (self->table, after, point + 1)
               ? ALLOCATES_NOTHING
               : amount };
}

static holder_set
state_at (const struct flow *self, holder_set state, int point)
{
  return !self->stay || bitmap_bit_p (self->stay, point) ? state : UNMADE;
}

/* The state at the far end of OUT, given LAST, the last step before it.  */

static holder_set
state_across (struct flow *self, struct step last, edge out)
{
  holder_set state = out->flags & EDGE_COMPLEX ? last.on_throw : last.after;
  const gimple *test = gsi_stmt (gsi_last_nondebug_bb (out->src));
  if (state == UNMADE
      || (test && is_null_test (test)
          && is_holder (self, state, gimple_cond_lhs (test))
          && (gimple_cond_code (test) == EQ_EXPR)
                 == ((out->flags & EDGE_TRUE_VALUE) != 0)))
    return UNMADE;
  holder_set across = state;
  for (gphi_iterator i = gsi_start_nonvirtual_phis (out->dest); !gsi_end_p (i);
       gsi_next_nonvirtual_phi (&i))
    {
      tree result = gimple_phi_result (i.phi ());
      across = not_overwritten (self, across, result);
      if (is_holder (self, state, PHI_ARG_DEF_FROM_EDGE (i.phi (), out)))
        across |= part_bit (self, result, ITSELF);
    }
  return across;
}

static void
dump_doubt (const struct flow *self, int point)
{
  if (!dump_file)
    return;
  fprintf (dump_file, "  %*s%s may allocate much in ", self->search->depth * 2,
           "", linker_name (self->symbol->decl));
  print_gimple_stmt (dump_file, self->points->statements[point], 0, TDF_SLIM);
}

/* Go through BLOCK, and return the last step, which makes a block if any does.
   Add what is allocated in doubt to COUNT, for the blocks WITHIN, unless COUNT
   is null.  */

static struct step
run_through (struct flow *self, basic_block block,
             struct allocation_count *count, const_bitmap within)
{
  struct step step
      = { self->states[block->index], 0, false, ALLOCATES_NOTHING };
  int end = self->points->ends[block->index];
  for (int point = self->points->starts[block->index]; point < end; point++)
    {
      bool makes = step.makes;
      step = step_over (self, state_at (self, step.after, point), point);
      step.makes |= makes;
      if (!count || count->amount == ALLOCATES_MANY)
        continue;
      count_allocation (count, step.in_doubt, self->points->statements[point],
                        within);
      if (count->amount == ALLOCATES_MANY)
        dump_doubt (self, point);
    }
  step.after = state_at (self, step.after, end);
  return step;
}

/* A state only loses holders, so this ends.  */

static void
solve (struct flow *self, holder_set on_entry)
{
  self->states.safe_grow (last_basic_block_for_fn (cfun));
  for (holder_set &state : self->states)
    state = UNMADE;
  basic_block first = single_succ (ENTRY_BLOCK_PTR_FOR_FN (cfun));
  auto_bitmap work, seen;
  self->states[first->index] = on_entry;
  for (bitmap_set_bit (work, first->index); !bitmap_empty_p (work);)
    {
      basic_block block
          = BASIC_BLOCK_FOR_FN (cfun, bitmap_first_set_bit (work));
      bitmap_clear_bit (work, block->index);
      struct step last = run_through (self, block, NULL, NULL);
      for (edge out : block->succs)
        {
          int next = out->dest->index;
          holder_set before = self->states[next];
          if (next == EXIT_BLOCK)
            continue;
          self->states[next] &= state_across (self, last, out);
          if (bitmap_set_bit (seen, next) || self->states[next] != before)
            bitmap_set_bit (work, next);
        }
    }
}

/* Return what is allocated in doubt, once the flow is solved.  Set *MAKES if a
   block may be made.  */

static enum allocating
sum_up (struct flow *self, bool *makes)
{
  auto_bitmap within;
  basic_block block;
  FOR_EACH_BB_FN (block, cfun)
    if (state_at (self, self->states[block->index],
                  self->points->starts[block->index])
        != UNMADE)
      bitmap_set_bit (within, block->index);
  struct allocation_count count = {};
  *makes = false;
  FOR_EACH_BB_FN (block, cfun)
    *makes |= run_through (self, block, &count, within).makes;
  return count.amount;
}

/* Note the call that makes the object at INDEX of the function's outline.  */

static void
add_birth (struct flow *self, int index)
{
  const struct outlined_object *object
      = &self->symbol->outline->objects.at[index];
  if (object->call == NO_INDEX)
    {
      for (struct block_use site : self->symbol->translation->sites)
        if (site.value != VALUE_UNKNOWN
            && object_made_as (self->symbol, site.value) == index)
          self->births.safe_push ({ site.point, 0 });
      return;
    }
  int point = self->search->program->statements[object->statement].point;
  node_set node = (node_set)1 << object->callee_node;
  for (struct birth &birth : self->births)
    if (birth.point == point)
      birth.nodes |= node;
  self->births.safe_push ({ point, node });
}

/* Callees.  */

/* The parameter at INDEX of the current function: its SSA name, or else its
   declaration.  Null if there is no such parameter, or it is not used.  */

static tree
parameter_at (int index)
{
  tree parameter = DECL_ARGUMENTS (current_function_decl);
  for (; parameter && index; index--)
    parameter = DECL_CHAIN (parameter);
  return parameter && is_gimple_reg (parameter)
             ? ssa_default_def (cfun, parameter)
             : parameter;
}

static holder_set
state_on_entry (struct flow *self, const struct visit *visit)
{
  holder_set state = visit->is_made ? 0 : UNMADE;
  for (struct passed_holder given : visit->given)
    if (tree parameter = parameter_at (given.index))
      state |= given.is_behind ? holder_bit (
                   self->table,
                   { word_behind (self->table, parameter).base, given.offset })
                               : part_bit (self, parameter, given.offset);
  return state;
}

/* Add to LEFT those holders of STATE that a caller has after RETURN.  */

static void
find_holders_left (struct flow *self, holder_set state, const greturn *exit,
                   vec<struct passed_holder> *left)
{
  auto_vec<HOST_WIDE_INT, 4> offsets;
  if (gimple_return_retval (exit)
      && !DECL_BY_REFERENCE (DECL_RESULT (current_function_decl)))
    find_held_parts (self, state, gimple_return_retval (exit), &offsets);
  for (HOST_WIDE_INT offset : offsets)
    left->safe_push ({ THE_RESULT, false, offset });
  for (int index = 0; index < MAX_PARAMETERS; index++)
    if (tree parameter = parameter_at (index))
      FOR_EACH_HOLDER (
          bits, DECL_P (parameter)
                    ? 0
                    : words_within (self->table, state, { parameter, 0 }, -1))
        left->safe_push (
            { index, true, first_holder (self->table, bits).offset });
}

/* Set the holders of VISIT that all its returns with a block leave.  */

static void
meet_returns (struct flow *self, struct visit *visit)
{
  bool is_first = true;
  for (edge in : EXIT_BLOCK_PTR_FOR_FN (cfun)->preds)
    {
      holder_set state = run_through (self, in->src, NULL, NULL).after;
      if (state == UNMADE)
        continue;
      auto_vec<struct passed_holder, 4> left;
      if (const greturn *exit = safe_dyn_cast<greturn *> (
              gsi_stmt (gsi_last_nondebug_bb (in->src))))
        find_holders_left (self, state, exit, &left);
      if (is_first)
        visit->left.safe_splice (left);
      is_first = false;
      for (unsigned i = visit->left.length (); i--;)
        if (!is_among (visit->left[i], left))
          visit->left.ordered_remove (i);
    }
}

static void
follow (struct doubt_search *search, struct visit *visit)
{
  struct points *points = points_new ();
  struct flow self = {};
  self.search = search;
  self.symbol = visit->symbol;
  self.points = points;
  self.table = holder_table_new (visit->symbol, search->program, points,
                                 visit->private_parameters);
  search->points_followed += points->count;
  const struct outline *outline = visit->symbol->outline;
  for (int i = 0; i < outline->objects.count; i++)
    if (outline->objects.at[i].is_fresh
        && outline->objects.at[i].node != NO_INDEX
        && (visit->nodes >> outline->objects.at[i].node & 1)
        && !(outline->objects.at[i].marks & MARK_FIXED))
      add_birth (&self, i);
  solve (&self, state_on_entry (&self, visit));
  bool makes;
  enum allocating in_doubt = sum_up (&self, &makes);
  struct visit exits = {};
  meet_returns (&self, &exits);
  visit->makes = makes;
  visit->in_doubt = in_doubt;
  visit->left.safe_splice (exits.left);
  holder_table_free (self.table);
  points_free (points);
}

bool
allocates_while_in_doubt (const struct program *program,
                          const struct symbol *symbol,
                          const struct points *points, int object,
                          const_sbitmap stay, const_bitmap gone)
{
  struct doubt_search search = {};
  search.program = program;
  struct flow self = {};
  self.search = &search;
  self.symbol = symbol;
  self.points = points;
  self.stay = stay;
  self.gone = gone;
  self.table = holder_table_new (symbol, program, points, 0);
  add_birth (&self, object);
  solve (&self, UNMADE);
  bool makes;
  enum allocating in_doubt = sum_up (&self, &makes);
  holder_table_free (self.table);
  if (dump_file && in_doubt == ALLOCATES_MANY)
    fprintf (dump_file, ";; while #%d of %s may be dead\n", object,
             linker_name (symbol->decl));
  return in_doubt == ALLOCATES_MANY;
}
