/* Ending the life of a local at its last use.

       char input[4096], output[4096];
       long first = work (input);
                                        <=    input = {CLOBBER};
       return work (output) + first;

   GCC gives locals one stack slot if they are never alive together, and makes
   a call a tail call if no local is alive.  But to GCC a life runs from the
   first statement that names the variable to the end of its scope.

   A local is dead where it holds nothing that may be read and no live pointer
   leads to it.  It can then only come back to life by being named, which is
   just where GCC takes a life to start.  That is why this runs so late: an
   earlier pass might hoist the address above the marker (PR90348).

   GCC's own markers may have suffered that already.  Such a local is safe from
   another only while their lives seem to overlap somewhere.  So in a function
   that has one, a local is only marked dead where no path leads to another use
   of it.  */

#include "locals/locals.h"

/* Each costs a few walks over the function.  */
#define MAX_LOCALS 64

/* A smaller local is not worth an analysis for the sake of its slot.  */
#define MIN_SHARED_BYTES 32

/* How many blocks an exception is followed through.  */
#define MAX_CLEANUPS 32

struct shrinker
{
  const struct frame *frame;
  auto_vec<int> variables;
  auto_vec<int> tail_calls;
  sbitmap starts; /* The points that name any of VARIABLES.  */
  bool has_hoisted_address;
};

static tree
decl_of (const struct frame *frame, int variable)
{
  return frame->symbol.translation->variables[variable].decl;
}

static bool
may_reuse_slot (tree decl)
{
  return flag_stack_reuse == SR_ALL
         || (flag_stack_reuse == SR_NAMED_VARS && !DECL_ARTIFICIAL (decl));
}

static const struct local *
local_at (const struct frame *frame, int variable)
{
  return mentions_of (frame->liveness, decl_of (frame, variable));
}

/* The name that the statement of USE computes without reading memory.  */

static tree
computed_name (struct name_use use, const void * = NULL)
{
  tree name = gimple_get_lhs (use.statement);
  return name && TREE_CODE (name) == SSA_NAME && !gimple_vuse (use.statement)
             ? name
             : NULL_TREE;
}

/* Add to LIVE the points at which a name that is computed from the address of
   VARIABLE is live.  Unlike the analysis, this sees those that escape.  */

static void
add_derived_names (const struct frame *frame, int variable, sbitmap live)
{
  auto_vec<tree> names;
  use_list uses;
  for (gimple *statement : local_at (frame, variable)->statements)
    if (tree name = computed_name ({ statement, NULL_TREE, NULL, NULL_TREE }))
      names.safe_push (name);
  follow_uses (&names, computed_name, NULL, UINT_MAX, &uses);
  for (tree name : names)
    add_name (frame->points, name, live);
}

/* Whether the address of VARIABLE may be in use across one of its clobbers. */

static bool
is_hoisted (const struct frame *frame, int variable)
{
  auto_vec<int> mentions, clobbers;
  find_mentions (frame->points, local_at (frame, variable), &mentions);
  find_clobbers (local_at (frame, variable), &clobbers);
  if (clobbers.is_empty () || !TREE_ADDRESSABLE (decl_of (frame, variable)))
    return false;
  sbitmap live = !allows (can_follow (frame, variable))
                     ? point_set_new (frame->points)
                     : points_in_use (frame->liveness, variable);
  for (int point : mentions)
    bitmap_clear_bit (live, point);
  add_derived_names (frame, variable, live);
  bool hoisted = false;
  for (int point : clobbers)
    hoisted |= bitmap_bit_p (live, point);
  sbitmap_free (live);
  return hoisted;
}

/* Return the points at which VARIABLE must keep its slot.  */

static sbitmap
needed_life (const struct shrinker *self, int variable)
{
  const struct points *points = self->frame->points;
  sbitmap used = points_in_use (self->frame->liveness, variable);
  auto_vec<int> uses;
  for (int point = 1; self->has_hoisted_address && point < points->count;
       point++)
    if (bitmap_bit_p (used, point))
      uses.safe_push (point);
  add_points_before (points, uses, vNULL, used);
  return used;
}

/* What is gained if a variable is dead at the points FREED, or null if nothing
   is.  */

