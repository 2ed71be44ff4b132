/* Cold escapes.

       p = GC_malloc (16);        p = home = &slot;
       p->a = 1;                  home->a = 1;
       if (rare)                  if (rare) {
                             =>     if (home == &slot)
                                      home = memcpy (GC_malloc (16), home, 16);
         keep (p);                  keep (home);
                                  }
       return p->a;               return home->a;

   The *aliases* of the block are the SSA names that surely point into its
   latest instance.  They go on pointing into the slot, and each use adds their
   offset to wherever the block is now.  That is all the pointers to it that
   there are, because any use that could make another, or reveal the address,
   counts as an escape and comes after the move.  The block moves at most once,
   so there are never more allocations than before.

   The allocator is called later than it was, though as soon as the escape is
   certain.  So the code in between must be blind to that (order.c), the
   program must not test for the call's failure, and no handler or cleanup of
   the function may wait for what it throws.  */

#include "heap/plan/partial-escape.h"

#include "heap/plan/aliases.h"
#include "heap/rewrite/construct.h"
#include "heap/plan/order.h"
#include "runtime/environment.h"
#include "ir/uses.h"

/* The block must be expected to escape in no more than this many of a hundred
   executions.  */
#define MAX_ESCAPE_PERCENT 70

/* Deciding.  */

static basic_block
block_of (struct alias_use use)
{
  return use.on_edge ? use.on_edge->src : gimple_bb (use.statement);
}

/* Whether USE is on one of several ways out of its block.  */

static bool
is_on_a_branch (struct alias_use use)
{
  return use.on_edge && !single_succ_p (use.on_edge->src);
}

/* Whether control cannot come to USE without passing another escape.  */

static bool
follows_an_escape (const struct aliases *self, const struct alias_use *use)
{
  for (const struct alias_use &other : self->uses)
    if (other.escapes && !other.on_edge && &other != use
        && (block_of (other) == block_of (*use)
                ? use->on_edge
                      || gimple_uid (other.statement)
                             < gimple_uid (use->statement)
                : dominated_by_p (CDI_DOMINATORS, block_of (*use),
                                  block_of (other))))
      return true;
  return false;
}

static bool
is_first_escape (const struct aliases *self, const struct alias_use *use)
{
  return use->escapes && !follows_an_escape (self, use);
}

static bool
usually_stays (const struct aliases *self, const gcall *call)
{
  sreal escapes = 0;
  for (const struct alias_use &use : self->uses)
    if (is_first_escape (self, &use))
      escapes += (use.on_edge ? use.on_edge->count () : block_of (use)->count)
                     .to_sreal_scale (gimple_bb (call)->count);
  return escapes * 100 <= MAX_ESCAPE_PERCENT;
}

/* Add to STARTS the earliest blocks, after that of CALL, from which an escape
   is certain.  One that is only certain on an edge has none.  */

static void
find_cold_paths (const struct aliases *self, const gcall *call,
                 vec<basic_block> *starts)
{
  calculate_dominance_info (CDI_DOMINATORS);
  calculate_dominance_info (CDI_POST_DOMINATORS);
  for (const struct alias_use &use : self->uses)
    {
      if (!is_first_escape (self, &use) || is_on_a_branch (use))
        continue;
      basic_block start = NULL;
      for (basic_block block = block_of (use);
           block != gimple_bb (call)
           && dominated_by_p (CDI_POST_DOMINATORS, block, block_of (use));
           block = get_immediate_dominator (CDI_DOMINATORS, block))
        start = block;
      if (start && !starts->contains (start))
        starts->safe_push (start);
    }
  free_dominance_info (CDI_POST_DOMINATORS);
}

static bool
is_below_one_of (basic_block block, const vec<basic_block> &starts)
{
  for (basic_block start : starts)
    if (dominated_by_p (CDI_DOMINATORS, block, start))
      return true;
  return false;
}

/* Return the points that the call of the allocator, CALL, is moved across.  */

