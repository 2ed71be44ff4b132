/* Pointers that choose between locals.

       struct range *r = up ? &a : &b;        r = up ? TAG_A : TAG_B;
       return r->to;                    =>    return r == TAG_A ? a.to : b.to;

   A *web* is a set of locals and SSA names such that the names are computed
   only from one another and from the locals' addresses, and those addresses go
   nowhere else.  The names may be dereferenced and compared, and nothing more.
   So nobody can tell if each local's address is replaced by a made-up number,
   its tag, once every dereference says which local it means.  What is left is
   for scalarize.c.  */

#include "locals/scalars/scalars.h"

#define MAX_TAGS 4 /* That one name may have.  */
#define MAX_NAMES 16
#define MAX_DEREFERENCES 24

/* The tag of the Nth local is N + 1 times this, which keeps its alignment.  */
#define TAG_STEP 0x10000

struct web
{
  struct mention_table *mentions;
  auto_vec<tree> locals, names;
  auto_vec<gimple *> computations; /* Those that define or compare names.  */
  auto_vec<gimple *> dereferences;
  /* For each name.  */
  int tag_counts[MAX_NAMES];
  HOST_WIDE_INT tags[MAX_NAMES][MAX_TAGS];
};

static int
position_in (const vec<tree> &items, tree item)
{
  for (unsigned i = 0; i < items.length (); i++)
    if (items[i] == item)
      return i;
  return NO_INDEX;
}

/* The local or the name that the pointer OPERAND is made from, or null.  Also
   set *OFFSET to how far from it it points.  */

static tree
source_of (tree operand, HOST_WIDE_INT *offset)
{
  poly_int64 bytes = 0;
  *offset = 0;
  if (TREE_CODE (operand) != ADDR_EXPR)
    return TREE_CODE (operand) == SSA_NAME
                   && POINTER_TYPE_P (TREE_TYPE (operand))
               ? operand
               : NULL_TREE;
  tree base
      = get_addr_base_and_unit_offset (TREE_OPERAND (operand, 0), &bytes);
  if (!base || !bytes.is_constant (offset))
    return NULL_TREE;
  if (TREE_CODE (base) != MEM_REF)
    return base;
  *offset += int_cst_value (TREE_OPERAND (base, 1));
  return TREE_CODE (TREE_OPERAND (base, 0)) == SSA_NAME
             ? TREE_OPERAND (base, 0)
             : NULL_TREE;
}

static bool
is_equality (enum tree_code code)
{
  return code == EQ_EXPR || code == NE_EXPR;
}

/* Add to OPERANDS the pointers that STATEMENT computes with or compares, and
   return whether that is all it does.  */

static bool
find_pointer_operands (gimple *statement, vec<tree *> *operands)
{
  unsigned first = 1, end = 2;
  enum tree_code code = is_gimple_assign (statement)
                            ? gimple_assign_rhs_code (statement)
                            : ERROR_MARK;
  if (gphi *phi = dyn_cast<gphi *> (statement))
    {
      for (unsigned i = 0; i < gimple_phi_num_args (phi); i++)
        operands->safe_push (gimple_phi_arg_def_ptr (phi, i));
      return true;
    }
  if (gimple_code (statement) == GIMPLE_COND
      && is_equality (gimple_cond_code (statement)))
    first = 0;
  else if (is_equality (code))
    end = 3;
  else if (code == COND_EXPR
           && !COMPARISON_CLASS_P (gimple_assign_rhs1 (statement)))
    first = 2, end = 4;
  else if (!(code == SSA_NAME || code == ADDR_EXPR
             || code == POINTER_PLUS_EXPR)
           || gimple_vuse (statement))
    return false;
  for (unsigned i = first; i < end; i++)
    operands->safe_push (gimple_op_ptr (statement, i));
  return true;
}

/* Gathering.  */

static bool
add_member (struct web *web, tree member)
{
  if (!member)
    return false;
  vec<tree> *members
      = TREE_CODE (member) == SSA_NAME ? &web->names : &web->locals;
  if (!members->contains (member))
    members->safe_push (member);
  if (TREE_CODE (member) == SSA_NAME)
    return !SSA_NAME_OCCURS_IN_ABNORMAL_PHI (member)
           && members->length () <= MAX_NAMES;
  return find_local (web->mentions, member)->is_ordinary
         && members->length () <= MAX_TAGS
         && size_of_type (TREE_TYPE (member)) <= MAX_SCALARIZED_BYTES / 2
         && DECL_ALIGN_UNIT (member) <= TAG_STEP;
}

static bool
add_computation (struct web *web, gimple *statement)
{
  auto_vec<tree *, 4> operands;
  HOST_WIDE_INT offset;
  if (web->computations.contains (statement))
    return true;
  web->computations.safe_push (statement);
  if (!find_pointer_operands (statement, &operands))
    return false;
  for (const tree *operand : operands)
    if (!integer_zerop (*operand)
        && !add_member (web, source_of (*operand, &offset)))
      return false;
  tree result = gimple_get_lhs (statement);
  return !result || !POINTER_TYPE_P (TREE_TYPE (result))
         || add_member (web, result);
}

