/* Keeping a block's first contents through a C++ constructor.

       p = GC_malloc (16);        char object[16] = {};
       T::T (p);            =>    T::T (object);

   A constructor starts by declaring its object undefined.  GCC's summary of
   it, and of what calls it, then says that it overwrites the whole object, so
   zeros that GCC can see would be dropped as dead.  A unit with such zeros
   therefore goes without that part of the summaries.  GCC summarizes each
   function twice: before inlining, and again once it has optimized it.  */

#include "heap/passes.h"

#include "ipa-modref-tree.h"
#include "ipa-modref.h"

static bool distrusted;

static bool
forget_kills (cgraph_node *node, void *)
{
  if (modref_summary *summary = get_modref_function_summary (node))
    FORGET_KILLS (summary);
  return false;
}

void
distrust_kills (void)
{
  cgraph_node *node;
  if (!distrusted)
    FOR_EACH_FUNCTION (node)
      forget_kills (node, NULL);
  distrusted = true;
}

bool
are_kills_distrusted (void)
{
  return distrusted;
}

/* The summary of a function that can be interposed is only to be had through a
   local alias.  */

void
forget_own_kills (void)
{
  cgraph_node::get (current_function_decl)
      ->call_for_symbol_and_aliases (forget_kills, NULL, true);
}
