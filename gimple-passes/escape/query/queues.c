/* Queues.

     tail->next = GC_malloc (...);
     tail = tail->next;
     head = head->next;

   A node in a frame or a chunk is scanned until its storage ends, though HEAD
   has left it.  It leads to every later node, so none would be collected.

   Two things mark a queue: a node is given a pointer after newer ones have
   been made, and something that holds a node moves on along its link.  If that
   is a register, both must happen in one loop, or else it only walks the list.
 */

#include "escape/query/queues.h"

#include "escape/query/contents.h"
#include "escape/query/objects.h"
#include "escape/solve/graph.h"
#include "ir/uses.h"

struct queue
{
  const struct program *program;
  const struct symbol *symbol;
  int object;
  auto_bitmap nodes;      /* OBJECT, and the blocks that it leads to.  */
  auto_vec<int> linkings; /* The stores that may link on from an older node. */
  auto_bitmap successors; /* The values that may come from a link of OBJECT. */
};

static void
find_nodes (struct queue *self)
{
  auto_bitmap first;
  bitmap_set_bit (first, self->object);
  find_reached (self->symbol, first, self->nodes);
  bitmap_set_bit (self->nodes, self->object);
  bitmap_clear_bit (self->nodes, UNKNOWN_OBJECT);
}

static void
find_successors (struct queue *self)
{
  const struct points_to *graph = self->symbol->graph;
  for (bool changed = true; changed;)
    {
      changed = false;
      FOR_EACH_IN (each, graph->constraints)
        if (each->fact.kind == FACT_LOAD
                ? graph_may_point_to (graph, each->fact.other, self->object)
                : each->fact.kind == FACT_COPY
                      && bitmap_bit_p (self->successors, each->fact.other))
          changed |= bitmap_set_bit (self->successors, each->fact.value);
    }
}

/* Heads in memory.  */

static bool
holds_object (struct queue *self, struct target holder, field_set fields)
{
  FOR_EACH_IN (cell, self->symbol->graph->objects.at[holder.object].cells)
    if (cell->fields & fields_displace (fields, holder.at))
      FOR_EACH_IN (target, cell->targets)
        if (target->object == self->object)
          return true;
  return false;
}

static bool
has_moving_field (struct queue *self)
{
  const struct points_to *graph = self->symbol->graph;
  FOR_EACH_IN (store, graph->constraints)
    if (store->fact.kind == FACT_STORE
        && bitmap_bit_p (self->successors, store->fact.value))
      FOR_EACH_IN (holder, graph->values.at[store->fact.other].targets)
        if (!bitmap_bit_p (self->nodes, holder->object)
            && holds_object (self, *holder, store->fact.fields))
          return true;
  return false;
}

/* Heads in registers.  */

static bool
links (struct queue *self, const gimple *statement)
{
  const struct points_to *graph = self->symbol->graph;
  tree pointer = pointer_of (gimple_get_lhs (statement));
  for (int store : self->linkings)
    {
      const struct fact *own
          = &graph->constraints.at[graph_outermost_constraint (graph, store)]
                 .fact;
      if (own->kind == FACT_CALL
              ? self->program->statements[own->id].point
                    == (int)gimple_uid (statement)
              : pointer
                    && POINTER_TYPE_P (TREE_TYPE (gimple_get_lhs (statement)))
                    && may_point_into (
                        self->symbol, value_of_pointer (self->symbol, pointer),
                        self->nodes))
        return true;
    }
  return false;
}

static bool
has_moving_name (struct queue *self, const class loop *loop)
{
  for (gphi_iterator i = gsi_start_nonvirtual_phis (loop->header);
       !gsi_end_p (i); gsi_next_nonvirtual_phi (&i))
    {
      int value
          = value_of_pointer (self->symbol, gimple_phi_result (i.phi ()));
      if (bitmap_bit_p (self->successors, value)
          && may_point_to (self->symbol, value, self->object))
        return true;
    }
  return false;
}

static bool
has_moving_loop (struct queue *self)
{
  auto_bitmap tried;
  FOR_EACH_STATEMENT (i, cfun)
    if (gimple_vdef (gsi_stmt (i)) && is_in_loop (gsi_stmt (i))
        && links (self, gsi_stmt (i)))
      for (class loop *loop = gsi_bb (i)->loop_father;
           loop_outer (loop) && bitmap_set_bit (tried, loop->num);
           loop = loop_outer (loop))
        if (has_moving_name (self, loop))
          return true;
  return false;
}

bool
seems_in_queue (const struct program *program, const struct symbol *symbol,
                int object)
{
  struct queue self;
  self.program = program;
  self.symbol = symbol;
  self.object = object;
  find_nodes (&self);
  find_late_stores (symbol, self.nodes, &self.linkings);
  if (self.linkings.is_empty ())
    return false;
  find_successors (&self);
  return has_moving_field (&self) || has_moving_loop (&self);
}
