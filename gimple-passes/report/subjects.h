/* What a remark is about.  */

#ifndef MEMOPT_REPORT_SUBJECTS_H
#define MEMOPT_REPORT_SUBJECTS_H

#include "ir/gcc.h"

/* A block as the current function sees it, or something else that can be
   rewritten.  A subject stays valid once its statement is removed.  */
struct subject
{
  gimple *statement;   /* Where it is in the function; may be null.  */
  const char *noun;    /* What it is; null for a block.  */
  const char *name;    /* Its own, or its allocator's; may be null.  */
  HOST_WIDE_INT bytes; /* -1 if it is not a constant.  */
  location_t location; /* Where it is declared, or its allocator called.  */
  const char *callee; /* What STATEMENT calls, if that is not the allocator. */
  profile_count count; /* Of STATEMENT.  */
  uint32_t origin; /* If CALLEE allocates it, the number of its site; or 0.  */
};

/* The block of BYTES that CALL, of the allocator NAME, returns.  */
struct subject block_subject (gimple *call, const char *name,
                              HOST_WIDE_INT bytes);

/* The local VARIABLE, at STATEMENT.  */
struct subject local_subject (tree variable, gimple *statement);

/* CALL itself.  */
struct subject call_subject (gcall *call);

/* The current function, which is a NOUN.  */
struct subject function_subject (const char *noun);

/* Something that is the same in every unit, and has no place.  */
struct subject general_subject (const char *noun, const char *name);

/* The name of DECL as the user knows it, or null if it has none.  The string
   lasts as long as the compilation.  */
const char *user_name (tree decl);

/* Whether PLACE is in a system header, or in the modules that come with gdc.
 */
bool is_in_library (location_t place);
bool is_in_d_library (location_t place);

/* Whether it is in those of druntime.  */
bool is_in_druntime (location_t place);

/* The function of a library that the user's code calls to come to STATEMENT.
 */
tree library_entry_of (const gimple *statement);

/* Where remarks about SUBJECT are shown.  */
dump_user_location_t place_of (const struct subject *subject);

/* A hash that depends on nothing but the source, so that it is the same in
   every build of it.  */
uint32_t rewrite_hash (const struct subject *subject);

/* Another such, which also tells apart the places that a library's code is
   inlined at, and the blocks that one call hands out.  */
uint32_t site_number (const struct subject *subject);

#endif