/* Which operand of STATEMENT is its one use of WEB, if that is a
   dereference.  */

static int
dereferenced_operand (const struct web *web, gimple *statement)
{
  HOST_WIDE_INT offset;
  if (!gimple_assign_single_p (statement) || !gimple_vuse (statement)
      || gimple_has_volatile_ops (statement)
      || stmt_could_throw_p (cfun, statement))
    return NO_INDEX;
  bool writes
      = web->names.contains (pointer_of (gimple_assign_lhs (statement)));
  bool reads
      = web->names.contains (pointer_of (gimple_assign_rhs1 (statement)));
  tree stored = source_of (gimple_assign_rhs1 (statement), &offset);
  return writes == reads || web->names.contains (stored)
                 || web->locals.contains (stored)
             ? NO_INDEX
             : reads;
}

static bool
follow_name (struct web *web, tree name)
{
  use_list uses;
  find_uses (name, &uses);
  for (struct name_use use : uses)
    if (web->dereferences.contains (use.statement))
      continue;
    else if (gimple_vuse (use.statement)
             && web->dereferences.length () < MAX_DEREFERENCES)
      web->dereferences.safe_push (use.statement);
    else if (!add_computation (web, use.statement))
      return false;
  return add_computation (web, SSA_NAME_DEF_STMT (name));
}

static bool
follow_local (struct web *web, tree decl)
{
  struct local_access access;
  for (gimple *statement : find_local (web->mentions, decl)->statements)
    if (!describe_access (statement, decl, &access)
        && !add_computation (web, statement))
      return false;
  return true;
}

static bool
gather (struct web *web, tree first)
{
  bool is_closed = add_member (web, first);
  for (unsigned locals = 0, names = 0;
       is_closed
       && locals + names < web->locals.length () + web->names.length ();)
    is_closed = locals < web->locals.length ()
                    ? follow_local (web, web->locals[locals++])
                    : follow_name (web, web->names[names++]);
  return is_closed && !web->dereferences.is_empty ();
}

/* Tags.  */

/* Add to TAGS those that OPERAND may have, as far as is known yet.  */

static void
find_tags (const struct web *web, tree operand, vec<HOST_WIDE_INT> *tags)
{
  HOST_WIDE_INT offset;
  tree source = source_of (operand, &offset);
  int name = position_in (web->names, source);
  for (int i = 0; name != NO_INDEX && i < web->tag_counts[name]; i++)
    tags->safe_push (web->tags[name][i] + offset);
  if (source && name == NO_INDEX)
    tags->safe_push ((position_in (web->locals, source) + 1) * TAG_STEP
                     + offset);
}

/* Move TAGS by the integer OFFSET.  If that is not constant, each may end up
   at any multiple of its stride in the same local, or just past it.  */

static void
displace_tags (const struct web *web, tree offset, vec<HOST_WIDE_INT> *tags)
{
  HOST_WIDE_INT stride = HOST_WIDE_INT_1
                         << MIN (tree_ctz (offset),
                                 (unsigned)floor_log2 (MAX_SCALARIZED_BYTES));
  auto_vec<HOST_WIDE_INT> moved;
  for (HOST_WIDE_INT tag : *tags)
    if (TREE_CODE (offset) == INTEGER_CST)
      moved.safe_push (tag + (unsigned HOST_WIDE_INT)int_cst_value (offset));
    else
      for (HOST_WIDE_INT at = tag % stride;
           at <= size_of_type (TREE_TYPE (web->locals[tag / TAG_STEP - 1]));
           at += stride)
        moved.safe_push (ROUND_DOWN (tag, TAG_STEP) + at);
  tags->truncate (0);
  tags->safe_splice (moved);
}

static bool
is_inside (const struct web *web, HOST_WIDE_INT tag, HOST_WIDE_INT size)
{
  return IN_RANGE (tag / TAG_STEP, 1, web->locals.length ())
         && tag % TAG_STEP + size
                <= size_of_type (TREE_TYPE (web->locals[tag / TAG_STEP - 1]));
}

/* Give the name at INDEX the tags that its definition may yield.  Return how
   many are new, or -1 if it has too many or one that is astray.  */

