/* Owners.

       auto view = new View (buffer);        char object[32];
       GC.collect ();                  =>    asm ("" : : "m" (object));
       return *view.data;                    ...

   Nothing reads VIEW.OWNER, so GCC would drop the store to it once the object
   is a local, and the collection would finalize the buffer.  So storage is a
   root (escape/query/collector.c) if a pointer is stored in it: another thread
   may collect at any time, and the store may be what keeps the pointer alive
   beforehand.  Plain data, which may hide a pointer, makes it one only if a
   collection happens in its life.  An empty asm shows a root to GCC as memory
   that any call may read.  Any other storage is free to go to registers.  */

#include "heap/plan/owners.h"

#include "escape/query/collector.h"
#include "escape/query/exits.h"
#include "ir/emitter.h"

/* Whether the object at INDEX may point to something that can be collected. */

static bool
may_own (const struct planner *planner, int index)
{
  const struct points_to *graph = planner->symbol->graph;
  const struct object *object = &graph->objects.at[index];
  if (planner->program->sites[object->id].may_be_an_owner)
    FOR_EACH_IN (cell, object->cells)
      FOR_EACH_IN (target, cell->targets)
        if (graph->objects.at[target->object].kind != OBJECT_SYMBOL)
          return true;
  return false;
}

static bool
is_owner (const struct planner *planner, const struct candidate *candidate)
{
  return may_own (planner, candidate->object)
         || (candidate->rows != NO_INDEX
             && may_own (planner, candidate->rows));
}

/* Whether the site of CANDIDATE needs no collection to take the place of its
   last object.  */

static bool
is_quiet_site (const struct candidate *candidate)
{
  return candidate->request.call
         && IN_RANGE (constant_size (&candidate->request), 1,
                      largest_stack_object ());
}

/* Whether one of OBJECTS may be held by a block from alloca, whose life the
   analysis does not follow.  */

static bool
is_in_alloca_root (const struct planner *planner, const vec<int> &objects)
{
  if (!cfun->calls_alloca || !are_allocas_roots ())
    return false;
  const struct points_to *graph = planner->symbol->graph;
  bool *containers = containers_of (graph, objects, NULL), is_held = false;
  for (int i = 0; i < graph->objects.count; i++)
    is_held |= containers[i] && (graph->objects.at[i].marks & MARK_FIXED);
  free (containers);
  return is_held;
}

/* An object that a root holds is needed at each collection.  */

void
extend_life_by_roots (const struct planner *planner,
                      struct candidate *candidate, const vec<int> &objects)
{
  if (!is_owner (planner, candidate))
    return;
  auto_vec<int> collections, made;
  for (int point : planner->collections)
    if (point != candidate->point || !is_quiet_site (candidate))
      collections.safe_push (point);
  sbitmap held
      = points_held (planner->liveness, objects, is_root, collections);
  if (is_in_alloca_root (planner, objects))
    add_points_before (planner->points, collections, vNULL, held);
  bitmap_ior (held, held, candidate->live);
  made.safe_push (candidate->point);
  sbitmap life = points_after (planner->points, made, held);
  candidate->is_held = bitmap_ior (candidate->live, candidate->live, life);
  sbitmap_free (life);
  sbitmap_free (held);
}

static bool
is_in_a_slot (const struct planner *planner, int object)
{
  for (const struct storage &storage : planner->plan->storage)
    if (storage.kind == STORAGE_SLOT && storage.objects.contains (object))
      return true;
  return false;
}

/* Whether the call at POINT is gone once the plan is carried out.  */

static bool
becomes_a_slot (const struct planner *planner, int point)
{
  for (const struct candidate &candidate : planner->candidates)
    if (candidate.point == point && is_in_a_slot (planner, candidate.object))
      return true;
  return false;
}

/* Whether CONSTRAINT, a store, may be of a pointer that a collector needs.  A
   summary does not tell such a pointer from plain data.  */

static bool
stores_pointer (const struct planner *planner,
                const struct constraint *constraint)
{
  const struct points_to *graph = planner->symbol->graph;
  if (constraint->fact.value != VALUE_UNKNOWN
      || constraint->instance != NO_INDEX)
    FOR_EACH_IN (target, graph->values.at[constraint->fact.value].targets)
      if (graph->objects.at[target->object].kind != OBJECT_SYMBOL
          && !is_in_a_slot (planner, target->object))
        return true;
  return false;
}

static bool
receives_pointer (const struct planner *planner, const vec<int> &objects)
{
  const struct points_to *graph = planner->symbol->graph;
  FOR_EACH_IN (constraint, graph->constraints)
    for (int object : objects)
      if (constraint->fact.kind == FACT_STORE
          && may_point_to (graph, constraint->fact.other, object)
          && stores_pointer (planner, constraint))
        return true;
  return false;
}

static bool
collects_during (const struct planner *planner, const_sbitmap live)
{
  for (int point : planner->collections)
    if (bitmap_bit_p (live, point) && !becomes_a_slot (planner, point))
      return true;
  return false;
}

static bool
must_be_root (const struct planner *planner, const struct storage *storage)
{
  for (const struct candidate &candidate : planner->candidates)
    if (storage->objects.contains (candidate.object)
        && is_owner (planner, &candidate)
        && (collects_during (planner, candidate.live)
            || receives_pointer (planner, storage->objects)))
      return true;
  return false;
}

/* What an object that escapes may hold is not known.  */

static bool
cold_slot_must_be_root (const struct planner *planner,
                        const struct storage *storage)
{
  struct request request;
  describe_request (as_a<gcall *> (planner->points->statements[storage->site]),
                    &request);
  return may_be_an_owner (&request);
}

void
plan_roots (struct planner *planner)
{
  for (struct storage &storage : planner->plan->storage)
    storage.is_root = storage.kind == STORAGE_COLD_SLOT
                          ? cold_slot_must_be_root (planner, &storage)
                          : must_be_root (planner, &storage);
}

/* Set in REACHED the objects that the promoted ones lead to.  */

static void
find_reached_from_frame (const struct planner *planner, bitmap reached)
{
  const struct points_to *graph = planner->symbol->graph;
  auto_vec<int> work;
  for (const struct storage &storage : planner->plan->storage)
    for (int object : storage.objects)
      work.safe_push (object);
  while (!work.is_empty ())
    {
      const struct object *container = &graph->objects.at[work.pop ()];
      FOR_EACH_IN (cell, container->cells)
        FOR_EACH_IN (target, cell->targets)
          if (bitmap_set_bit (reached, target->object))
            work.safe_push (target->object);
    }
}

/* Being reached from the heap may have been all that kept one there.  */

void
keep_roots_in_memory (const struct planner *planner)
{
  if (!planner->liveness)
    return;
  const struct translation *translation = planner->symbol->translation;
  auto_bitmap reached;
  find_reached_from_frame (planner, reached);
  for (unsigned i = 0; i < translation->variables.length (); i++)
    {
      struct local_variable variable = translation->variables[i];
      auto_vec<int> mentions;
      if (bitmap_bit_p (reached, graph_object_of (planner->symbol->graph,
                                                  variable.value))
          && is_root (variable.decl))
        find_mentions (planner->liveness, i, &mentions);
      for (int point : mentions)
        if (planner->points->statements[point])
          {
            insert_at_crossing (planner->points, { point, NULL },
                                build_barrier (variable.decl));
            break;
          }
    }
}
