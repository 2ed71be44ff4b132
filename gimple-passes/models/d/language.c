/* Telling the druntime that comes with gdc from any other.  The front end
   makes a location in object.d for each of that module's types that it uses.
 */

#include "models/d/druntime.h"

#define LAST_KNOWN_RELEASE 14

static bool
ends_with (const char *text, const char *end)
{
  return strlen (text) >= strlen (end)
         && strcmp (text + strlen (text) - strlen (end), end) == 0;
}

static bool
has_own_runtime (void)
{
  bool has_own = is_given (OPT_nostdinc);
  for (unsigned i = 0; i < LINEMAPS_ORDINARY_USED (line_table); i++)
    {
      const char *file
          = LINEMAP_FILE (LINEMAPS_ORDINARY_MAP_AT (line_table, i));
      if (file && ends_with (file, "/include/d/object.d"))
        return false;
      has_own |= file && strcmp (lbasename (file), "object.d") == 0;
    }
  return has_own;
}

bool
is_druntime_known (void)
{
  if (GCC_MAJOR > LAST_KNOWN_RELEASE)
    return false;
  if (in_lto_p)
    return !program_has (TRAIT_OWN_DRUNTIME);
  static const bool is_known = !has_own_runtime ();
  return is_known;
}

bool
is_d_program (void)
{
  if (!in_lto_p)
    return is_compiling_d ();
  for (unsigned i = 0; i < vec_safe_length (all_translation_units); i++)
    if (const char *language
        = TRANSLATION_UNIT_LANGUAGE ((*all_translation_units)[i]))
      if (strcmp (language, D_LANGUAGE) == 0)
        return true;
  return false;
}

bool
is_about_exceptions (tree function)
{
  if (DECL_EXTERNAL (function) && is_d_program () && is_druntime_known ())
    for (const char *start :
         { "_d_throw", "_d_assert", "__gdc_begin_catch",
           "_D6object5Error6__ctor", "_D6object9Exception6__ctor",
           "_D6object9Throwable6__ctor" })
      if (startswith (linker_name (function), start))
        return true;
  return false;
}

bool
runs_destructor (tree function)
{
  const char *name = TREE_PUBLIC (function) ? linker_name (function) : "";
  return startswith (name, "rt_finalize")
         || (startswith (name, "_d_call") && strstr (name, "finalizer"));
}
