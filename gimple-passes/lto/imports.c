/* Imports.  A partition sees only its own functions, yet a clone of a
   factory is made where the caller's frame is planned.

   GCC puts a COMDAT function in every partition that refers to it.  So the
   whole-program stage makes a virtual clone of the factory, with all that
   has been inlined into it, calls it COMDAT, and has each caller refer to it.
   The partition analyzes and copies this *import* in the factory's stead.
   The import itself is never called or emitted.  */

#include "lto/link-time.h"

#include "alloc-pool.h"
#include "symbol-summary.h"
#include "symtab-clones.h"
#if __has_include("ipa-cp.h")
#include "ipa-cp.h"
#endif
#include "ipa-prop.h"
#include "ipa-fnsummary.h"

#include "ir/ir.h"
#include "heap/plan/planner.h"

/* Return the changes that give a clone of NODE the parameters that NODE has.
   With none, it would inherit NODE's own and undergo them a second time.  */

static ipa_param_adjustments *
same_parameters (cgraph_node *node)
{
  const clone_info *info = clone_info::get (node);
  if (!info || !info->param_adjustments)
    return NULL;
  const ipa_param_adjustments *earlier = info->param_adjustments;
  vec<ipa_adjusted_param, va_gc> *parameters
      = vec_safe_copy (earlier->m_adj_params);
  for (unsigned i = 0; i < vec_safe_length (parameters); i++)
    {
      (*parameters)[i].prev_clone_adjustment = true;
      (*parameters)[i].prev_clone_index = i;
    }
  return new (ggc_alloc<ipa_param_adjustments> ()) ipa_param_adjustments (
      parameters, earlier->m_always_copy_start, earlier->m_skip_return);
}

/* Give CALLER, which is inlined into ROOT or is ROOT, inlined callees of its
   own.  */

static void
clone_inlined_callees (cgraph_node *caller, cgraph_node *root)
{
  for (cgraph_edge *call = caller->callees; call; call = call->next_callee)
    if (!call->inline_failed)
      {
        cgraph_node *callee = call->callee;
        cgraph_node *copy = callee->create_clone (
            callee->decl, callee->count, false, vNULL, true, root, NULL, NULL);
        copy->used_as_abstract_origin = callee->used_as_abstract_origin;
        call->redirect_callee (copy);
        clone_inlined_callees (copy, root);
      }
}

static cgraph_node *
create_import (cgraph_node *node)
{
  cgraph_node *import = node->create_virtual_clone (
      vNULL, NULL, same_parameters (node), "import", node->get_uid ());
  clone_inlined_callees (import, import);
  tree decl = import->decl;
  set_note (decl, NOTE_IMPORT_OF, build_tree_list (NULL_TREE, node->decl));
  TREE_PUBLIC (decl) = DECL_COMDAT (decl) = DECL_WEAK (decl) = true;
  import->set_comdat_group (DECL_ASSEMBLER_NAME (decl));
  import->externally_visible = true;
  import->local = false;
  update_interposition (import);
  return import;
}

static int
size_of_function (cgraph_node *node)
{
  const ipa_size_summary *summary
      = ipa_size_summaries ? ipa_size_summaries->get (node) : NULL;
  return summary && !node->inlined_to ? summary->size : 0;
}

static void
choose_functions_to_clone (struct program *program, bitmap cloned)
{
  auto_vec<struct occurrence> occurrences;
  HOST_WIDE_INT program_size = 0;
  cgraph_node *node;
  FOR_EACH_DEFINED_FUNCTION (node)
    {
      program_size += size_of_function (node);
      if (struct symbol *symbol
          = node->alias ? NULL : original_symbol (program, node))
        {
          symbol->size = MAX (symbol->size, size_of_function (node));
          occurrences.safe_push ({ node, symbol });
        }
    }
  share_out_code_budget (program, occurrences, program_size, cloned);
}

static bool
is_importable (cgraph_node *node)
{
  return !node->inlined_to && !node->alias && !node->thunk
         && !uses_comdat_local (node) && has_note (node->decl, NOTE_SUMMARY);
}

/* Add to CALLERS, a vector, the functions that call CALLEE or take its
   address.  */

static bool
add_callers (cgraph_node *callee, void *callers)
{
  auto_vec<symtab_node *> users;
  find_users (callee, &users);
  for (symtab_node *user : users)
    if (cgraph_node *function = dyn_cast<cgraph_node *> (user))
      {
        function = outermost (function);
        if (!function->thunk && !function->alias)
          ((vec<cgraph_node *> *)callers)->safe_push (function);
      }
  return false;
}

/* An import that nothing referred to would be in no partition.  */

static bool
has_callers (cgraph_node *node)
{
  auto_vec<cgraph_node *> callers;
  node->call_for_symbol_and_aliases (add_callers, &callers, true);
  return !callers.is_empty ();
}

static void
refer_from_callers (cgraph_node *original, cgraph_node *import)
{
  auto_vec<cgraph_node *> callers;
  hash_set<cgraph_node *> done;
  original->call_for_symbol_and_aliases (add_callers, &callers, true);
  for (cgraph_node *caller : callers)
    if (!done.add (caller))
      caller->create_reference (import, IPA_REF_ADDR);
}

void
create_imports (struct program *program)
{
  auto_bitmap cloned;
  choose_functions_to_clone (program, cloned);
  if (flag_lto_partition == LTO_PARTITION_ONE)
    return;
  auto_vec<cgraph_node *> originals, imports;
  cgraph_node *node;
  FOR_EACH_DEFINED_FUNCTION (node)
    if (is_importable (node) && has_callers (node)
        && bitmap_bit_p (cloned, original_symbol (program, node)->index))
      originals.safe_push (node);
  for (cgraph_node *original : originals)
    imports.safe_push (create_import (original));
  for (unsigned i = 0; i < imports.length (); i++)
    refer_from_callers (originals[i], imports[i]);
}

void
adopt_imports (hash_map<tree, cgraph_node *> *imports)
{
  cgraph_node *node;
  FOR_EACH_FUNCTION (node)
    if (tree original = note_values (node->decl, NOTE_IMPORT_OF))
      {
        node->remove_all_referring ();
        if (!node->definition)
          continue;
        imports->put (TREE_VALUE (original), node);
        node->set_comdat_group (NULL_TREE);
        node->make_decl_local ();
        node->externally_visible = node->force_output = node->forced_by_abi
            = false;
        node->used_from_other_partition = node->address_taken = false;
      }
}
