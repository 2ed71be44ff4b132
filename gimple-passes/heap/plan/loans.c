/* Working out loans.

   The function that has a region has proved, on its own graph, that the
   objects of some nodes of a callee's summary die in its frame.  The callee's
   outline says which of its objects each node stands for, and so on down the
   calls. Nothing is analyzed again, so the two sides cannot disagree.  */

#include "heap/plan/loans.h"

#include "escape/query/objects.h"

struct loan
loan_to (const struct symbol *symbol, const struct resolved_call *call,
         const_bitmap objects, const_bitmap sized)
{
  struct loan loan = {};
  FOR_EACH_IN (use, call->uses)
    if (!call->is_sealed && bitmap_bit_p (objects, use->object))
      {
        loan.nodes |= (node_set)1 << use->node;
        if (use->is_made
            && ((symbol->outline->objects.at[use->object].marks & MARK_RESIZED)
                || (sized && bitmap_bit_p (sized, use->object))))
          loan.sized |= (node_set)1 << use->node;
      }
  return loan;
}

void
add_objects_of_nodes (const struct symbol *symbol, node_set nodes,
                      bitmap objects)
{
  for (int i = 0; nodes && i < symbol->outline->objects.count; i++)
    {
      const struct outlined_object *object = &symbol->outline->objects.at[i];
      if (object->node != NO_INDEX && (nodes >> object->node & 1)
          && !object->escapes && !(object->marks & MARK_FIXED))
        bitmap_set_bit (objects, i);
    }
}

void
find_touches (const struct program *program, const struct symbol *symbol,
              const_bitmap objects, vec<int> *points)
{
  for (struct block_use release : symbol->translation->releases)
    if (may_point_into (symbol, release.value, objects))
      points->safe_push (release.point);
  FOR_EACH_IN (call, symbol->outline->calls)
    if (loan_to (symbol, call, objects, NULL).nodes)
      points->safe_push (point_of_call (program, call));
}

bool
involves_callees (const struct symbol *symbol, const_bitmap objects)
{
  FOR_EACH_IN (call, symbol->outline->calls)
    if (loan_to (symbol, call, objects, NULL).nodes)
      return true;
  return false;
}

int
find_clone (const vec<struct version> &clones, const struct symbol *symbol,
            struct loan loan)
{
  for (unsigned i = 0; i < clones.length (); i++)
    if (clones[i].symbol == symbol && clones[i].loan.nodes == loan.nodes
        && clones[i].loan.sized == loan.sized
        && is_same_mode (clones[i].loan.mode, loan.mode))
      return i;
  return NO_INDEX;
}

static int
add_callees (const struct program *program, const struct symbol *symbol,
             const_bitmap objects, const_bitmap sized,
             vec<struct version> *clones, int limit)
{
  int size = 0;
  FOR_EACH_IN (call, symbol->outline->calls)
    {
      struct loan loan = loan_to (symbol, call, objects, sized);
      const struct symbol *callee = program_definition (program, call->symbol);
      if (size > limit || !loan.nodes
          || find_clone (*clones, callee, loan) != NO_INDEX)
        continue;
      clones->safe_push ({ callee, loan, vNULL, vNULL });
      auto_bitmap lent, lent_sized;
      add_objects_of_nodes (callee, loan.nodes, lent);
      add_objects_of_nodes (callee, loan.sized, lent_sized);
      size += callee->size;
      size += add_callees (program, callee, lent, lent_sized, clones,
                           limit - size);
    }
  return size;
}

int
add_clones (const struct program *program, const struct symbol *symbol,
            const_bitmap objects, vec<struct version> *clones, int limit)
{
  return add_callees (program, symbol, objects, NULL, clones, limit);
}

int
price_of_clones (const struct program *program, const struct symbol *symbol,
                 const_bitmap objects, int limit)
{
  auto_vec<struct version> clones;
  return add_clones (program, symbol, objects, &clones, limit);
}
