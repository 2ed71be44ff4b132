/* Rewriting a function or a copy of it.  A copy's statements have the uids of
   the original's, which is how a plan finds them; one that GCC has dropped as
   unreachable while copying is simply not found.  */

#include "heap/rewrite.h"

#include "heap/construct.h"
#include "heap/release.h"
#include "runtime/initializers.h"

/* The byte that "poison" fills dead objects with.  No pointer made of it is
   valid.  */
#define POISON 0xDB

struct rewriter
{
  const struct variants *variants;
  const struct symbol *symbol;
  const struct plan *plan; /* Null if it has none.  */
  struct layout layout;
  auto_vec<gimple *> statements; /* By uid.  */
  auto_vec<tree> variables;      /* By storage.  */
  auto_vec<struct region> regions;
  struct region lent;
};

static void
find_statements (struct rewriter *self)
{
  FOR_EACH_STATEMENT (i, cfun)
    {
      unsigned uid = gimple_uid (gsi_stmt (i));
      if (uid >= self->statements.length ())
        self->statements.safe_grow_cleared (uid + 1);
      gcc_assert (!uid || !self->statements[uid]);
      self->statements[uid] = gsi_stmt (i);
    }
}

static gimple *
statement_at (const struct rewriter *self, unsigned point)
{
  return point < self->statements.length () ? self->statements[point] : NULL;
}

static gcall *
call_at (const struct rewriter *self, int point)
{
  return safe_dyn_cast<gcall *> (statement_at (self, point));
}

/* Storage.  */

/* The variable is an array of bytes, so that it can take any type, and it has
   a name, so that a debugger can follow pointers into it.  */

static tree
declare (const struct storage *storage)
{
  tree type = build_array_type_nelts (unsigned_char_type_node, storage->size);
  tree variable
      = build_decl (DECL_SOURCE_LOCATION (current_function_decl), VAR_DECL,
                    get_identifier (storage->is_region ? "__memopt_region"
                                                       : "__memopt_object"),
                    type);
  SET_DECL_ALIGN (variable, storage->align * BITS_PER_UNIT);
  DECL_USER_ALIGN (variable) = DECL_ARTIFICIAL (variable) = true;
  TREE_USED (variable) = TREE_ADDRESSABLE (variable) = true;
  DECL_SEEN_IN_BIND_EXPR_P (variable) = true;
  DECL_CONTEXT (variable) = current_function_decl;
  suppress_warning (variable);
  tree scope = DECL_INITIAL (current_function_decl);
  BLOCK_VARS (scope) = chainon (BLOCK_VARS (scope), variable);
  add_local_decl (cfun, variable);
  return variable;
}

static void
declare_storage (struct rewriter *self)
{
  for (unsigned i = 0; i < self->layout.dropped.length (); i++)
    {
      const struct storage *storage = &self->plan->storage[i];
      tree variable = self->layout.dropped[i] ? NULL_TREE : declare (storage);
      self->variables.safe_push (variable);
      self->regions.safe_push (variable && storage->is_region
                                   ? own_region (variable, storage->is_lent)
                                   : (struct region){});
    }
}

/* The region that HOME is, or null.  */

static const struct region *
region_at (const struct rewriter *self, int home)
{
  if (home == IN_LENT_REGION)
    return &self->lent;
  return home != ON_HEAP && self->regions[home].start ? &self->regions[home]
                                                      : NULL;
}

static const struct region *
region_for (const struct rewriter *self, int value)
{
  return region_at (self, region_of_value (self->plan, self->symbol->graph,
                                           &self->layout, value));
}

static bool
may_be_promoted (const struct rewriter *self, int value)
{
  FOR_EACH_IN (target, self->symbol->graph->values.at[value].targets)
    if (self->layout.homes[target->object] != ON_HEAP)
      return true;
  return false;
}

/* Markers.  */