static const char *
gain_from (const struct shrinker *self, const_sbitmap freed)
{
  for (int point : self->tail_calls)
    if (bitmap_bit_p (freed, point))
      return "dies at its last use, before a tail call";
  return bitmap_intersect_p (freed, self->starts)
             ? "dies at its last use, and can share its slot"
             : NULL;
}

/* Whether all that follows the start of BLOCK is the end of lives, and an
   exception's leaving the function.  GCC removes such code as it stands.  With
   more markers it may keep it, and then see the other locals meet there.  */

static bool
only_unwinds (basic_block block)
{
  for (int fuel = MAX_CLEANUPS; fuel > 0; fuel--, block = single_succ (block))
    {
      gimple_stmt_iterator i = gsi_start_nondebug_after_labels_bb (block);
      while (!gsi_end_p (i) && gimple_clobber_p (gsi_stmt (i)))
        gsi_next_nondebug (&i);
      if (!gsi_end_p (i) && gimple_code (gsi_stmt (i)) != GIMPLE_RESX)
        return false;
      if (!single_succ_p (block))
        return !gsi_end_p (i);
    }
  return false;
}

/* Add to ENDS the points where control has just left NEEDED, after MENTIONS.
   The start of a block takes the place of an edge, which may be a throw.  */

static void
find_ends (const struct points *points, const vec<int> &mentions,
           const_sbitmap needed, bitmap ends)
{
  sbitmap life = points_after (points, mentions, needed);
  for (int point : mentions)
    bitmap_set_bit (life, point);
  FOR_EACH_POINT (point, life)
    {
      gimple *statement = points->statements[point];
      if (!is_block_end (points, point)
          && !(statement && stmt_ends_bb_p (statement)))
        {
          if (!bitmap_bit_p (needed, point + 1))
            bitmap_set_bit (ends, point + 1);
          continue;
        }
      for (edge out : points->blocks[point]->succs)
        if (out->dest != EXIT_BLOCK_PTR_FOR_FN (cfun)
            && !bitmap_bit_p (needed, points->starts[out->dest->index])
            && !only_unwinds (out->dest))
          bitmap_set_bit (ends, points->starts[out->dest->index] + 1);
    }
  sbitmap_free (life);
}

static void
insert_ends (const struct points *points, tree decl, const_bitmap ends)
{
  unsigned point;
  bitmap_iterator i;
  EXECUTE_IF_SET_IN_BITMAP (ends, 0, point, i)
    {
      if (settings.poison && TREE_ADDRESSABLE (decl))
        insert_at_crossing (
            points, { (int)point, NULL },
            gimple_build_call (
                builtin_decl_explicit (BUILT_IN_MEMSET), 3,
                build_fold_addr_expr (decl),
                build_int_cst (integer_type_node, POISON),
                fold_convert (size_type_node, DECL_SIZE_UNIT (decl))));
      insert_at_crossing (points, { (int)point, NULL },
                          build_end_of_life (decl));
    }
}

/* Whether VARIABLE may be dead outside the points NEEDED.  If not, say why. */

static bool
can_end_life (const struct frame *frame, int variable,
              const struct subject *subject, const_sbitmap needed)
{
  struct verdict verdict = can_follow (frame, variable);
  if (allows (verdict))
    verdict = ask_collector (decl_of (frame, variable), needed);
  if (!allows (verdict) && !is_added_storage (decl_of (frame, variable)))
    remark_missed (subject, "lives to the end of its scope", verdict);
  return allows (verdict) && passes_gate (subject, TRANSFORM_LIFETIME);
}

static bool
end_life (const struct shrinker *self, int variable)
{
  const struct frame *frame = self->frame;
  auto_vec<int> mentions;
  find_mentions (frame->points, local_at (frame, variable), &mentions);
  if (mentions.is_empty ())
    return false;
  struct subject subject = local_subject (
      decl_of (frame, variable), frame->points->statements[mentions[0]]);
  tree decl = decl_of (frame, variable);
  sbitmap freed = points_in_slot (frame->points, local_at (frame, variable)),
          needed = needed_life (self, variable);
  bitmap_and_compl (freed, freed, needed);
  const char *gain = gain_from (self, freed);
  auto_bitmap ends;
  if (gain && can_end_life (frame, variable, &subject, needed))
    find_ends (frame->points, mentions, needed, ends);
  insert_ends (frame->points, decl, ends);
  if (!bitmap_empty_p (ends))
    remark_done (&subject, TRANSFORM_LIFETIME, gain);
  sbitmap_free (freed);
  sbitmap_free (needed);
  return !bitmap_empty_p (ends);
}