static int
update_tags (struct web *web, int index)
{
  gimple *definition = SSA_NAME_DEF_STMT (web->names[index]);
  auto_vec<tree *, 4> operands;
  auto_vec<HOST_WIDE_INT, 8> tags;
  find_pointer_operands (definition, &operands);
  for (const tree *operand : operands)
    find_tags (web, *operand, &tags);
  for (HOST_WIDE_INT tag : tags)
    if (!is_inside (web, tag, 0))
      return -1;
  if (is_gimple_assign (definition)
      && gimple_assign_rhs_code (definition) == POINTER_PLUS_EXPR)
    displace_tags (web, gimple_assign_rhs2 (definition), &tags);
  int before = web->tag_counts[index], *count = &web->tag_counts[index];
  for (HOST_WIDE_INT tag : tags)
    {
      int known = 0;
      while (known < *count && web->tags[index][known] != tag)
        known++;
      if (known == MAX_TAGS || !is_inside (web, tag, 0))
        return -1;
      web->tags[index][known] = tag;
      *count = MAX (*count, known + 1);
    }
  return *count - before;
}

static bool
solve_tags (struct web *web)
{
  for (bool changed = true; changed;)
    {
      changed = false;
      for (unsigned i = 0; i < web->names.length (); i++)
        {
          int added = update_tags (web, i);
          if (added < 0)
            return false;
          changed |= added > 0;
        }
    }
  return true;
}

/* Rewriting.  */

/* Set ALTERNATIVES to what the operand of STATEMENT at INDEX may be.  */

static void
find_alternatives (const struct web *web, gimple *statement, int index,
                   vec<struct alternative> *alternatives)
{
  tree pointer = pointer_of (gimple_op (statement, index));
  int name = position_in (web->names, pointer);
  for (int i = 0; i < web->tag_counts[name]; i++)
    {
      HOST_WIDE_INT tag = web->tags[name][i], offset, size;
      tree reference = unshare_expr (gimple_op (statement, index)),
           base = get_base_address (reference);
      tree from = TREE_OPERAND (base, 1);
      TREE_OPERAND (base, 0)
          = build_fold_addr_expr (web->locals[tag / TAG_STEP - 1]);
      TREE_OPERAND (base, 1) = int_const_binop (
          PLUS_EXPR, from, build_int_cst (TREE_TYPE (from), tag % TAG_STEP));
      leave_clique (base);
      if (fixed_part (reference, &offset, &size))
        alternatives->safe_push (
            { build_int_cst (TREE_TYPE (pointer), tag), reference });
    }
}

/* Whether each dereference is at a constant offset, and means something.  */

static bool
can_resolve (const struct web *web)
{
  for (gimple *statement : web->dereferences)
    {
      auto_vec<struct alternative, MAX_TAGS> alternatives;
      HOST_WIDE_INT offset, size;
      bool reverse;
      int index = dereferenced_operand (web, statement);
      if (index == NO_INDEX
          || !get_ref_base_and_extent_hwi (gimple_op (statement, index),
                                           &offset, &size, &reverse)
          || reverse)
        return false;
      find_alternatives (web, statement, index, &alternatives);
      if (alternatives.is_empty ())
        return false;
    }
  return true;
}

static void
replace_addresses (const struct web *web, gimple *statement)
{
  auto_vec<tree *, 4> operands;
  find_pointer_operands (statement, &operands);
  for (tree *operand : operands)
    if (is_gimple_min_invariant (*operand)
        && TREE_CODE (*operand) == ADDR_EXPR)
      {
        auto_vec<HOST_WIDE_INT, 1> tag;
        find_tags (web, *operand, &tag);
        *operand = build_int_cst (TREE_TYPE (*operand), tag[0]);
      }
  if (gimple_assign_single_p (statement))
    gimple_assign_set_rhs_code (statement,
                                TREE_CODE (gimple_assign_rhs1 (statement)));
  if (gimple_code (statement) != GIMPLE_PHI)
    update_stmt (statement);
}

static void
rewrite (const struct web *web)
{
  for (tree name : web->names)
    {
      reset_debug_uses (SSA_NAME_DEF_STMT (name));
      SSA_NAME_PTR_INFO (name) = NULL;
    }
  for (gimple *statement : web->dereferences)
    {
      auto_vec<struct alternative, MAX_TAGS> alternatives;
      int index = dereferenced_operand (web, statement);
      find_alternatives (web, statement, index, &alternatives);
      if (gimple_clobber_p (statement))
        remove_statement (statement);
      else
        expand_alternatives (statement, index,
                             pointer_of (gimple_op (statement, index)),
                             alternatives);
    }
  for (gimple *statement : web->computations)
    replace_addresses (web, statement);
}

bool
select_between_locals (struct mention_table *mentions,
                       const struct local *local)
{
  struct web web = {};
  web.mentions = mentions;
  if (!TREE_ADDRESSABLE (local->decl) || !gather (&web, local->decl)
      || !solve_tags (&web) || !can_resolve (&web))
    return false;
  for (tree decl : web.locals)
    if (!allows (ask_collector (decl)))
      return false;
  struct subject subject = local_subject (local->decl, web.dereferences[0]);
  if (!passes_gate (&subject, TRANSFORM_SELECT))
    return false;
  rewrite (&web);
  remark_done (&subject, TRANSFORM_SELECT,
               "is reached by selecting a value, not an address");
  return true;
}
