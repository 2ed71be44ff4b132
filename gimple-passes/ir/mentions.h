/* Which statements name each local that is in memory.  */

#ifndef MEMOPT_IR_MENTIONS_H
#define MEMOPT_IR_MENTIONS_H

#include "ir/gcc.h"

struct local
{
  tree decl;
  vec<gimple *> statements; /* PHIs too, but no debug statements.  */
};

struct mention_table
{
  auto_vec<struct local> locals; /* In the order of their first mention.  */
  hash_map<tree, int> index_of_decl;
};

/* Count the current function.  */
struct mention_table *mention_table_new (void);
void mention_table_free (struct mention_table *mention_table);

/* The entry for DECL, or null if it is no ordinary local.  */
const struct local *find_local (struct mention_table *mention_table,
                                tree decl);

/* Whether no statement of LOCAL has been removed since the census.  */
bool is_up_to_date (const struct local *local);

/* The first statement of LOCAL that has a place in the source.  */
gimple *first_statement (const struct local *local);

#endif
