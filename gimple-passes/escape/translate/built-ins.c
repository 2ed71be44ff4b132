/* Translating GCC's built-in and internal functions.  */

#include "escape/translate/translator.h"

#include "internal-fn.h"

/* A const function can hand its arguments on only through its result.  */

static void
translate_const_call (struct translator *self, gcall *call)
{
  tree lhs = gimple_call_lhs (call);
  if (!lhs)
    return;
  assign (self, lhs, VALUE_UNKNOWN);
  for (unsigned i = 0; i < gimple_call_num_args (call); i++)
    {
      int pointers = pointers_in (self, gimple_call_arg (call, i));
      note_identity (self, pointers);
      observe (self, pointers);
      assign (self, lhs,
              facts_displace (self->facts, pointers, ANY_DISPLACEMENT));
    }
}

/* A va_list points to a variable that holds all the remaining arguments.  */

static void
translate_va_arg (struct translator *self, gcall *call)
{
  int list = value_of (self, gimple_call_arg (call, 0));
  note_write (self, list);
  int rest = load (self, place_at (list), 0, -1);
  int argument = load (self, place_at (rest), 0, -1);
  if (tree lhs = gimple_call_lhs (call))
    {
      assign (self, lhs, argument);
      if (is_aggregate (lhs))
        assign (self, lhs, VALUE_UNKNOWN);
    }
}

static void
translate_va_start (struct translator *self, gcall *call)
{
  int rest = new_variable (self);
  store (self, place_at (rest), 0, -1, VALUE_REST);
  int list = value_of (self, gimple_call_arg (call, 0));
  store (self, place_at (list), 0, -1, rest);
  note_write (self, list);
}

/* Storage that is larger than its object still gives an upper bound on the
   size, but not a lower one.  A local that stands in for another need not have
   even that.  */

static void
translate_object_size (struct translator *self, gcall *call)
{
  tree type = gimple_call_arg (call, 1);
  note_identity (self, value_of (self, gimple_call_arg (call, 0)));
  if (!integer_zerop (type) && !integer_onep (type))
    translate_opaque_call (self, call, REASON_NOT_UNDERSTOOD);
  else if (tree lhs = gimple_call_lhs (call))
    assign (self, lhs, VALUE_UNKNOWN);
}

/* Where a va_list is an array of a record, the source comes by its address.
   One target may have both kinds.  */

static void
translate_va_copy (struct translator *self, gcall *call)
{
  int to = value_of (self, gimple_call_arg (call, 0)),
      from = pointers_in (self, gimple_call_arg (call, 1));
  tree source = TREE_VALUE (
      TREE_CHAIN (TYPE_ARG_TYPES (TREE_TYPE (gimple_call_fndecl (call)))));
  store (self, place_at (to), 0, -1,
         POINTER_TYPE_P (source) && AGGREGATE_TYPE_P (TREE_TYPE (source))
             ? load (self, place_at (from), 0, -1)
             : from);
  note_write (self, to);
}

/* The bytes that CALL works on, if it is an atomic operation; otherwise 0.  */

static int
atomic_size (const gcall *call)
{
  if (gimple_call_internal_p (call, IFN_ATOMIC_COMPARE_EXCHANGE))
    return (unsigned char)int_cst_value (gimple_call_arg (call, 3));
  if (!gimple_call_builtin_p (call, BUILT_IN_NORMAL))
    return 0;
  const char *name = linker_name (gimple_call_fndecl (call));
  return startswith (name, "__atomic_") || startswith (name, "__sync_")
             ? strtol (strrchr (name, '_') + 1, NULL, 0)
             : 0;
}

/* An atomic operation keeps no pointer to its place, or to that of the
   expected value.  What it reads and writes is taken for plain data, but for
   the marks.  */

static void
translate_atomic (struct translator *self, gcall *call)
{
  unsigned marks = 0;
  for (unsigned i = 1; i < gimple_call_num_args (call); i++)
    if (INTEGRAL_TYPE_P (TREE_TYPE (gimple_call_arg (call, i))))
      marks |= is_tracked (self, gimple_call_arg (call, i))
                   ? MARKS_OF_STORES
                   : marks_of_data (TREE_TYPE (gimple_call_arg (call, i)));
  for (unsigned i = 0; i < gimple_call_num_args (call); i++)
    {
      tree argument = gimple_call_arg (call, i);
      if (i > !gimple_call_internal_p (call)
          || !POINTER_TYPE_P (TREE_TYPE (argument)))
        {
          consume (self, argument);
          continue;
        }
      int pointer = value_of (self, argument);
      leak (self, place_at (pointer), 0, atomic_size (call));
      store (self, place_at (pointer), 0, atomic_size (call), VALUE_UNKNOWN,
             marks);
    }
  if (tree lhs = gimple_call_lhs (call))
    assign (self, lhs, VALUE_UNKNOWN);
}

/* Translate CALL and return true, if it has a meaning of its own here.  */

static bool
translate_by_code (struct translator *self, gcall *call)
{
  tree lhs = gimple_call_lhs (call);
  switch (gimple_call_combined_fn (call))
    {
    case CFN_VA_ARG:
      translate_va_arg (self, call);
      return true;
    case CFN_BUILT_IN_VA_START:
      translate_va_start (self, call);
      return true;
    case CFN_BUILT_IN_VA_COPY:
      translate_va_copy (self, call);
      return true;
    case CFN_BUILT_IN_ALLOCA:
    case CFN_BUILT_IN_ALLOCA_WITH_ALIGN:
    case CFN_BUILT_IN_ALLOCA_WITH_ALIGN_AND_MAX:
      if (lhs)
        assign (self, lhs, new_variable (self));
      return true;
    case CFN_BUILT_IN_ASSUME_ALIGNED:
      note_alignment (self, value_of (self, gimple_call_arg (call, 0)),
                      tree_fits_uhwi_p (gimple_call_arg (call, 1))
                          ? tree_to_uhwi (gimple_call_arg (call, 1))
                          : 0);
      if (lhs)
        assign (self, lhs, value_of (self, gimple_call_arg (call, 0)));
      return true;
    CASE_CFN_OBJECT_SIZE:
      translate_object_size (self, call);
      return true;
    case CFN_BUILT_IN_VA_END:
    case CFN_BUILT_IN_PREFETCH:
    case CFN_BUILT_IN_CONSTANT_P:
    case CFN_UBSAN_NULL:
    case CFN_UBSAN_PTR:
    case CFN_UBSAN_OBJECT_SIZE:
      if (lhs)
        assign (self, lhs, VALUE_UNKNOWN);
      return true;
    default:
      return false;
    }
}

bool
translate_built_in (struct translator *self, gcall *call)
{
  if (translate_by_code (self, call))
    return true;
  if (atomic_size (call) && !is_about_locals (self)
      && !language_has (RULE_NO_ATOMICS_IN_FRAMES))
    translate_atomic (self, call);
  else if (gimple_call_combined_fn (call) != CFN_LAST
           && (gimple_call_flags (call) & ECF_CONST))
    translate_const_call (self, call);
  else if (gimple_call_internal_p (call))
    translate_opaque_call (self, call, REASON_NOT_UNDERSTOOD);
  else
    return false;
  return true;
}
