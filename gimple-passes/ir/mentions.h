/* The table of mentions: where the current function names each variable of its
   frame that is in memory.  Debug statements do not count.  */

#ifndef MEMOPT_IR_MENTIONS_H
#define MEMOPT_IR_MENTIONS_H

#include "ir/points.h"

enum mention_kind
{
  MENTION_LOAD,
  MENTION_STORE, /* Or a clobber.  */
  MENTION_ADDRESS
};

struct mention
{
  enum mention_kind kind;
  gimple *statement;
  tree reference;
  edge on_edge; /* For a PHI, the edge that the address comes in on.  */
};

/* A local, a parameter or the result.  */
struct local
{
  tree decl;
  bool is_ordinary; /* By is_memory_local.  */
  vec<struct mention> mentions;
  vec<gimple *> statements; /* Those of MENTIONS, once each.  */
};

struct mention_table
{
  auto_vec<struct local> locals; /* In the order of their first mention.  */
  hash_map<tree, int> index_of_decl;
};

struct mention_table *mention_table_new (void);
void mention_table_free (struct mention_table *table);

/* The entry for DECL.  It is empty if nothing names DECL.  */
const struct local *find_local (struct mention_table *table, tree decl);

/* Put in HOLDERS the name or local START, and all that it is copied to. Return
   false unless IS_HARMLESS says so of each other use of them.  */
bool follow_copies (struct mention_table *table, tree start,
                    bool (*is_harmless) (gimple *statement, tree holder),
                    vec<tree> *holders);

/* Whether no statement of LOCAL has been removed since the table was made.  */
bool is_up_to_date (const struct local *local);

/* The first statement of LOCAL that has a place in the source, or null.  */
gimple *first_statement (const struct local *local);

/* The point of MENTION.  The end of a block stands for the PHIs that it
   feeds.  */
int mention_point (const struct points *points, struct mention mention);

/* These add to LIST, in order, the points that clobber LOCAL or a part of it,
   and those that name it otherwise.  */
void find_clobbers (const struct local *local, vec<int> *list);
void find_mentions (const struct points *points, const struct local *local,
                    vec<int> *list);

/* Return the points that follow a mention of LOCAL, up to the end of its
   scope. GIMPLE does not mark where a scope starts.  */
sbitmap points_in_scope (const struct points *points,
                         const struct local *local);

/* Return the points at which GCC takes LOCAL to need its stack slot.  For
   that, any clobber of the whole variable ends its life.  */
sbitmap points_in_slot (const struct points *points,
                        const struct local *local);

#endif
