/* Telling the user that the link line lacks the plugin.

   Under -flto nearly all of memopt's work is done at link time, and without
   the plugin there none of its code runs to say so.  So a unit that allocates
   carries a directive that makes the assembler warn, and the plugin takes the
   directive out again when it is present.  */

#include "lto/link-time.h"

static const char directive[]
    = ".ifndef .Lmemopt_warned\n"
      ".set .Lmemopt_warned, 1\n"
      ".warning \"memopt: compiled with -fplugin=memopt.so but linked without "
      "it; "
      "with -flto the link command needs the plugin too\"\n"
      ".endif";

void
plant_link_warning (void)
{
  cgraph_node *node;
  FOR_EACH_FUNCTION (node)
    if (optimize && node->callers && is_allocator (node->decl))
      {
        symtab->finalize_toplevel_asm (
            build_string (strlen (directive), directive));
        return;
      }
}

void
remove_link_warnings (void)
{
  for (asm_node *node = symtab->first_asm_symbol (); node;
       node = static_cast<asm_node *> (node->next))
    if (strcmp (TREE_STRING_POINTER (node->asm_str), directive) == 0)
      node->asm_str = build_string (1, "\n");
}
