/* An alloca or a VLA of constant size becomes a plain local.

       if (rare)                              char block[64];
         work (alloca (64));          =>      if (rare)
                                                work (block);

   The frame then has a fixed size, needs no frame pointer and allows tail
   calls.  This is safe if no two blocks of the call are alive at once: it is
   in no cycle, or it makes a VLA, which dies with each round, or its block is
   only ever reached through the name that the call defines.

   The frame grows earlier than it did, and on every path.  So a call shares
   what is left of the frame's room, unless it always runs before any other. */

#include "locals/locals.h"

#define MAX_ALLOCAS 64

static bool
is_alloca (const gimple *statement)
{
  return gimple_alloca_call_p (statement)
         && gimple_call_builtin_p (statement, BUILT_IN_NORMAL);
}

/* A program that walks its own frames may call alloca to have a frame
   pointer.  */

static bool
walks_frames (void)
{
  for (enum built_in_function code :
       { BUILT_IN_RETURN_ADDRESS, BUILT_IN_FRAME_ADDRESS })
    if (builtin_decl_explicit (code)
        && cgraph_node::get (builtin_decl_explicit (code)))
      return true;
  return false;
}

/* Whether the block of CALL is on the stack during every call that the
   function makes.  */

static bool
is_there_throughout (gcall *call)
{
  if (gimple_bb (call) != single_succ (ENTRY_BLOCK_PTR_FOR_FN (cfun)))
    return false;
  for (gimple_stmt_iterator i = gsi_for_stmt (call); !gsi_end_p (i);
       gsi_prev (&i))
    if (is_gimple_call (gsi_stmt (i)) && !is_alloca (gsi_stmt (i)))
      return false;
  FOR_EACH_STATEMENT (i, cfun)
    if (gimple_call_builtin_p (gsi_stmt (i), BUILT_IN_STACK_RESTORE))
      return false;
  return true;
}

/* Whether the block at POINTER is only accessed, and no copy of POINTER
   kept.  */

static bool
is_only_dereferenced (tree pointer)
{
  auto_vec<tree, 8> names;
  use_list uses;
  names.quick_push (pointer);
  follow_uses (&names, derived_address, NULL, UINT_MAX, &uses);
  for (struct name_use use : uses)
    if (!use.derived && !works_on_bytes (use.statement)
        && !(gimple_assign_single_p (use.statement)
             && gimple_vuse (use.statement)
             && gimple_assign_rhs1 (use.statement) != use.name))
      return false;
  return true;
}

static bool
is_wider_view (gimple *, tree base, tree, void *data)
{
  const gcall *call = (const gcall *)data;
  return view_size (base) > tree_to_shwi (gimple_call_arg (call, 0))
         && ptr_derefs_may_alias_p (TREE_OPERAND (base, 0),
                                    gimple_call_lhs (call));
}

/* Whether the block of CALL may be accessed through a type that is larger than
   it.  That of a VLA has a type of its own.  */

static bool
has_wider_view (gcall *call)
{
  if (!gimple_call_alloca_for_var_p (call))
    FOR_EACH_STATEMENT (i, cfun)
      if (walk_references (gsi_stmt (i), call, is_wider_view, is_wider_view,
                           NULL))
        return true;
  return false;
}

/* Whether a block that is a root could lose its slot as a local, or any root
   its frame: GCC makes no tail call in a function that calls alloca.  */

static bool
may_lose_root (void)
{
  if (are_allocas_roots ())
    FOR_EACH_STATEMENT (i, cfun)
      if (may_collect (gsi_stmt (i)))
        return true;
  return tail_call_may_drop_root ();
}

/* Whether CALL can become a local.  If so, take its size from ROOM if it has
   to, and from what is left *UNWARNED.  */

