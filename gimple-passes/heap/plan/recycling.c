/* Recycling.  In

       for (...)
         sum = add (sum, x);

   something is always alive, so the region is never emptied and would soon be
   full.  So it is cut in two.  Each round of the loop looks at the few
   pointers that are live on entry, and starts afresh in a half that none
   points into.

   That is safe if those pointers lead to all that is alive.  They do if an
   object only ever points to others that were made with no turn in between,
   which are in its own half.  Such an object may have overflowed to the heap,
   so a pointer to anywhere else then holds both halves.  */

#include "heap/plan/recycling.h"

#include "heap/rewrite/construct.h"
#include "heap/plan/clones.h"

#define MAX_ROOTS 4
#define MAX_COPIES 16

/* By value: the one constraint that defines it, NO_INDEX if none does, or
 * this.  */
#define MANY_CONSTRAINTS (-2)

static void
find_definitions (const struct points_to *graph, vec<int> *definitions)
{
  definitions->safe_grow (graph->values.count);
  for (int &definition : *definitions)
    definition = NO_INDEX;
  for (int i = 0; i < graph->constraints.count; i++)
    {
      const struct fact *fact = &graph->constraints.at[i].fact;
      if (fact->kind == FACT_OBJECT || fact->kind == FACT_SYMBOL
          || fact->kind == FACT_COPY || fact->kind == FACT_LOAD
          || (fact->kind == FACT_CALL
              && (graph->constraints.at[i].opened
                  || graph->constraints.at[i].outside != NO_INDEX)))
        (*definitions)[fact->value]
            = (*definitions)[fact->value] == NO_INDEX ? i : MANY_CONSTRAINTS;
    }
}

/* The candidate whose latest object VALUE surely points to, or null.  It does
   if a chain of single DEFINITIONS leads back to the allocation.  */

static const struct candidate *
latest_object (const struct planner *planner, const vec<int> &definitions,
               int value)
{
  const struct points_to *graph = planner->symbol->graph;
  for (int copies = 0; copies < MAX_COPIES && definitions[value] >= 0;
       copies++)
    {
      const struct fact *fact
          = &graph->constraints.at[definitions[value]].fact;
      if (fact->kind == FACT_OBJECT)
        for (const struct candidate &candidate : planner->candidates)
          if (candidate.object == graph_object_of (graph, value))
            return &candidate;
      if (fact->kind != FACT_COPY)
        break;
      value = fact->other;
    }
  return NULL;
}

static bool
is_in (const class loop *loop, const struct candidate *candidate)
{
  return flow_bb_inside_loop_p (loop, gimple_bb (candidate->subject.call));
}

/* Whether every store of one of OBJECTS in another links two that are made in
   the same round of LOOP.  Set *LINKED if there is such a store.  */

static bool
links_stay_in_round (const struct planner *planner, const class loop *loop,
                     const bool *objects, bool *linked)
{
  const struct points_to *graph = planner->symbol->graph;
  auto_vec<int> definitions;
  find_definitions (graph, &definitions);
  const struct translation *translation = planner->symbol->translation;
  /* Even a PHI of one pointer and null can carry an older object.  */
  for (unsigned version = 0; version < translation->name_values.length ();
       version++)
    if (ssa_name (version) && SSA_NAME_DEF_STMT (ssa_name (version))
        && is_a<gphi *> (SSA_NAME_DEF_STMT (ssa_name (version))))
      definitions[translation->name_values[version]] = MANY_CONSTRAINTS;
  FOR_EACH_IN (constraint, graph->constraints)
    {
      const struct fact *store = &constraint->fact;
      if (store->kind != FACT_STORE
          || !value_meets (graph, store->value, objects)
          || !value_meets (graph, store->other, objects))
        continue;
      const struct candidate *held
          = latest_object (planner, definitions, store->value);
      const struct candidate *container
          = latest_object (planner, definitions, store->other);
      if (!held || !container
          || !(gimple_bb (held->subject.call)
                   == gimple_bb (container->subject.call)
               || (is_in (loop, held) && is_in (loop, container))))
        return false;
      *linked = true;
    }
  return true;
}

/* The loop of the hottest of OBJECTS that is carried round it, or null.  */

