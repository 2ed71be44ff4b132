/* What the collector sees.

       struct View { Buffer owner; long *data; }

   Nothing reads OWNER, but DATA is freed when a collection finds no pointer to
   the buffer.  So a pointer can matter after its last use.  A *root* is a
   variable for which programs count on that:

   - one that is volatile or is written as if it were, as Boehm's manual
   advises;
   - where the language has RULE_ROOTS_IN_MEMORY, one that GCC keeps in memory;
   - storage with a promoted object in it, for the fields of that object held
     on while it was on the heap (heap/plan/owners.c).

   Where a collection may happen in the scope of a root, the root keeps its
   contents, its stack slot and its frame.  */

#include "safety/safety.h"
#include "ir/emitter.h"

bool
may_store_address (const gimple *statement, const_bitmap integers)
{
  if (gimple_call_builtin_p (statement, BUILT_IN_MEMCPY)
      || gimple_call_builtin_p (statement, BUILT_IN_MEMMOVE))
    return !c_getstr (gimple_call_arg (statement, 1));
  if (!gimple_assign_single_p (statement) || !gimple_vdef (statement))
    return false;
  tree value = gimple_assign_rhs1 (statement), type = TREE_TYPE (value);
  if (TREE_CODE (value) == SSA_NAME)
    return POINTER_TYPE_P (type)
           || bitmap_bit_p (integers, SSA_NAME_VERSION (value));
  return !is_gimple_ip_invariant (value) && TREE_CODE (value) != CONSTRUCTOR
         && (has_room_for_pointer (type)
             || (TREE_CODE (type) == ARRAY_TYPE
                 && TREE_CODE (value) == MEM_REF));
}

static bool
stays_in_memory (tree decl)
{
  return TREE_ADDRESSABLE (decl) || DECL_MODE (decl) == BLKmode
         || TREE_CODE (TREE_TYPE (decl)) == ARRAY_TYPE;
}

bool
is_declared_root (tree decl)
{
  if (!auto_var_p (decl) || TREE_CODE (decl) == RESULT_DECL
      || is_added_storage (decl))
    return false;
  return has_volatile_word (decl)
         || (stays_in_memory (decl) && language_has (RULE_ROOTS_IN_MEMORY)
             && has_room_for_pointer (TREE_TYPE (decl)));
}

/* Whether the current function may write a volatile word to DECL or, if that
   is null, to any of its frame.  */

static bool
writes_volatile_word (tree decl)
{
  FOR_EACH_STATEMENT (i, cfun)
    if (gimple_has_volatile_ops (gsi_stmt (i)) && gimple_store_p (gsi_stmt (i))
        && !gimple_clobber_p (gsi_stmt (i)))
      {
        tree place = gimple_get_lhs (gsi_stmt (i)),
             base = get_base_address (place);
        if (is_volatile_word (TREE_TYPE (place), TREE_THIS_VOLATILE (place))
            && (DECL_P (base) ? auto_var_p (base) && (!decl || base == decl)
                              : !decl || TREE_ADDRESSABLE (decl)))
          return true;
      }
  return false;
}

bool
are_allocas_roots (void)
{
  return language_has (RULE_ROOTS_IN_MEMORY)
         || writes_volatile_word (NULL_TREE);
}

bool
is_root (tree decl)
{
  return is_declared_root (decl)
         || (!is_added_storage (decl) && writes_volatile_word (decl))
         || has_note (decl, NOTE_ROOT);
}

void
make_root (tree storage)
{
  set_note (storage, NOTE_ROOT);
}

/* Scopes.  */

static bool
names (gimple *statement, tree decl)
{
  return walk_references (statement, decl, is_reference_to, is_reference_to,
                          is_reference_to);
}

struct scope_search
{
  tree decl;
  const_sbitmap held;
};

static bool
collects_unheld (const struct scope_search *self, const gimple *statement)
{
  return may_collect (statement)
         && !(self->held && bitmap_bit_p (self->held, gimple_uid (statement)));
}

/* A statement that names the variable ends its scope, or has a search of its
   own.  */

static enum search_step
find_collection_in_scope (gimple *statement, const void *data)
{
  const struct scope_search *self = (const struct scope_search *)data;
  return names (statement, self->decl)       ? SEARCH_NO_FURTHER
         : collects_unheld (self, statement) ? SEARCH_FOUND
                                             : SEARCH_ON;
}