static void
emit_poison (struct emitter *code, tree variable, bool has_header)
{
  HOST_WIDE_INT first = has_header ? REGION_HEADER_BYTES : 0;
  tree start
      = emit_offset (code, build_fold_addr_expr (variable), size_int (first));
  emit_memset (code, start, POISON,
               size_int (tree_to_shwi (DECL_SIZE_UNIT (variable)) - first));
  /* Pretend to read it, or GCC would delete the stores.  */
  vec<tree, va_gc> *inputs = NULL;
  vec_safe_push (
      inputs,
      build_tree_list (build_tree_list (NULL_TREE, build_string (2, "m")),
                       variable));
  gasm *reader = gimple_build_asm_vec ("", inputs, NULL, NULL, NULL);
  gimple_asm_set_volatile (reader, true);
  emit (code, reader);
}

static void
emit_marker (const struct rewriter *self, struct emitter *code,
             struct marker marker)
{
  tree variable = self->variables[marker.storage];
  const struct region *region = region_at (self, marker.storage);
  if (marker.kind == MARKER_OPEN)
    emit_open_region (code, region);
  else if (marker.kind == MARKER_END)
    emit (code,
          gimple_build_assign (
              variable, build_clobber (TREE_TYPE (variable), CLOBBER_EOL)));
  else
    {
      if (settings.poison)
        emit_poison (code, variable, region && region->has_header);
      if (region)
        emit_empty_region (code, region);
    }
}

static void
replace_markers (const struct rewriter *self)
{
  for (unsigned i = 0; self->plan && i < self->plan->markers.length (); i++)
    if (gimple *statement = statement_at (self, self->plan->point_count + i))
      {
        struct marker marker = self->plan->markers[i];
        if (self->variables[marker.storage])
          {
            struct emitter code = emitter_before (statement);
            emit_marker (self, &code, marker);
          }
        remove_statement (statement);
      }
}

/* Calls.  */

/* The one function that the call of INSTANCE can reach, if there is one.  */

static bool
is_only_target (const struct points_to *graph, const struct instance *instance)
{
  const struct step *call = &graph->steps.at[instance->call];
  return graph->values.at[call->fact.other].targets.count == 1;
}

static bool
passes_promoted_object (const struct rewriter *self,
                        const struct instance *instance)
{
  for (int input = VALUE_FIRST_PARAMETER;
       input < facts_inputs_end (instance->summary); input++)
    if (may_be_promoted (self, instance_value (instance, input)))
      return true;
  return false;
}

/* Hand the region to the callee of INSTANCE if it needs it.  Otherwise, if it
   is a method of a promoted object, at least call it directly.  */

static void
redirect_instance (const struct rewriter *self,
                   const struct instance *instance)
{
  const struct program *program = self->variants->program;
  const struct points_to *graph = self->symbol->graph;
  if (graph->steps.at[instance->call].instance != NO_INDEX)
    return;
  gcall *call = call_at (self, instance_point (program, graph, instance));
  if (!call || model_of_call (call))
    return;
  int home;
  tree callee = program->symbols[instance->symbol]->decl;
  bool certain = is_only_target (graph, instance);
  if (const struct variant *variant = variant_for (
          self->variants, self->symbol, instance, &self->layout, &home))
    {
      retarget_call (call, callee, variant->node->decl, certain);
      if (gimple_call_fndecl (call)
          && gimple_call_fndecl (call) != variant->node->decl)
        return;
      gimple_call_set_chain (call,
                             unshare_expr (region_at (self, home)->start));
      update_stmt (call);
    }
  else if (certain && !gimple_call_fndecl (call) && can_refer_to (callee)
           && passes_promoted_object (self, instance))
    retarget_call (call, callee, callee, true);
}

static void
apply_pins (const struct rewriter *self, const struct pins *pins)
{
  const struct program *program = self->variants->program;
  for (struct pin pin : pins->by_function[self->symbol->index])
    if (gcall *call = call_at (self, pin.point))
      retarget_call (call, program->symbols[pin.target]->decl,
                     local_name_for (program, pin.target)->decl, false);
}