static class loop *
carrying_loop (const struct planner *planner, const bool *objects)
{
  for (const struct candidate &candidate : planner->candidates)
    if (objects[candidate.object] && is_in_loop (candidate.subject.call))
      {
        class loop *loop = gimple_bb (candidate.subject.call)->loop_father;
        if (bitmap_bit_p (candidate.live,
                          planner->points->starts[loop->header->index] + 1))
          return loop;
      }
  return NULL;
}

/* Whether some code asks if an address is in the region of OBJECTS, which must
   then keep its size.  */

static bool
is_searched (const struct symbol *symbol, const bool *objects)
{
  for (int i = 0; i < symbol->graph->objects.count; i++)
    if (objects[i] && (symbol->graph->objects.at[i].marks & MARKS_RELEASED))
      return true;
  for (struct growth growth : symbol->translation->growths)
    if (value_meets (symbol->graph, growth.block, objects))
      return true;
  return false;
}

static void
plan_for_region (struct planner *planner, struct storage *storage,
                 const bool *objects)
{
  class loop *loop = carrying_loop (planner, objects);
  if (!loop || is_searched (planner->symbol, objects))
    return;
  /* The pointers that are looked at are only those that may be read.  */
  for (const struct candidate &candidate : planner->candidates)
    if (objects[candidate.object] && candidate.is_held)
      return;
  int header = planner->points->starts[loop->header->index] + 1;
  auto_vec<tree> roots;
  if (!find_live_pointers (planner->liveness, storage->objects, header, &roots)
      || roots.length () > MAX_ROOTS
      || !links_stay_in_round (planner, loop, objects, &storage->is_linked))
    return;
  storage->site = header;
  storage->roots = roots.copy ();
  for (const struct candidate &candidate : planner->candidates)
    if (objects[candidate.object])
      remark_done (&candidate.subject, TRANSFORM_RECYCLE,
                   "takes turns in the halves of the region");
}

void
plan_recycling (struct planner *planner)
{
  for (struct storage &storage : planner->plan->storage)
    if (storage.kind == STORAGE_REGION
        && !settings.disabled[TRANSFORM_RECYCLE])
      {
        bool *objects = object_set_new (planner->symbol, storage.objects);
        plan_for_region (planner, &storage, objects);
        free (objects);
      }
}

/* Go to BUSY if a root may be using the bytes of REGION from LOW up to HIGH. A
   pointer may be just past the end of its object.  Its high bytes may have
   been overwritten with a tag, so only the low ones count.  */

static void
emit_jump_if_used (struct emitter *code, const struct region *region,
                   const vec<tree> &roots, bool linked, HOST_WIDE_INT low,
                   HOST_WIDE_INT high, basic_block busy)
{
  for (tree root : roots)
    {
      tree pointer = emit_read (code, root);
      tree offset = emit_binary (code, MINUS_EXPR,
                                 emit_convert (code, sizetype, pointer),
                                 region->start);
      tree within = emit_binary (code, MINUS_EXPR, offset, size_int (low));
      emit_jump_if (code, LE_EXPR,
                    emit_convert (code, uint32_type_node, within),
                    build_int_cst (uint32_type_node, high - low), busy,
                    profile_probability::even ());
      if (!linked)
        continue;
      struct emitter outside = emit_if (code, GT_EXPR, offset, region->size,
                                        profile_probability::unlikely ());
      emit_jump_if (&outside, NE_EXPR, pointer, null_pointer_node, busy,
                    profile_probability::even ());
    }
}

void
emit_recycling (struct emitter *code, const struct region *region,
                const vec<tree> &roots, bool linked)
{
  const HOST_WIDE_INT bounds[]
      = { region->has_header ? REGION_HEADER_BYTES : 0, middle_of (region),
          tree_to_shwi (region->size) };
  basic_block done = split_edge (single_succ_edge (code->block));
  for (int half = 0; half < 2; half++)
    {
      basic_block busy
          = half ? done : split_edge (single_succ_edge (code->block));
      emit_jump_if_used (code, region, roots, linked, bounds[half],
                         bounds[half + 1], busy);
      emit_assign (code, region->cursor, size_int (bounds[half]));
      emit_assign (code, region->limit, size_int (bounds[half + 1]));
      if (settings.poison)
        emit_memset (
            code, emit_offset (code, region->start, size_int (bounds[half])),
            POISON, size_int (bounds[half + 1] - bounds[half]));
      redirect_edge_succ (single_succ_edge (code->block), done);
      code->block = busy;
    }
}
