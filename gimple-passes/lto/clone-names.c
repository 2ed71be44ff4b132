/* Naming clones by what they do.

   Two partitions may number the nodes of a summary differently, so a loan is
   no name.  What a caller relies on is which calls of the clone use the lent
   region, and how, and the same for the clones that it passes the region to.
   The name is a digest of just that.  What a clone does with its own frame
   is its own business, and may differ from copy to copy.  */

#include "lto/clone-names.h"

#include "lto/shared-summaries.h"

#include "md5.h"
#include "varasm.h"

struct description
{
  const struct clones *clones;
  auto_vec<const struct clone *> parts; /* The clones that it covers.  */
  struct md5_ctx digest;
};

static void
add_number (struct description *self, int number)
{
  md5_process_bytes (&number, sizeof number, &self->digest);
}

static bool
is_lent (const struct description *self, const struct clone *clone,
         const struct layout *layout, int value)
{
  const struct symbol *symbol = clone->symbol;
  return region_of_value (self->clones->plans[symbol->index], symbol->graph,
                          layout, value)
         == IN_LENT_REGION;
}

static void
add_blocks (struct description *self, const struct clone *clone,
            const struct layout *layout)
{
  const struct symbol *symbol = clone->symbol;
  for (struct block_use site : symbol->translation->sites)
    {
      add_number (self, site.point);
      bool lent = is_lent (self, clone, layout, site.value);
      add_number (
          self,
          lent ? 1 + layout->sized[graph_object_of (symbol->graph, site.value)]
               : 0);
    }
  for (struct block_use release : symbol->translation->releases)
    {
      add_number (self, release.point);
      add_number (self, is_lent (self, clone, layout, release.value));
    }
}

static void
add_calls (struct description *self, const struct clone *clone,
           const struct layout *layout)
{
  const struct points_to *graph = clone->symbol->graph;
  FOR_EACH_IN (instance, graph->instances)
    {
      int home;
      const struct clone *callee
          = clone_for (self->clones, clone->symbol, instance, layout, &home);
      if (!callee || home != IN_LENT_REGION)
        continue;
      unsigned part = 0;
      while (part < self->parts.length () && self->parts[part] != callee)
        part++;
      if (part == self->parts.length ())
        self->parts.safe_push (callee);
      add_number (self,
                  instance_point (self->clones->program, graph, instance));
      add_number (self, part);
    }
}

/* Add CLONE to the description, unless its function has no number that is
   the same in all partitions.  */

static bool
add_clone (struct description *self, const struct clone *clone)
{
  int number = shared_number (clone->symbol->decl);
  if (number == NO_INDEX)
    return false;
  struct layout layout;
  lay_out (self->clones, clone, &layout);
  add_number (self, -1);
  add_number (self, number);
  add_number (self, clone->symbol->translation->point_count);
  add_blocks (self, clone, &layout);
  add_calls (self, clone, &layout);
  return true;
}

/* Return the name for CLONE, or null.  */

static tree
name_for (const struct clones *clones, const struct clone *clone)
{
  struct description description;
  description.clones = clones;
  description.parts.safe_push (clone);
  md5_init_ctx (&description.digest);
  for (unsigned i = 0; i < description.parts.length (); i++)
    if (!add_clone (&description, description.parts[i]))
      return NULL_TREE;
  uint64_t digest[2];
  md5_finish_ctx (&description.digest, digest);
  const char *function = linker_name (clone->symbol->decl);
  char *name = xasprintf ("%.*s.memopt.%" PRIu64, (int)strcspn (function, "."),
                          function, digest[0]);
  tree identifier = get_identifier (name);
  free (name);
  return identifier;
}

static void
make_comdat (cgraph_node *node, tree name)
{
  tree decl = node->decl;
  symtab->change_decl_assembler_name (decl, name);
  TREE_PUBLIC (decl) = DECL_COMDAT (decl) = true;
  DECL_VISIBILITY (decl) = VISIBILITY_HIDDEN;
  DECL_VISIBILITY_SPECIFIED (decl) = true;
  make_decl_one_only (decl, name);
  node->externally_visible = true;
  node->local = node->unique_name = false;
  node->resolution = LDPR_UNKNOWN;
  update_interposition (node);
}

void
make_clones_mergeable (const struct clones *clones)
{
  /* The numbers of functions mean nothing outside one link.  */
  if (!flag_ltrans || flag_incremental_link || !HAVE_COMDAT_GROUP)
    return;
  for (const struct clone &clone : clones->list)
    if (tree name = name_for (clones, &clone))
      if (!symtab_node::get_for_asmname (name) && !clone.node->get_section ())
        make_comdat (clone.node, name);
}
