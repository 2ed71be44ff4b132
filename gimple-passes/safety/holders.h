/* The places in one function's frame that can be followed exactly, as holders
   of a pointer.  */

#ifndef MEMOPT_SAFETY_HOLDERS_H
#define MEMOPT_SAFETY_HOLDERS_H

#include "escape/translate/program.h"

/* The offset of a holder that is an SSA name itself.  */
#define ITSELF (-1)

/* The SSA name BASE, or the word at OFFSET in it.  The BASE of a word is a
   local variable, or a parameter that points into a caller's.  */
struct holder
{
  tree base;
  HOST_WIDE_INT offset;
};

/* A bit for each holder of a table.  */
typedef uint64_t holder_set;

/* The holders of the current function.  */
struct holder_table;

/* Only the parameters with a bit in PRIVATE_PARAMETERS may be bases: nothing
   else leads to what they point to.  */
struct holder_table *holder_table_new (const struct symbol *symbol,
                                       const struct program *program,
                                       const struct points *points,
                                       unsigned private_parameters);
void holder_table_free (struct holder_table *self);

/* The bit of HOLDER.  If the table is full and lacks it, 0.  The top bit is
   never used.  */
holder_set holder_bit (struct holder_table *self, struct holder holder);

/* The holder whose bit is the lowest of SET.  */
struct holder first_holder (const struct holder_table *self, holder_set set);

/* Set BITS to each subset of SET that lacks its lower bits, in turn.  */
#define FOR_EACH_HOLDER(bits, set)                                            \
  for (holder_set bits = (set); (bits); (bits) &= (bits)-1)

/* Return the word at which the memory REFERENCE starts, or that POINTER points
   to.  Its base is null unless each store to it is seen: its address goes only
   to callees that keep no copy.  */
struct holder word_at (struct holder_table *self, tree reference);
struct holder word_behind (struct holder_table *self, tree pointer);

/* Those words of SET that overlap the SIZE bytes from START; or, if SIZE is
   negative, that have its base.  */
holder_set words_within (const struct holder_table *self, holder_set set,
                         struct holder start, HOST_WIDE_INT size);

/* Whether one of SET may yet be read at POINT, so that a collector sees it. */
bool is_any_live (struct holder_table *self, holder_set set, int point);

/* The symbol with the analyzed body that CALL calls by name, or null.  */
const struct symbol *analyzed_callee (const struct program *program,
                                      const gcall *call);

#endif
