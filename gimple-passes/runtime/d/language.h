/* Whether code is D's.  */

#ifndef MEMOPT_RUNTIME_D_LANGUAGE_H
#define MEMOPT_RUNTIME_D_LANGUAGE_H

#include "ir/gcc.h"

#define D_LANGUAGE "GNU D"

/* At link time this is false, whatever the languages.  */

inline bool
is_compiling_d (void)
{
  return strcmp (lang_hooks.name, D_LANGUAGE) == 0;
}

/* Whether gdc made DECL from a template.  */

inline bool
is_d_template_instance (tree decl)
{
  return is_compiling_d () && D_INSTANTIATED_P (decl);
}

#endif