static sbitmap
points_crossed (const struct points *points, const struct aliases *self,
                const gcall *call)
{
  auto_vec<basic_block> starts;
  auto_vec<int> moves, made;
  find_cold_paths (self, call, &starts);
  for (basic_block start : starts)
    moves.safe_push (points->starts[start->index]);
  for (const struct alias_use &use : self->uses)
    {
      int last = use.on_edge ? points->ends[use.on_edge->src->index]
                             : gimple_uid (use.statement) - 1;
      if (is_first_escape (self, &use)
          && !is_below_one_of (block_of (use), starts)
          && points->statements[last] != call)
        moves.safe_push (last);
    }
  made.safe_push (gimple_uid (call));
  sbitmap crossed = point_set_new (points);
  add_points_before (points, moves, made, crossed);
  return crossed;
}

static bool
is_alias (tree pointer, const void *aliases)
{
  return ((const struct aliases *)aliases)->names.contains (pointer);
}

/* Whether REQUEST, whose block has ALIASES, can be put off.  */

static bool
can_be_put_off (const struct points *points, const struct aliases *aliases,
                const struct request *request)
{
  if (stmt_can_throw_internal (cfun, request->call)
      || (aliases->null_tested && !request_has (request, ALLOCATOR_THROWS)))
    return false;
  sbitmap crossed = points_crossed (points, aliases, request->call);
  bool can = is_blind_to_allocators (points, crossed, is_alias, aliases);
  sbitmap_free (crossed);
  return can;
}

static HOST_WIDE_INT
widest_view (const struct aliases *self, const gimple *statement)
{
  HOST_WIDE_INT widest = 0;
  for (unsigned i = 0; i < gimple_num_ops (statement); i++)
    for (tree alias : self->names)
      if (gimple_op (statement, i)
          && is_through (gimple_op (statement, i), alias))
        widest = MAX (widest,
                      view_size (get_base_address (gimple_op (statement, i))));
  return widest;
}

bool
escapes_coldly (const struct planner *planner, const struct request *request,
                vec<int> *uses)
{
  tree block = gimple_call_lhs (request->call);
  struct aliases aliases;
  aliases.program = planner->program;
  aliases.symbol = planner->symbol;
  if (!may_call_library () || program_has (TRAIT_CONTINUATIONS))
    return false;
  if (!block || TREE_CODE (block) != SSA_NAME || constant_size (request) <= 0
      || request->model->allocator.kind != ALLOCATOR_NEW
      || request->model->effects.count || !find_aliases (&aliases, block))
    return false;
  for (struct alias_use use : aliases.uses)
    if (!use.on_edge
        && (planner->required_tail_calls.contains (gimple_uid (use.statement))
            || (planner->price_of_tail_call
                && planner->optional_tail_calls.contains (
                    gimple_uid (use.statement)))
            || widest_view (&aliases, use.statement)
                   > ROUND_UP (constant_size (request), BLOCK_ALIGN)))
      return false;
  calculate_dominance_info (CDI_DOMINATORS);
  if (!usually_stays (&aliases, request->call)
      || !can_be_put_off (planner->points, &aliases, request))
    return false;
  for (struct alias_use use : aliases.uses)
    uses->safe_push (gimple_uid (use.statement));
  return true;
}

/* Rewriting.  */

struct mover
{
  const struct request *request;
  tree slot, home;
};

static void
emit_move (struct emitter *code, const struct mover *mover)
{
  tree slot = build_fold_addr_expr (mover->slot);
  struct emitter move = emit_if (code, EQ_EXPR, emit_read (code, mover->home),
                                 slot, profile_probability::very_likely ());
  gcall *call = as_a<gcall *> (gimple_copy (mover->request->call));
  tree block = make_ssa_name (TREE_TYPE (gimple_call_lhs (call)));
  gimple_call_set_lhs (call, block);
  gimple_call_set_ctrl_altering (call, false);
  gimple_set_vdef (call, NULL_TREE);
  gimple_set_vuse (call, NULL_TREE);
  gimple_set_uid (call, 0);
  /* A throw from the original may have had to end the program.  */
  if (int region = lookup_stmt_eh_lp (mover->request->call))
    add_stmt_to_eh_lp (call, region);
  emit (&move, call);
  struct emitter copy = emit_if (&move, NE_EXPR, block, null_pointer_node,
                                 profile_probability::very_likely ());
  emit_memmove (&copy, block, slot, size_int (constant_size (mover->request)));
  emit_assign (&move, mover->home, block);
  if (overwrites_dead_objects ())
    emit_overwrite (&move, mover->slot, size_zero_node,
                    DECL_SIZE_UNIT (mover->slot));
}

