/* What the collector sees.

       struct View { Buffer owner; long *data; }

   Nothing reads OWNER, but DATA is freed when a collection finds no pointer to
   the buffer.  So a pointer can matter after its last use.  A *root* is a
   variable for which programs count on that:

   - one that is volatile, as Boehm's manual advises;
   - in D, one that GCC keeps in memory;
   - storage with a promoted object in it, for the fields of that object held
     on while it was on the heap (heap/owners.c).

   Where a collection may happen in the scope of a root, the root keeps its
   contents, its stack slot and its frame.  */

#include "escape/collector.h"

#include "escape/departures.h"
#include "runtime/allocation.h"
#include "support/emitter.h"
#include "support/tail-calls.h"

/* The space keeps users from writing it.  */
#define ROOT_ATTRIBUTE "memopt root"

static bool
is_volatile_word (tree type, bool is_volatile)
{
  return is_volatile && size_of_type (type) >= WORD_BYTES
         && (POINTER_TYPE_P (type) || INTEGRAL_TYPE_P (type));
}

/* D allows a pointer only in a pointer or in an array of void, which GDC
   writes as one of ubyte.  Programs use arrays of size_t as raw storage, too.
 */

static bool
is_d_pointer (tree type, bool)
{
  if (TREE_CODE (type) != ARRAY_TYPE || size_of_type (type) < WORD_BYTES)
    return POINTER_TYPE_P (type);
  tree element = TREE_TYPE (type);
  return TREE_CODE (element) == INTEGER_TYPE && TYPE_UNSIGNED (element)
         && !TYPE_STRING_FLAG (element)
         && (size_of_type (element) == 1
             || size_of_type (element) == WORD_BYTES);
}

/* Whether TYPE, or a member or element of it, passes TEST.  */

static bool
has_part (tree type, bool is_volatile, bool (*test) (tree, bool))
{
  is_volatile |= TYPE_VOLATILE (type);
  if (test (type, is_volatile))
    return true;
  if (TREE_CODE (type) == ARRAY_TYPE)
    return has_part (TREE_TYPE (type), is_volatile, test);
  if (RECORD_OR_UNION_TYPE_P (type))
    for (tree field = TYPE_FIELDS (type); field; field = DECL_CHAIN (field))
      if (TREE_CODE (field) == FIELD_DECL
          && has_part (TREE_TYPE (field),
                       is_volatile || TREE_THIS_VOLATILE (field), test))
        return true;
  return false;
}

static bool
stays_in_memory (tree decl)
{
  return TREE_ADDRESSABLE (decl) || DECL_MODE (decl) == BLKmode
         || TREE_CODE (TREE_TYPE (decl)) == ARRAY_TYPE;
}

/* Whether DECL is a root in stock GCC's code too.  */

static bool
is_programs_root (tree decl)
{
  if (!auto_var_p (decl) || TREE_CODE (decl) == RESULT_DECL
      || is_added_storage (decl))
    return false;
  return has_part (TREE_TYPE (decl), TREE_THIS_VOLATILE (decl),
                   is_volatile_word)
         || (stays_in_memory (decl) && is_d_program ()
             && has_part (TREE_TYPE (decl), false, is_d_pointer));
}

bool
is_root (tree decl)
{
  return is_programs_root (decl) || has_attribute (decl, ROOT_ATTRIBUTE);
}

void
make_root (tree storage)
{
  add_attribute (storage, ROOT_ATTRIBUTE, NULL_TREE);
}

/* Scopes.  */

static bool
names (gimple *statement, tree decl)
{
  return walk_references (statement, decl, is_reference_to, is_reference_to,
                          is_reference_to);
}

/* Whether a collection may happen in BLOCK, at a point that is not in HELD,
   while DECL is in scope.  *IN_SCOPE says whether it is at the start, and then
   at the end.  */

static bool
collects_in_block (basic_block block, tree decl, const_sbitmap held,
                   bool *in_scope)
{
  for (gphi_iterator i = gsi_start_phis (block); !gsi_end_p (i); gsi_next (&i))
    *in_scope |= names (i.phi (), decl);
  for (gimple_stmt_iterator i = gsi_start_nondebug_bb (block); !gsi_end_p (i);
       gsi_next_nondebug (&i))
    {
      gimple *statement = gsi_stmt (i);
      if (names (statement, decl))
        *in_scope = !ends_life (statement);
      if (*in_scope && may_collect (statement)
          && !(held && bitmap_bit_p (held, gimple_uid (statement))))
        return true;
    }
  return false;
}

/* GIMPLE does not mark the start of a scope, so the first mention counts.  */

static bool
collects_in_scope (tree decl, const_sbitmap held)
{
  auto_vec<basic_block> work;
  auto_bitmap entered; /* The blocks that may start with DECL in scope.  */
  basic_block block;
  FOR_EACH_BB_FN (block, cfun)
    work.safe_push (block);
  while (!work.is_empty ())
    {
      block = work.pop ();
      bool in_scope = TREE_CODE (decl) == PARM_DECL
                      || bitmap_bit_p (entered, block->index);
      if (collects_in_block (block, decl, held, &in_scope))
        return true;
      for (edge out : block->succs)
        if (in_scope && bitmap_set_bit (entered, out->dest->index))
          work.safe_push (out->dest);
    }
  return false;
}

/* Tail calls.  GCC makes none while a variable whose address is taken may be
   in use, so a rewrite of such a variable can open one.  */

bool
has_programs_root (void)
{
  unsigned index;
  tree decl;
  FOR_EACH_LOCAL_DECL (cfun, index, decl)
    if (is_programs_root (decl))
      return true;
  for (decl = DECL_ARGUMENTS (current_function_decl); decl;
       decl = DECL_CHAIN (decl))
    if (is_programs_root (decl))
      return true;
  return false;
}

bool
needs_roots (const gcall *call)
{
  return may_collect (call) && has_programs_root ();
}

bool
jump_may_drop_root (void)
{
  if (has_programs_root ())
    FOR_EACH_STATEMENT (i, cfun)
      if (gcall *call = dyn_cast<gcall *> (gsi_stmt (i)))
        if (may_collect (call) && may_become_jump (call))
          return true;
  return false;
}

int
refusal_by_collector (tree decl, const_sbitmap held)
{
  return (is_root (decl) && collects_in_scope (decl, held))
                 || (TREE_ADDRESSABLE (decl) && !is_added_storage (decl)
                     && jump_may_drop_root ())
             ? refusal (REASON_ROOT)
             : NO_TRAIL;
}

void
keep_frame_for_roots (void)
{
  auto_vec<gcall *> calls;
  if (flag_optimize_sibling_calls && has_programs_root ())
    FOR_EACH_STATEMENT (i, cfun)
      if (gcall *call = dyn_cast<gcall *> (gsi_stmt (i)))
        if (may_collect (call) && !stmt_ends_bb_p (call)
            && !is_allocator (gimple_call_fndecl (call))
            && !could_become_jump (call))
          calls.safe_push (call);
  for (gcall *call : calls)
    {
      gimple_stmt_iterator place = gsi_for_stmt (call);
      gsi_insert_after (&place, build_barrier (), GSI_SAME_STMT);
    }
}
