/* Telling the druntime that comes with gdc from any other.  The front end
   makes a location in object.d for each of that module's types that it uses.
 */

#include "models/d/language.h"

#include "ir/environment.h"
#include "models/traits.h"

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