/* Move the block before anything else on the path that begins with START, such
   as taking a lock.  */

static void
move_at_start (const struct mover *mover, basic_block start)
{
  gimple *anchor = gimple_build_nop ();
  gimple_set_location (anchor, gimple_location (mover->request->call));
  gimple_stmt_iterator first = gsi_after_labels (start);
  gsi_insert_before (&first, anchor, GSI_NEW_STMT);
  struct emitter code = emitter_before (anchor);
  emit_move (&code, mover);
  remove_statement (anchor);
}

static void
relocate (struct emitter *code, const struct mover *mover, use_operand_p use)
{
  tree alias = USE_FROM_PTR (use);
  tree offset = make_ssa_name (ssizetype);
  emit (code, gimple_build_assign (offset, POINTER_DIFF_EXPR, alias,
                                   build_fold_addr_expr (mover->slot)));
  tree address = emit_offset (code, emit_read (code, mover->home), offset);
  SET_USE (use, emit_convert (code, TREE_TYPE (alias), address));
}

/* Give the PHI of USE a copy of its argument, made on the edge, and return the
   use by that copy.  */

static struct alias_use
copy_on_edge (struct alias_use use)
{
  use_operand_p argument
      = PHI_ARG_DEF_PTR_FROM_EDGE (use.statement, use.on_edge);
  tree alias = USE_FROM_PTR (argument);
  gimple *copy
      = gimple_build_assign (make_ssa_name (TREE_TYPE (alias)), alias);
  SET_USE (argument, gimple_assign_lhs (copy));
  gsi_insert_on_edge (use.on_edge, copy);
  return { copy, NULL, true };
}

static void
rewrite_use (const struct aliases *aliases, const struct mover *mover,
             struct alias_use use)
{
  if (gimple_clobber_p (use.statement))
    {
      remove_statement (use.statement);
      return;
    }
  struct emitter code = emitter_before (use.statement);
  if (use.escapes)
    emit_move (&code, mover);
  use_operand_p operand;
  ssa_op_iter operands;
  FOR_EACH_SSA_USE_OPERAND (operand, use.statement, operands, SSA_OP_USE)
    if (aliases->names.contains (USE_FROM_PTR (operand)))
      relocate (&code, mover, operand);
  update_stmt (use.statement);
}

void
promote_until_escape (const struct program *program,
                      const struct symbol *symbol,
                      const struct request *request, tree slot)
{
  struct aliases aliases;
  aliases.program = program;
  aliases.symbol = symbol;
  tree block = gimple_call_lhs (request->call);
  if (!block || !find_aliases (&aliases, block))
    return;
  struct mover mover = { request, slot, new_register (ptr_type_node, "home") };
  /* An earlier site's call is unreachable by now, and has no dominator.  */
  delete_unreachable_blocks ();
  auto_vec<basic_block> starts;
  find_cold_paths (&aliases, request->call, &starts);
  for (struct alias_use &use : aliases.uses)
    if (use.on_edge)
      use = copy_on_edge (use);
  gsi_commit_edge_inserts ();
  for (struct alias_use use : aliases.uses)
    rewrite_use (&aliases, &mover, use);
  for (basic_block start : starts)
    move_at_start (&mover, start);
  struct emitter start = emitter_before (request->call);
  emit_assign (&start, mover.home, build_fold_addr_expr (slot));
  construct_in_slot (request, slot);
}
