/* Whether code is D's.  */

#ifndef MEMOPT_MODELS_D_LANGUAGE_H
#define MEMOPT_MODELS_D_LANGUAGE_H

#include "ir/notes.h"

#define D_LANGUAGE "GNU D"

/* Whether memopt has been checked against the program's runtime library.  If
   not, nothing may rest on what that does, or on its layouts.  */
bool is_druntime_known (void);

/* At link time this is false, whatever the languages.  */

inline bool
is_compiling_d (void)
{
  return strcmp (lang_hooks.name, D_LANGUAGE) == 0;
}

/* Whether the current function is in a module that such a library knows.  */

inline bool
can_call_druntime (void)
{
  return has_note (current_function_decl, NOTE_REGISTERED);
}

/* Whether STATEMENT calls the library's function NAME, with COUNT arguments.
 */

inline bool
is_runtime_call (const gimple *statement, const char *name, unsigned count)
{
  tree callee = callee_of (statement);
  return callee && DECL_EXTERNAL (callee)
         && strcmp (linker_name (callee), name) == 0
         && gimple_call_num_args (statement) == count;
}

/* Whether gdc made DECL from a template, and the user has not marked it weak.
 */

inline bool
is_d_template_instance (tree decl)
{
  return is_compiling_d () && D_INSTANTIATED_P (decl)
         && !has_note (decl, NOTE_MARKED_WEAK);
}

#endif
