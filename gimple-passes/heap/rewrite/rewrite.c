/* Rewriting a function or a copy of it.  A copy's statements have the uids of
   the original's, which is how a plan finds them; one that GCC has dropped as
   unreachable while copying is simply not found.  */

#include "heap/rewrite/rewrite.h"

#include "escape/query/collector.h"
#include "heap/plan/partial-escape.h"
#include "heap/rewrite/construct.h"
#include "heap/plan/early-free.h"
#include "runtime/d/growth.h"
#include "runtime/d/matrix.h"
#include "heap/passes.h"
#include "heap/plan/recycling.h"
#include "heap/rewrite/release.h"
#include "ir/initializers.h"
#include "ir/forget.h"
#include "ir/warnings.h"

struct rewriter
{
  const struct clones *clones;
  const struct symbol *symbol;
  const struct plan *plan; /* Null if it has none.  */
  struct layout layout;
  auto_vec<gimple *> statements; /* By uid.  */
  auto_vec<tree> variables;      /* By storage.  */
  auto_vec<struct region> regions;
  auto_vec<struct early_free> early_frees;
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
  gimple *statement
      = point < self->statements.length () ? self->statements[point] : NULL;
  return statement && gimple_bb (statement) ? statement : NULL;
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
  tree variable = build_decl (
      DECL_SOURCE_LOCATION (current_function_decl), VAR_DECL,
      get_identifier (storage->kind == STORAGE_REGION ? STORAGE_PREFIX "region"
                                                      : SLOT_NAME),
      type);
  SET_DECL_ALIGN (variable, storage->align * BITS_PER_UNIT);
  DECL_USER_ALIGN (variable) = true;
  TREE_USED (variable) = TREE_ADDRESSABLE (variable) = true;
  DECL_SEEN_IN_BIND_EXPR_P (variable) = true;
  DECL_CONTEXT (variable) = current_function_decl;
  suppress_warning (variable);
  if (storage->is_root)
    make_root (variable);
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
      self->early_frees.safe_push (storage->kind == STORAGE_EARLY_FREE
                                       ? declare_early_free (storage)
                                       : (struct early_free){});
      tree variable = self->early_frees[i].block;
      if (!variable && !self->layout.dropped[i])
        variable = declare (storage);
      self->variables.safe_push (variable);
      self->regions.safe_push (
          variable && storage->kind == STORAGE_REGION
              ? own_region (variable, storage->is_lent, storage->site)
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
emit_turn (struct emitter *code, const struct storage *storage,
           const struct region *region, const gasm *marker)
{
  auto_vec<tree> roots;
  for (unsigned i = 0; i < gimple_asm_ninputs (marker); i++)
    roots.safe_push (TREE_VALUE (gimple_asm_input_op (marker, i)));
  emit_recycling (code, region, roots, storage->is_linked);
}

static void
emit_death (struct emitter *code, tree variable, const struct region *region,
            int level)
{
  /* The cursor bounds what is in use, unless the halves take turns.  */
  tree end = region && region->limit == region->size && !settings.poison
                 ? emit_read (code, region->cursor)
                 : DECL_SIZE_UNIT (variable);
  if (region)
    emit_empty_region (code, region, level);
  if (overwrites_dead_objects ())
    emit_overwrite (code, variable,
                    region ? emit_read (code, region->cursor) : size_zero_node,
                    end);
}

static void
emit_marker (const struct rewriter *self, struct marker marker,
             gasm *statement)
{
  struct emitter code = emitter_before (statement);
  const struct storage *storage = &self->plan->storage[marker.storage];
  tree variable = self->variables[marker.storage];
  const struct region *region = region_at (self, marker.storage);
  if (storage->kind == STORAGE_EARLY_FREE && marker.kind == MARKER_OPEN)
    emit_assign (&code, variable, null_pointer_node);
  else if (storage->kind == STORAGE_EARLY_FREE)
    emit_early_free (&code, &self->early_frees[marker.storage]);
  else if (marker.kind == MARKER_SHOW)
    emit (&code, build_barrier (variable));
  else if (marker.kind == MARKER_OPEN)
    emit_open_region (&code, region);
  else if (marker.kind == MARKER_TURN)
    emit_turn (&code, storage, region, statement);
  else if (marker.kind == MARKER_DEATH)
    emit_death (&code, variable, region, marker.level);
  else if (marker.kind == MARKER_HOLD)
    emit_floors (&code, region, marker.level, region->size);
  else if (marker.kind == MARKER_RAISE)
    emit_floors (&code, region, marker.level,
                 emit_read (&code, region->cursor));
  else
    {
      if (storage->kind == STORAGE_COLD_SLOT && storage->is_root)
        emit (&code, build_barrier (variable));
      if (storage->kind == STORAGE_COLD_SLOT
          && !settings.disabled[TRANSFORM_SCRUB])
        emit_death (&code, variable, NULL, 0);
      emit (&code, build_end_of_life (variable));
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
          emit_marker (self, marker, as_a<gasm *> (statement));
        remove_statement (statement);
      }
}

/* Calls.  */

/* The one function that the call of INSTANCE can reach, if there is one.  */

static bool
is_only_target (const struct points_to *graph, const struct instance *instance)
{
  const struct constraint *call = &graph->constraints.at[instance->call];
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
  const struct program *program = self->clones->program;
  const struct points_to *graph = self->symbol->graph;
  if (graph->constraints.at[instance->call].instance != NO_INDEX)
    return;
  gcall *call = call_at (self, instance_point (program, graph, instance));
  if (!call || model_of_call (call))
    return;
  int home;
  tree callee = program->symbols[instance->symbol]->decl;
  bool certain = is_only_target (graph, instance);
  if (const struct clone *clone
      = clone_for (self->clones, self->symbol, instance, &self->layout, &home))
    {
      retarget_call (call, callee, clone->node->decl, certain);
      if (gimple_call_fndecl (call)
          && gimple_call_fndecl (call) != clone->node->decl)
        return;
      /* A clone writes to its region, even if it was a const function.  */
      tree type = gimple_call_fntype (call);
      gimple_call_set_fntype (
          call,
          build_qualified_type (type, TYPE_QUALS (type) & ~TYPE_QUAL_CONST));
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
  const struct program *program = self->clones->program;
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

/* Whether nothing can tell if the array that grows at POINT moves.  */

static bool
may_adopt (const struct rewriter *self, int point)
{
  const struct points_to *graph = self->symbol->graph;
  for (struct growth growth : self->symbol->translation->growths)
    if (growth.point == point)
      FOR_EACH_IN (target, graph->values.at[growth.block].targets)
        {
          const struct object *array = &graph->objects.at[target->object];
          if (array->kind == OBJECT_SYMBOL
                  ? array->id != TEXT_SYMBOL
                  : array->kind != OBJECT_FRESH || array->escaped
                        || (array->marks & (MARK_FIXED | MARK_HEAP_ONLY)))
            return false;
        }
  return true;
}

/* Serve the site of the storage at INDEX, if it has one of its own.  */

static void
rewrite_single_site (const struct rewriter *self, int index)
{
  const struct storage *storage = &self->plan->storage[index];
  struct request request;
  for (struct block_use site : self->symbol->translation->sites)
    if (site.point == storage->site && call_at (self, site.point)
        && describe_request (call_at (self, site.point), &request))
      {
        if (storage->kind == STORAGE_EARLY_FREE)
          note_large_block (&request, &self->early_frees[index]);
        else if (storage->kind == STORAGE_COLD_SLOT
                 && !may_be_promoted (self, site.value))
          promote_until_escape (self->clones->program, self->symbol, &request,
                                self->variables[index]);
      }
}

static void
rewrite_site (const struct rewriter *self, struct block_use site)
{
  struct request request;
  gcall *call = call_at (self, site.point);
  if (!call || site.value == VALUE_UNKNOWN
      || !describe_request (call, &request))
    return;
  int object = graph_object_of (self->symbol->graph, site.value);
  int home = self->layout.homes[object],
      rows = rows_at (self->symbol, site.point);
  if (rows != NO_INDEX && self->layout.homes[rows] != home)
    return;
  const struct region *region = region_at (self, home);
  if (home == IN_LENT_REGION)
    {
      struct subject subject = request_subject (&request);
      remark_done (&subject, TRANSFORM_LEND,
                   "goes in the region of a caller that lends one");
    }
  if (request.model->allocator.kind == ALLOCATOR_RESIZE)
    {
      const struct region *old
          = region_for (self, released_at (self, site.point));
      if (old || region)
        guard_resize (&request, old, region, self->layout.sized[object]);
    }
  else if (region && request.model->allocator.kind == ALLOCATOR_GROW)
    grow_in_region (&request, region, may_adopt (self, site.point));
  else if (region && rows != NO_INDEX)
    construct_matrix (&request, region);
  else if (region)
    construct_in_region (&request, region, self->layout.sized[object]);
  else if (home != ON_HEAP)
    construct_in_slot (&request, self->variables[home]);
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
  distrust_kills ();
}

void
rewrite_clone (const struct clones *clones, const struct clone *clone,
               const struct pins *pins)
{
  struct rewriter self;
  self.clones = clones;
  self.symbol = clone->symbol;
  self.plan = clones->plans[clone->symbol->index];
  lay_out (clones, clone, &self.layout);
  push_cfun (DECL_STRUCT_FUNCTION (clone->node->decl));
  if (clone->loan.nodes)
    self.lent = lent_region (
        get_or_create_ssa_default_def (cfun, cfun->static_chain_decl));
  note_removed_calls ();
  find_statements (&self);
  declare_storage (&self);

  remove_clobbers (&self);
  for (struct block_use site : self.symbol->translation->sites)
    if (const gcall *call = call_at (&self, site.point))
      forget_safelen (call);
  for (unsigned i = 0; i < self.variables.length (); i++)
    rewrite_single_site (&self, i);
  replace_markers (&self);
  FOR_EACH_IN (instance, self.symbol->graph->instances)
    redirect_instance (&self, instance);
  apply_pins (&self, pins);
  for (struct block_use site : self.symbol->translation->sites)
    rewrite_site (&self, site);
  for (struct block_use release : self.symbol->translation->releases)
    rewrite_free (&self, release);

  forget_points_to ();
  finish_rewriting ();
  cgraph_edge::rebuild_edges ();
  pop_cfun ();
}
