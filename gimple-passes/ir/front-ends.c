/* A language may mean more by its code than GIMPLE says, as Go does by its
   frames and Ada by its secondary stack.  */

#include "ir/ir.h"

#include "langhooks.h"

/* C, C++ and Fortran have the year of their standard after their names.  */

static bool
is_tested (const char *language)
{
  for (const char *name :
       { "GNU C", "GNU C++", "GNU D", "GNU Fortran", "GNU GIMPLE" })
    if (startswith (language, name)
        && (!language[strlen (name)] || ISDIGIT (language[strlen (name)])))
      return true;
  return false;
}

bool
is_front_end_tested (void)
{
  return is_tested (lang_hooks.name);
}

void
leave_other_languages_alone (void)
{
  cgraph_node *node;
  FOR_EACH_DEFINED_FUNCTION (node)
    if (const_tree unit = get_ultimate_context (node->decl))
      if (TREE_CODE (unit) == TRANSLATION_UNIT_DECL
          && TRANSLATION_UNIT_LANGUAGE (unit)
          && !is_tested (TRANSLATION_UNIT_LANGUAGE (unit)))
        add_attribute (node->decl, LEAVE_ALONE_ATTRIBUTE, NULL_TREE);
}
