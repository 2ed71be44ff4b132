/* A variable index into one or two elements.

       long pair[2] = { a, b };
       return pair[i];              =>    return i == 1 ? pair[1] : pair[0];

   Any other index would be out of bounds.  This is only done if it leaves the
   local with nothing but accesses at constant places, for scalarize.c.  */

#include "locals/scalars/scalars.h"

#define MAX_ELEMENTS 2
#define MAX_INDEXED_ACCESSES 8

/* Set ALTERNATIVES to what STATEMENT may access in VARIABLE, and return its
   index; or return null if those are too many.  */

static tree
find_alternatives (gimple *statement, tree variable,
                   vec<struct alternative> *alternatives)
{
  tree element = indexed_element (statement, variable);
  if (!element || size_of_type (TREE_TYPE (element)) <= 0)
    return NULL_TREE;
  HOST_WIDE_INT count = size_of_type (TREE_TYPE (TREE_OPERAND (element, 0)))
                        / size_of_type (TREE_TYPE (element));
  tree index = TREE_OPERAND (element, 1);
  if (!IN_RANGE (count, 1, MAX_ELEMENTS)
      || TYPE_PRECISION (TREE_TYPE (index)) < BITS_PER_UNIT)
    return NULL_TREE;
  bool are_plain = true;
  for (HOST_WIDE_INT i = 0; i < count; i++)
    {
      struct local_access access;
      tree key = TREE_OPERAND (element, 1)
          = build_int_cst (TREE_TYPE (index), i);
      are_plain &= describe_access (statement, variable, &access);
      alternatives->safe_push (
          { key, unshare_expr (*scalar_reference (statement)) });
    }
  TREE_OPERAND (element, 1) = index;
  return are_plain ? index : NULL_TREE;
}

bool
select_between_elements (const struct local *local)
{
  auto_vec<gimple *> indexed;
  for (gimple *statement : local->statements)
    {
      struct local_access access;
      auto_vec<struct alternative, MAX_ELEMENTS> alternatives;
      if (find_alternatives (statement, local->decl, &alternatives))
        indexed.safe_push (statement);
      else if (!describe_access (statement, local->decl, &access))
        return false;
    }
  if (!IN_RANGE (indexed.length (), 1, MAX_INDEXED_ACCESSES)
      || size_of_type (TREE_TYPE (local->decl)) > MAX_SCALARIZED_BYTES / 2
      || !allows (ask_collector (local->decl)))
    return false;
  struct subject subject = local_subject (local->decl, indexed[0]);
  if (!passes_gate (&subject, TRANSFORM_SELECT))
    return false;
  for (gimple *statement : indexed)
    {
      auto_vec<struct alternative, MAX_ELEMENTS> alternatives;
      tree index = find_alternatives (statement, local->decl, &alternatives);
      expand_alternatives (statement, !gimple_vdef (statement), index,
                           alternatives);
    }
  remark_done (&subject, TRANSFORM_SELECT, "is indexed by selecting a value");
  return true;
}
