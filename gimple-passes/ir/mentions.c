/* Taking the census.  */

#include "ir/mentions.h"

static bool
note_mention (gimple *statement, tree reference, tree, void *data)
{
  struct census *census = (struct census *)data;
  tree decl = get_base_address (reference);
  if (!decl || !is_memory_local (decl))
    return false;
  bool known;
  int &index = census->index_of_decl.get_or_insert (decl, &known);
  if (!known)
    {
      index = census->locals.length ();
      census->locals.safe_push ({ decl, vNULL });
    }
  vec<gimple *> &statements = census->locals[index].statements;
  if (statements.is_empty () || statements.last () != statement)
    statements.safe_push (statement);
  return false;
}

struct census *
census_new (void)
{
  struct census *census = new struct census;
  basic_block block;
  FOR_EACH_BB_FN (block, cfun)
    for (gphi_iterator i = gsi_start_phis (block); !gsi_end_p (i);
         gsi_next (&i))
      walk_references (i.phi (), census, NULL, NULL, note_mention);
  FOR_EACH_STATEMENT (i, cfun)
    walk_references (gsi_stmt (i), census, note_mention, note_mention,
                     note_mention);
  return census;
}

void
census_free (struct census *census)
{
  for (struct local &local : census->locals)
    local.statements.release ();
  delete census;
}

const struct local *
census_find (struct census *census, tree decl)
{
  const int *index = census->index_of_decl.get (decl);
  return index ? &census->locals[*index] : NULL;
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
