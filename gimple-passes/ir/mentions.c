/* Taking the census.  */

#include "ir/mentions.h"

static bool
note_mention (gimple *statement, tree reference, tree, void *data)
{
  struct mention_table *mention_table = (struct mention_table *)data;
  tree decl = get_base_address (reference);
  if (!decl || !is_memory_local (decl))
    return false;
  bool known;
  int &index = mention_table->index_of_decl.get_or_insert (decl, &known);
  if (!known)
    {
      index = mention_table->locals.length ();
      mention_table->locals.safe_push ({ decl, vNULL });
    }
  vec<gimple *> &statements = mention_table->locals[index].statements;
  if (statements.is_empty () || statements.last () != statement)
    statements.safe_push (statement);
  return false;
}

struct mention_table *
mention_table_new (void)
{
  struct mention_table *mention_table = new struct mention_table;
  basic_block block;
  FOR_EACH_BB_FN (block, cfun)
    for (gphi_iterator i = gsi_start_phis (block); !gsi_end_p (i);
         gsi_next (&i))
      walk_references (i.phi (), mention_table, NULL, NULL, note_mention);
  FOR_EACH_STATEMENT (i, cfun)
    walk_references (gsi_stmt (i), mention_table, note_mention, note_mention,
                     note_mention);
  return mention_table;
}

void
mention_table_free (struct mention_table *mention_table)
{
  for (struct local &local : mention_table->locals)
    local.statements.release ();
  delete mention_table;
}

const struct local *
find_local (struct mention_table *mention_table, tree decl)
{
  const int *index = mention_table->index_of_decl.get (decl);
  return index ? &mention_table->locals[*index] : NULL;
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