/* Blocks.  */

/* The value of the block that the call at POINT frees or resizes.  */

static int
released_at (const struct rewriter *self, int point)
{
  for (struct block_use release : self->symbol->translation->releases)
    if (release.point == point)
      return release.value;
  gcc_unreachable ();
}

static void
rewrite_site (const struct rewriter *self, struct block_use site)
{
  struct allocation allocation;
  gcall *call = call_at (self, site.point);
  if (!call || site.value == VALUE_UNKNOWN
      || !describe_allocation (call, &allocation))
    return;
  int object = graph_object_of (self->symbol->graph, site.value);
  int home = self->layout.homes[object];
  const struct region *region = region_at (self, home);
  if (home == IN_LENT_REGION)
    {
      struct subject subject = allocation_subject (&allocation);
      remark_done (&subject, TRANSFORM_LEND,
                   "goes in the region of a caller that lends one");
    }
  if (allocation.model->allocator.kind == ALLOCATOR_RESIZE)
    {
      const struct region *old
          = region_for (self, released_at (self, site.point));
      if (old || region)
        guard_resize (&allocation, old, region, self->layout.sized[object]);
    }
  else if (region)
    construct_in_region (&allocation, region, self->layout.sized[object]);
  else if (home != ON_HEAP)
    construct_in_slot (&allocation, self->variables[home]);
}

static void
rewrite_free (const struct rewriter *self, struct block_use release)
{
  gcall *call = call_at (self, release.point);
  if (call && !is_allocator (gimple_call_fndecl (call))
      && may_be_promoted (self, release.value))
    guard_free (call, region_for (self, release.value));
}

/* A C++ constructor starts by declaring its object undefined, which would let
   GCC drop the zeroing now that it can see it.  */

static void
remove_clobbers (const struct rewriter *self)
{
  for (struct block_use clobber : self->symbol->translation->clobbers)
    if (gimple *statement = statement_at (self, clobber.point))
      if (may_be_promoted (self, clobber.value))
        remove_statement (statement);
}

/* What GCC knew of where pointers point leaves out the new variables.  */

static void
forget_points_to (void)
{
  unsigned version;
  tree name;
  FOR_EACH_SSA_NAME (version, name, cfun)
    if (POINTER_TYPE_P (TREE_TYPE (name)) && SSA_NAME_PTR_INFO (name))
      pt_solution_reset (&SSA_NAME_PTR_INFO (name)->pt);
  FOR_EACH_STATEMENT (i, cfun)
    if (gcall *call = dyn_cast<gcall *> (gsi_stmt (i)))
      gimple_call_reset_alias_info (call);
  pt_solution_reset (&cfun->gimple_df->escaped);
  cfun->gimple_df->ipa_pta = false;
}

void
rewrite_variant (const struct variants *variants,
                 const struct variant *variant, const struct pins *pins)
{
  struct rewriter self;
  self.variants = variants;
  self.symbol = variant->symbol;
  self.plan = variants->plans[variant->symbol->index];
  lay_out (variants, variant, &self.layout);
  push_cfun (DECL_STRUCT_FUNCTION (variant->node->decl));
  if (variant->loan.nodes)
    self.lent = lent_region (
        get_or_create_ssa_default_def (cfun, cfun->static_chain_decl));
  find_statements (&self);
  declare_storage (&self);

  remove_clobbers (&self);
  replace_markers (&self);
  FOR_EACH_IN (instance, self.symbol->graph->instances)
    redirect_instance (&self, instance);
  apply_pins (&self, pins);
  for (struct block_use site : self.symbol->translation->sites)
    rewrite_site (&self, site);
  for (struct block_use release : self.symbol->translation->releases)
    rewrite_free (&self, release);

  finish_rewriting ();
  forget_points_to ();
  cgraph_edge::rebuild_edges ();
  pop_cfun ();
}
