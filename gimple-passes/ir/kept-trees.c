/* The plugin's one root for GCC's garbage collector.  */

#include "ir/ir.h"

static vec<tree, va_gc> *kept;

static const struct ggc_root_tab roots[]
    = { { &kept, 1, sizeof (vec<tree, va_gc> *), &gt_ggc_mx_vec_tree_va_gc_,
          &gt_pch_nx_vec_tree_va_gc_ },
        LAST_GGC_ROOT_TAB };

void
register_roots (const char *plugin_name)
{
  register_callback (plugin_name, PLUGIN_REGISTER_GGC_ROOTS, NULL,
                     const_cast<struct ggc_root_tab *> (roots));
}

tree
keep_tree (tree node)
{
  if (node)
    vec_safe_push (kept, node);
  return node;
}
