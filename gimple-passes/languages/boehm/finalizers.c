/* Setting apart the objects that get no finalizer.

                                           if (!type->finalizer)
     p = GC_malloc (type->size);             p = GC_malloc (type->size);
     if (type->finalizer)            =>    else
       GC_register_finalizer (p, ...);       ... as before ...
     return p;                             return p;

   The first path has a site of its own, whose blocks need not escape.  All
   that the early test passes is the allocator, and code that cannot write the
   field.  Only a finalizer could thus set it in between, and that might as
   well have run a moment later.  */

#include "languages/languages.h"

#define MAX_STATEMENTS 40

/* The test for null that alone decides whether CALL runs, if nothing else of
   note runs with it; or null.  Set *SKIP to its other edge.  */

static gcond *
guard_of (const gcall *call, edge *skip)
{
  basic_block block = gimple_bb (call);
  if (!single_pred_p (block))
    return NULL;
  gcond *test = safe_dyn_cast<gcond *> (
      gsi_stmt (gsi_last_nondebug_bb (single_pred (block))));
  if (!test || !is_null_test (test))
    return NULL;
  edge on_true, on_false;
  extract_true_false_edges_from_block (gimple_bb (test), &on_true, &on_false);
  *skip = gimple_cond_code (test) == EQ_EXPR ? on_true : on_false;
  for (gimple_stmt_iterator i = gsi_start_bb (block); !gsi_end_p (i);
       gsi_next (&i))
    if (gsi_stmt (i) != call && gimple_vdef (gsi_stmt (i)))
      return NULL;
  return (*skip)->dest != block ? test : NULL;
}

/* The field of a parameter's object that TEST looks at; or null.  */

static tree
tested_field (const gcond *test)
{
  tree name = gimple_cond_lhs (test);
  gimple *load
      = TREE_CODE (name) == SSA_NAME ? SSA_NAME_DEF_STMT (name) : NULL;
  if (!load || !gimple_assign_load_p (load) || gimple_has_volatile_ops (load)
      || stmt_could_throw_p (cfun, load))
    return NULL_TREE;
  tree field = gimple_assign_rhs1 (load), pointer = pointer_of (field);
  return TREE_CODE (field) == COMPONENT_REF
                 && TREE_CODE (TREE_OPERAND (field, 0)) == MEM_REF
                 && TREE_CODE (pointer) == SSA_NAME
                 && SSA_NAME_IS_DEFAULT_DEF (pointer)
             ? field
             : NULL_TREE;
}

static bool
clears_a_new_block (const gimple *statement)
{
  tree block = gimple_call_builtin_p (statement, BUILT_IN_MEMSET)
                   ? gimple_call_arg (statement, 0)
                   : NULL_TREE;
  return block && TREE_CODE (block) == SSA_NAME
         && is_collected_allocator (callee_of (SSA_NAME_DEF_STMT (block)));
}

/* Whether STATEMENT calls an allocator; or a function in sight that does, and
   that writes nothing else if it returns.  */

static bool
only_allocates (const gimple *statement)
{
  tree callee = callee_of (statement), definition;
  if (!callee || is_collected_allocator (callee))
    return callee;
  function *body = binding_of_function (callee, &definition) == BINDING_LOCAL
                       ? DECL_STRUCT_FUNCTION (definition)
                       : NULL;
  if (!body || !gimple_in_ssa_p (body)
      || n_basic_blocks_for_fn (body) > MAX_STATEMENTS)
    return false;
  bool allocates = false;
  FOR_EACH_STATEMENT (i, body)
    if (is_collected_allocator (callee_of (gsi_stmt (i))))
      allocates = true;
    else if ((gimple_vdef (gsi_stmt (i))
              || gimple_has_volatile_ops (gsi_stmt (i)))
             && !clears_a_new_block (gsi_stmt (i))
             && EDGE_COUNT (gimple_bb (gsi_stmt (i))->succs))
      return false;
  return allocates;
}

/* Whether BLOCKS, which lead to LAST, are few, allocate, leave FIELD alone,
   and go nowhere else but to the end of the program.  */

static bool
can_test_first (const vec<basic_block> &blocks, basic_block last, tree field)
{
  int statements = 0;
  bool allocates = false;
  for (basic_block block : blocks)
    {
      for (edge out : block->succs)
        if (block != last && !blocks.contains (out->dest)
            && EDGE_COUNT (out->dest->succs))
          return false;
      for (gimple_stmt_iterator i = gsi_start_nondebug_bb (block);
           !gsi_end_p (i); gsi_next_nondebug (&i))
        if (statements++, only_allocates (gsi_stmt (i)))
          allocates = true;
        else if (gimple_has_volatile_ops (gsi_stmt (i))
                 || (stmt_may_clobber_ref_p (gsi_stmt (i), field)
                     && !clears_a_new_block (gsi_stmt (i))))
          return false;
    }
  return allocates && statements <= MAX_STATEMENTS;
}

/* Whether the function reads from the object of FIELD before it does anything
   that may not return.  */

static bool
is_read_at_once (tree field)
{
  basic_block first = single_succ (ENTRY_BLOCK_PTR_FOR_FN (cfun));
  for (gimple_stmt_iterator i = gsi_start_bb (first);
       !gsi_end_p (i) && !is_gimple_call (gsi_stmt (i)); gsi_next (&i))
    if (gimple_assign_load_p (gsi_stmt (i))
        && TREE_CODE (gimple_assign_rhs1 (gsi_stmt (i))) == COMPONENT_REF
        && operand_equal_p (
            TREE_OPERAND (gimple_assign_rhs1 (gsi_stmt (i)), 0),
            TREE_OPERAND (field, 0), 0))
      return true;
  return false;
}

static void
test_first (gcond *test, edge skip, tree field)
{
  struct emitter code
      = { split_edge (single_succ_edge (ENTRY_BLOCK_PTR_FOR_FN (cfun))),
          gimple_location (test) };
  auto_vec<basic_block> copies;
  basic_block other = copy_blocks_between (single_succ (code.block),
                                           gimple_bb (test), &copies);
  tree finalizer = emit_read (&code, field);
  emit_jump_if (&code, NE_EXPR, finalizer,
                build_zero_cst (TREE_TYPE (finalizer)), other, RARELY);
  (skip->flags & EDGE_TRUE_VALUE ? gimple_cond_make_true
                                 : gimple_cond_make_false) (test);
  update_stmt (test);
  finish_rewriting ();
}

static bool
split_factory (gcall *call)
{
  tree callee = gimple_call_fndecl (call);
  edge skip;
  gcond *test
      = callee && DECL_EXTERNAL (callee)
                && startswith (linker_name (callee), "GC_register_finalizer")
            ? guard_of (call, &skip)
            : NULL;
  tree field = test ? tested_field (test) : NULL_TREE;
  auto_vec<basic_block> blocks;
  const struct subject subject = call_subject (call);
  if (!field || !is_read_at_once (field)
      || !find_blocks_between (single_succ (ENTRY_BLOCK_PTR_FOR_FN (cfun)),
                               gimple_bb (test), &blocks)
      || !can_test_first (blocks, gimple_bb (test), field)
      || !passes_gate (&subject, TRANSFORM_COLD))
    return false;
  test_first (test, skip, field);
  remark_done (&subject, TRANSFORM_COLD,
               "is tested for before the block is made");
  return true;
}

void
split_factories (void)
{
  FOR_EACH_CALL (call, cfun)
    if (!optimize_size && split_factory (call))
      return;
}
