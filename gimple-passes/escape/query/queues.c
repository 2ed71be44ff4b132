/* Queues.

     tail->next = GC_malloc (...);
     tail = tail->next;
     head = head->next;

   A node in a frame or a chunk is scanned until its storage ends, though HEAD
   has left it.  It leads to every later node, so none would be collected.

   In a queue, a node is given a pointer after newer ones have been made.  The
   list is taken to be dropped meanwhile if

   - a field that holds a node moves on along a link;
   - a register does so in the loop that lengthens the list; or
   - that loop carries the tail, and no link is read outside it.  */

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
  auto_bitmap chained;    /* The nodes that those link to their own kind.  */
  auto_bitmap successors; /* The values that may come from a link of OBJECT. */
  /* The points of the calls that have one of LINKINGS, and of those that read
     a link.  */
  auto_bitmap linking_calls, reading_calls;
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

/* If CONSTRAINT is a callee's, add the point of the call to POINTS.  */

static void
add_call (struct queue *self, int constraint, bitmap points)
{
  const struct points_to *graph = self->symbol->graph;
  int own = graph_outermost_constraint (graph, constraint);
  if (own != constraint)
    bitmap_set_bit (
        points,
        self->program->statements[graph->constraints.at[own].fact.id].point);
}

static void
read_linkings (struct queue *self)
{
  const struct points_to *graph = self->symbol->graph;
  for (int index : self->linkings)
    {
      const struct fact *store = &graph->constraints.at[index].fact;
      add_call (self, index, self->linking_calls);
      FOR_EACH_IN (node, graph->values.at[store->value].targets)
        if (bitmap_bit_p (self->nodes, node->object)
            && graph_may_point_to (graph, store->other, node->object))
          bitmap_set_bit (self->chained, node->object);
    }
}

static void
read_loads (struct queue *self)
{
  const struct points_to *graph = self->symbol->graph;
  for (int i = 0; i < graph->constraints.count; i++)
    {
      const struct fact *load = &graph->constraints.at[i].fact;
      if (load->kind != FACT_LOAD
          || !graph_may_point_to (graph, load->other, self->object))
        continue;
      bitmap_set_bit (self->successors, load->value);
      if (may_point_into (self->symbol, load->value, self->chained))
        add_call (self, i, self->reading_calls);
    }
  for (bool changed = true; changed;)
    {
      changed = false;
      FOR_EACH_IN (copy, graph->constraints)
        if (copy->fact.kind == FACT_COPY
            && bitmap_bit_p (self->successors, copy->fact.other))
          changed |= bitmap_set_bit (self->successors, copy->fact.value);
    }
}

/* Fields.  */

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
        if (holder->object != self->object
            && !bitmap_bit_p (self->chained, holder->object)
            && holds_object (self, *holder, store->fact.fields))
          return true;
  return false;
}

/* Loops.  */

/* Whether PLACE, which may be any operand, may be a link of a node.  */

static bool
is_link (struct queue *self, tree place)
{
  tree pointer = pointer_of (place);
  return pointer
         && (POINTER_TYPE_P (TREE_TYPE (place)) || is_aggregate (place))
         && may_point_into (self->symbol,
                            value_of_pointer (self->symbol, pointer),
                            self->nodes);
}

static bool
writes_link (struct queue *self, const gimple *statement)
{
  return bitmap_bit_p (self->linking_calls, gimple_uid (statement))
         || is_link (self, gimple_get_lhs (statement));
}

static bool
is_read_outside (struct queue *self, const class loop *loop)
{
  FOR_EACH_STATEMENT (i, cfun)
    if (!flow_bb_inside_loop_p (loop, gsi_bb (i))
        && (gimple_assign_load_p (gsi_stmt (i))
                ? is_link (self, gimple_assign_rhs1 (gsi_stmt (i)))
                : bitmap_bit_p (self->reading_calls,
                                gimple_uid (gsi_stmt (i)))))
      return true;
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

/* Whether LOOP carries a pointer that it writes a link through.  */

static bool
carries_tail (struct queue *self, const class loop *loop)
{
  use_list uses;
  for (gphi_iterator i = gsi_start_nonvirtual_phis (loop->header);
       !gsi_end_p (i); gsi_next_nonvirtual_phi (&i))
    find_uses (gimple_phi_result (i.phi ()), &uses);
  for (struct name_use use : uses)
    if (pointer_of (gimple_get_lhs (use.statement)) == use.name
        && is_link (self, gimple_get_lhs (use.statement)))
      return true;
  return false;
}

static bool
has_dropping_loop (struct queue *self, const struct points *points,
                   const_sbitmap live)
{
  auto_bitmap tried;
  FOR_EACH_STATEMENT (i, cfun)
    if (gimple_vdef (gsi_stmt (i)) && writes_link (self, gsi_stmt (i)))
      for (class loop *loop = gsi_bb (i)->loop_father;
           loop_outer (loop) && bitmap_set_bit (tried, loop->num);
           loop = loop_outer (loop))
        if (has_moving_name (self, loop)
            || (bitmap_bit_p (live, points->starts[loop->header->index])
                && !bitmap_empty_p (self->chained) && carries_tail (self, loop)
                && !is_read_outside (self, loop)))
          return true;
  return false;
}

bool
seems_in_queue (const struct program *program, const struct symbol *symbol,
                int object, const struct points *points, const_sbitmap live)
{
  struct queue self;
  self.program = program;
  self.symbol = symbol;
  self.object = object;
  find_nodes (&self);
  find_late_stores (symbol, self.nodes, &self.linkings);
  if (self.linkings.is_empty ())
    return false;
  read_linkings (&self);
  read_loads (&self);
  return has_moving_field (&self) || has_dropping_loop (&self, points, live);
}