static struct verdict
can_fix (const struct points *points, gcall *call,
         const struct subject *subject, struct stack_room *room,
         HOST_WIDE_INT *unwarned)
{
  if (!gimple_call_alloca_for_var_p (call)
      && is_on_a_cycle (points, gimple_uid (call))
      && !is_only_dereferenced (gimple_call_lhs (call)))
    return refused (REASON_IN_A_LOOP);
  if (has_wider_view (call))
    return refused (REASON_WIDER_VIEW);
  if (may_lose_root ())
    return refused (REASON_ROOT);
  HOST_WIDE_INT gain = is_there_throughout (call) ? 0 : subject->bytes;
  if (gain > room->bytes)
    return refused (room->limit);
  if (subject->bytes > *unwarned)
    return refused (REASON_FRAME_WARNING);
  struct verdict verdict = ask_gate (subject, TRANSFORM_ALLOCA);
  *unwarned -= allows (verdict) ? subject->bytes : 0;
  room->bytes -= allows (verdict) ? gain : 0;
  return verdict;
}

static void
make_local (gcall *call, HOST_WIDE_INT size)
{
  tree block = create_tmp_var (
      build_array_type_nelts (unsigned_char_type_node, MAX (size, 1)),
      "alloca");
  bool has_align = !gimple_call_builtin_p (call, BUILT_IN_ALLOCA);
  SET_DECL_ALIGN (block, has_align ? tree_to_uhwi (gimple_call_arg (call, 1))
                                   : BIGGEST_ALIGNMENT);
  DECL_USER_ALIGN (block) = TREE_ADDRESSABLE (block) = true;
  DECL_SOURCE_LOCATION (block) = gimple_location (call);
  suppress_warning (block);
  forget_safelen (call);
  replace_statement (
      call, gimple_seq_alloc_with_stmt (gimple_build_assign (
                gimple_call_lhs (call), build_fold_addr_expr (block))));
}

/* With no alloca left, the stack pointer never moves.  */

static void
drop_stack_restores (void)
{
  auto_vec<gimple *> restores;
  FOR_EACH_STATEMENT (i, cfun)
    if (gimple_alloca_call_p (gsi_stmt (i)))
      return;
    else if (gimple_call_builtin_p (gsi_stmt (i), BUILT_IN_STACK_RESTORE))
      restores.safe_push (gsi_stmt (i));
  for (gimple *restore : restores)
    {
      tree saved = gimple_call_arg (restore, 0);
      remove_statement (restore);
      if (TREE_CODE (saved) == SSA_NAME && has_zero_uses (saved)
          && gimple_call_builtin_p (SSA_NAME_DEF_STMT (saved),
                                    BUILT_IN_STACK_SAVE))
        remove_statement (SSA_NAME_DEF_STMT (saved));
    }
  cfun->calls_alloca = false;
}

static bool
has_constant_size (const gcall *call)
{
  return is_alloca (call) && gimple_call_lhs (call)
         && TREE_CODE (gimple_call_lhs (call)) == SSA_NAME
         && tree_fits_shwi_p (gimple_call_arg (call, 0))
         && tree_to_shwi (gimple_call_arg (call, 0)) <= MAX_STACK_SETTING;
}

static void
find_fixable (vec<struct subject> *fixable)
{
  struct points *points = points_new ();
  struct stack_room room = late_room ();
  HOST_WIDE_INT unwarned
      = room_below_warning (cgraph_node::get (current_function_decl));
  int seen = walks_frames () ? MAX_ALLOCAS : 0;
  FOR_EACH_CALL (call, cfun)
    if (has_constant_size (call) && seen++ < MAX_ALLOCAS)
      {
        struct subject subject = block_subject (
            call, "alloca", tree_to_shwi (gimple_call_arg (call, 0)));
        struct verdict verdict
            = can_fix (points, call, &subject, &room, &unwarned);
        if (allows (verdict))
          fixable->safe_push (subject);
        else
          remark_missed (&subject, "stays dynamic", verdict);
      }
  points_free (points);
}

void
fix_allocas (void)
{
  auto_vec<struct subject> fixable;
  if (cfun->calls_alloca)
    find_fixable (&fixable);
  for (const struct subject &subject : fixable)
    {
      make_local (as_a<gcall *> (subject.statement), subject.bytes);
      remark_done (&subject, TRANSFORM_ALLOCA, "becomes a local variable");
    }
  if (fixable.is_empty ())
    return;
  drop_stack_restores ();
  forget_points_to ();
  propagate_addresses ();
}