static void
find_tail_calls (vec<int> *tail_calls)
{
  FOR_EACH_CALL (call, cfun)
    if (looks_like_tail_call (call))
      tail_calls->safe_push (gimple_uid (call));
}

static bool
end_lives (const struct frame *frame)
{
  struct shrinker self = {};
  self.frame = frame;
  self.starts = point_set_new (frame->points);
  find_tail_calls (&self.tail_calls);
  unsigned count = frame->symbol.translation->variables.length ();
  self.has_hoisted_address = count > MAX_LOCALS;
  for (unsigned variable = 0; variable < count; variable++)
    {
      auto_vec<int> mentions;
      tree decl = decl_of (frame, variable);
      self.has_hoisted_address
          = self.has_hoisted_address || is_hoisted (frame, variable);
      if (!is_memory_local (decl) || !may_reuse_slot (decl))
        continue;
      if (self.variables.length () < MAX_LOCALS)
        self.variables.safe_push (variable);
      find_mentions (frame->points, local_at (frame, variable), &mentions);
      for (int point : mentions)
        bitmap_set_bit (self.starts, point);
    }
  bool changed = false;
  for (int variable : self.variables)
    changed |= end_life (&self, variable);
  sbitmap_free (self.starts);
  return changed;
}

/* Parameters.  GCC makes no tail call in a function that takes the address of
   one, so a local stands in for it.  */

static bool
is_dead_at_a_tail_call (const struct frame *frame, int variable)
{
  auto_vec<int> tail_calls;
  find_tail_calls (&tail_calls);
  sbitmap used = points_in_use (frame->liveness, variable);
  bool dead = false;
  for (int point : tail_calls)
    dead |= !bitmap_bit_p (used, point);
  sbitmap_free (used);
  return dead;
}

static bool
free_parameters (const struct frame *frame)
{
  auto_vec<tree> parameters;
  for (tree each = DECL_ARGUMENTS (current_function_decl); each;
       each = DECL_CHAIN (each))
    {
      int variable = variable_index (frame->liveness, each);
      if (!TREE_ADDRESSABLE (each) || variable == NO_INDEX)
        continue;
      struct subject subject = local_subject (each, NULL);
      if (!IN_RANGE (subject.bytes, 1, 2 * WORD_BYTES)
          || TREE_THIS_VOLATILE (each) || TREE_ADDRESSABLE (TREE_TYPE (each))
          || !allows (can_follow (frame, variable))
          || !is_dead_at_a_tail_call (frame, variable)
          || !allows (both (ask_collector (each),
                            ask_gate (&subject, TRANSFORM_LIFETIME))))
        return false;
      parameters.safe_push (each);
    }
  for (tree parameter : parameters)
    copy_to_local (parameter);
  return !parameters.is_empty ();
}

/* Whether the frame has enough in memory for an analysis to pay.  */

static bool
is_worth_examining (void)
{
  int large = 0;
  bool aliased = false;
  unsigned index;
  tree local;
  FOR_EACH_LOCAL_DECL (cfun, index, local)
    if (is_memory_local (local))
      {
        large += size_of_type (TREE_TYPE (local)) >= MIN_SHARED_BYTES;
        aliased |= TREE_ADDRESSABLE (local);
      }
  for (local = DECL_ARGUMENTS (current_function_decl); local;
       local = DECL_CHAIN (local))
    aliased |= TREE_ADDRESSABLE (local);
  return large > 1 || (aliased && has_possible_tail_call ());
}

void
end_lifetimes (struct program *locals)
{
  struct frame *frame = flag_stack_reuse != SR_NONE && is_worth_examining ()
                            ? frame_new (locals)
                            : NULL;
  if (frame && flag_stack_reuse == SR_ALL && !cfun->stdarg
      && free_parameters (frame))
    {
      frame_free (frame);
      finish_rewriting ();
      execute_update_addresses_taken ();
      frame = frame_new (locals);
    }
  if (!frame)
    return;
  if (end_lives (frame))
    {
      FOR_EACH_STATEMENT (i, cfun)
        forget_restrict (gsi_stmt (i));
      update_virtual_operands ();
    }
  frame_free (frame);
}
