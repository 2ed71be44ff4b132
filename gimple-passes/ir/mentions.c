/* Making and reading the table of mentions.  */

#include "ir/ir.h"

#define MAX_HOLDERS 32

static void
add_mention (struct mention_table *table, struct mention mention)
{
  tree decl = get_base_address (mention.reference);
  if (!decl || !auto_var_p (decl))
    return;

  bool known;
  int &index = table->index_of_decl.get_or_insert (decl, &known);
  if (!known)
    {
      index = table->locals.length ();
      table->locals.safe_push ({ decl, is_memory_local (decl), vNULL, vNULL });
    }
  struct local *local = &table->locals[index];
  local->mentions.safe_push (mention);
  if (local->statements.is_empty ()
      || local->statements.last () != mention.statement)
    local->statements.safe_push (mention.statement);
}

static bool
visit_load (gimple *statement, tree, tree reference, void *table)
{
  add_mention ((struct mention_table *)table,
               { MENTION_LOAD, statement, reference, NULL });
  return false;
}

static bool
visit_store (gimple *statement, tree, tree reference, void *table)
{
  add_mention ((struct mention_table *)table,
               { MENTION_STORE, statement, reference, NULL });
  return false;
}

static bool
visit_address (gimple *statement, tree reference, tree, void *table)
{
  add_mention ((struct mention_table *)table,
               { MENTION_ADDRESS, statement, reference, NULL });
  return false;
}

static void
add_phi (struct mention_table *table, gphi *phi)
{
  for (unsigned i = 0; i < gimple_phi_num_args (phi); i++)
    if (TREE_CODE (gimple_phi_arg_def (phi, i)) == ADDR_EXPR)
      add_mention (table, { MENTION_ADDRESS, phi,
                            TREE_OPERAND (gimple_phi_arg_def (phi, i), 0),
                            gimple_phi_arg_edge (phi, i) });
}

struct mention_table *
mention_table_new (void)
{
  struct mention_table *table = new struct mention_table;
  basic_block block;
  FOR_EACH_BB_FN (block, cfun)
    for (gphi_iterator i = gsi_start_nonvirtual_phis (block); !gsi_end_p (i);
         gsi_next_nonvirtual_phi (&i))
      add_phi (table, i.phi ());
  FOR_EACH_STATEMENT (i, cfun)
    walk_references (gsi_stmt (i), table, visit_load, visit_store,
                     visit_address);
  return table;
}

void
mention_table_free (struct mention_table *table)
{
  for (struct local &local : table->locals)
    {
      local.mentions.release ();
      local.statements.release ();
    }
  delete table;
}

const struct local *
find_local (struct mention_table *table, tree decl)
{
  static const struct local nothing = {};
  const int *index = table->index_of_decl.get (decl);
  return index ? &table->locals[*index] : &nothing;
}

bool
is_up_to_date (const struct local *local)
{
  for (const gimple *statement : local->statements)
    if (!gimple_bb (statement))
      return false;
  return true;
}

gimple *
first_statement (const struct local *local)
{
  for (gimple *statement : local->statements)
    if (gimple_code (statement) != GIMPLE_PHI && !gimple_clobber_p (statement)
        && LOCATION_LOCUS (gimple_location (statement)) != UNKNOWN_LOCATION)
      return statement;
  return NULL;
}

int
mention_point (const struct points *points, struct mention mention)
{
  return mention.on_edge ? points->ends[mention.on_edge->src->index]
                         : gimple_uid (mention.statement);
}

void
find_clobbers (const struct local *local, vec<int> *list)
{
  for (const gimple *statement : local->statements)
    if (gimple_clobber_p (statement) && gimple_bb (statement))
      list->safe_push (gimple_uid (statement));
}

void
find_mentions (const struct points *points, const struct local *local,
               vec<int> *list)
{
  for (struct mention mention : local->mentions)
    if (!gimple_clobber_p (mention.statement))
      list->safe_push (mention_point (points, mention));
  sort_points (list);
}

static sbitmap
points_until (const struct points *points, const struct local *local,
              bool (*is_end) (const gimple *))
{
  auto_vec<int, 16> mentions, clobbers;
  find_mentions (points, local, &mentions);
  find_clobbers (local, &clobbers);
  auto_sbitmap living (points->count);
  bitmap_ones (living);
  for (int point : clobbers)
    if (is_end (points->statements[point]))
      bitmap_clear_bit (living, point);
  return points_after (points, mentions, living);
}

sbitmap
points_in_scope (const struct points *points, const struct local *local)
{
  return points_until (points, local, ends_life);
}

static bool
clobbers_whole_variable (const gimple *clobber)
{
  return DECL_P (gimple_assign_lhs (clobber));
}

sbitmap
points_in_slot (const struct points *points, const struct local *local)
{
  return points_until (points, local, clobbers_whole_variable);
}

/* Where STATEMENT copies what it reads of a holder to, if that is a name or a
   plain local.  */

static tree
destination_of_copy (const gimple *statement, tree holder)
{
  if (is_a<const gphi *> (statement))
    return gimple_phi_result (statement);
  if (!gimple_assign_single_p (statement)
      || get_base_address (gimple_assign_rhs1 (statement)) != holder)
    return NULL_TREE;
  tree base = get_base_address (gimple_assign_lhs (statement));
  return TREE_CODE (base) == SSA_NAME || (VAR_P (base) && auto_var_p (base))
             ? base
             : NULL_TREE;
}

bool
follow_copies (struct mention_table *table, tree start,
               bool (*is_harmless) (gimple *statement, tree holder),
               vec<tree> *holders)
{
  if (TREE_CODE (start) != SSA_NAME && !(VAR_P (start) && auto_var_p (start)))
    return false;
  holders->safe_push (start);
  for (unsigned i = 0; i < holders->length () && i < MAX_HOLDERS; i++)
    {
      tree holder = (*holders)[i];
      use_list uses;
      if (TREE_CODE (holder) == SSA_NAME)
        find_uses (holder, &uses);
      else
        for (struct mention mention : find_local (table, holder)->mentions)
          if (mention.kind != MENTION_STORE)
            uses.safe_push ({ mention.statement, holder, NULL, NULL_TREE });
      for (struct name_use use : uses)
        {
          tree copy = use.on_edge || is_gimple_assign (use.statement)
                          ? destination_of_copy (use.statement, holder)
                          : NULL_TREE;
          if (!copy && !is_harmless (use.statement, holder))
            return false;
          if (copy && !holders->contains (copy))
            holders->safe_push (copy);
        }
    }
  return holders->length () <= MAX_HOLDERS;
}