/* Whether a collection may happen at a point that is not in HELD, while DECL
   is in scope. GIMPLE does not mark the start of a scope, so any mention
   counts.  */

static bool
collects_in_scope (tree decl, const_sbitmap held)
{
  const struct scope_search self = { decl, held };
  auto_vec<gimple_stmt_iterator> starts;
  basic_block block;
  if (TREE_CODE (decl) == PARM_DECL)
    FOR_EACH_STATEMENT (i, cfun)
      if (collects_unheld (&self, gsi_stmt (i)))
        return true;
  FOR_EACH_BB_FN (block, cfun)
    for (gphi_iterator i = gsi_start_phis (block); !gsi_end_p (i);
         gsi_next (&i))
      if (names (i.phi (), decl))
        starts.safe_push (gsi_start_bb (block));
  FOR_EACH_STATEMENT (i, cfun)
    if (names (gsi_stmt (i), decl) && !ends_life (gsi_stmt (i)))
      {
        if (collects_unheld (&self, gsi_stmt (i)))
          return true;
        gsi_next (starts.safe_push (i));
      }
  return search_statements (
      &starts, { find_collection_in_scope, &self, 0, INT_MAX, false });
}

/* Tail calls.  GCC makes none while a variable whose address is taken may be
   in use, so a rewrite of such a variable can open one.  */

bool
has_programs_root (void)
{
  unsigned index;
  tree decl;
  FOR_EACH_LOCAL_DECL (cfun, index, decl)
    if (is_declared_root (decl))
      return true;
  for (decl = DECL_ARGUMENTS (current_function_decl); decl;
       decl = DECL_CHAIN (decl))
    if (is_declared_root (decl))
      return true;
  return (cfun->calls_alloca && language_has (RULE_ROOTS_IN_MEMORY))
         || writes_volatile_word (NULL_TREE);
}

bool
needs_roots (const gcall *call)
{
  return may_collect (call) && has_programs_root ();
}

bool
tail_call_may_drop_root (void)
{
  if (has_programs_root ())
    FOR_EACH_CALL (call, cfun)
      if (may_collect (call) && may_be_tail_call (call))
        return true;
  return false;
}

struct verdict
ask_collector (tree decl, const_sbitmap held)
{
  return refused_if ((is_root (decl) && collects_in_scope (decl, held))
                         || (TREE_ADDRESSABLE (decl)
                             && !is_added_storage (decl)
                             && tail_call_may_drop_root ()),
                     REASON_ROOT);
}

void
find_calls_under_roots (vec<gcall *> *calls)
{
  if (flag_optimize_sibling_calls && has_programs_root ())
    FOR_EACH_CALL (call, cfun)
      if (may_collect (call) && !stmt_ends_bb_p (call)
          && !(is_allocator (gimple_call_fndecl (call)) && is_in_loop (call))
          && is_followed_by_effects (call))
        calls->safe_push (call);
}

/* The pointer that NAME is loaded through, or null.  */

static tree
loaded_through (tree name)
{
  if (!name || TREE_CODE (name) != SSA_NAME
      || !gimple_assign_load_p (SSA_NAME_DEF_STMT (name)))
    return NULL_TREE;
  return pointer_of (gimple_assign_rhs1 (SSA_NAME_DEF_STMT (name)));
}

void
hold_roots_of_virtual_calls (vec<struct barrier> *barriers)
{
  FOR_EACH_CALL (call, cfun)
    if (loaded_through (loaded_through (gimple_call_fn (call))))
      for (unsigned i = 0; i < gimple_call_num_args (call); i++)
        {
          tree argument = gimple_call_arg (call, i);
          tree base = TREE_CODE (argument) == ADDR_EXPR
                          ? get_base_address (TREE_OPERAND (argument, 0))
                          : NULL_TREE;
          if (base && is_declared_root (base))
            barriers->safe_push ({ call, base, false });
        }
}

void
insert_barriers (const vec<struct barrier> &barriers)
{
  for (struct barrier barrier : barriers)
    {
      gimple_stmt_iterator place = gsi_for_stmt (barrier.statement);
      (barrier.is_after ? gsi_insert_after : gsi_insert_before) (
          &place, build_barrier (barrier.object), GSI_SAME_STMT);
    }
}
