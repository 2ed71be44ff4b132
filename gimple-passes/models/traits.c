/* Finding traits.  A set of them has a bit for each.  */

#include "models/models.h"

static unsigned
traits_shown_by (const cgraph_node *node)
{
  if (flag_ltrans && has_note (node->decl, NOTE_TRAITS))
    return note_number (node->decl, NOTE_TRAITS);
  unsigned traits = has_note (node->decl, NOTE_TAGGED_WORDS)
                    << TRAIT_TAGGED_WORDS;
  if (!TREE_PUBLIC (node->decl))
    return traits;
  const char *name = linker_name (node->decl);
  const struct model *own = node->definition && !DECL_EXTERNAL (node->decl)
                                ? line_for (node->decl)
                                : NULL;
  return traits | (own && own->scope == SCOPE_REMOVABLE) << TRAIT_OWN_ALLOCATOR
         | startswith (name, "register_printf_") << TRAIT_PRINTF_HANDLERS
         | startswith (name, "scm_") << TRAIT_CONTINUATIONS
         | startswith (name, "GC_") << TRAIT_COLLECTED_MALLOC
         | has_note (node->decl, NOTE_OWN_DRUNTIME) << TRAIT_OWN_DRUNTIME;
}

/* A partition is not told what is being linked.  */

static unsigned
find_traits (void)
{
  unsigned traits = (flag_shlib && !flag_ltrans) << TRAIT_LIBRARY;
  cgraph_node *node;
  FOR_EACH_FUNCTION (node)
    traits |= traits_shown_by (node);
  return traits;
}

bool
program_has (enum trait trait)
{
  static const unsigned traits = find_traits ();
  return traits >> trait & 1;
}

void
share_traits (void)
{
  unsigned traits = find_traits ();
  tree value = number_list (traits);
  cgraph_node *node;
  if (traits)
    FOR_EACH_DEFINED_FUNCTION (node)
      set_note (node->decl, NOTE_TRAITS, value);
}
