/* Numbering program points, and walking among them.  */

#include "ir/ir.h"

static int
add_point (struct points *points, basic_block block, gimple *statement)
{
  points->statements.safe_push (statement);
  points->blocks.safe_push (block);
  return points->count++;
}

struct points *
points_new (void)
{
  struct points *points = XCNEW (struct points);
  points->starts.safe_grow_cleared (last_basic_block_for_fn (cfun));
  points->ends.safe_grow_cleared (last_basic_block_for_fn (cfun));
  /* Point 0 is no place, so that a new statement's uid is no point.  */
  add_point (points, ENTRY_BLOCK_PTR_FOR_FN (cfun), NULL);
  basic_block block;
  FOR_EACH_BB_FN (block, cfun)
    {
      int start = points->starts[block->index]
          = add_point (points, block, NULL);
      for (gphi_iterator i = gsi_start_phis (block); !gsi_end_p (i);
           gsi_next (&i))
        gimple_set_uid (i.phi (), start);
      for (gimple_stmt_iterator i = gsi_start_bb (block); !gsi_end_p (i);
           gsi_next (&i))
        {
          gimple *statement = gsi_stmt (i);
          bool placed = !is_gimple_debug (statement)
                        && gimple_code (statement) != GIMPLE_LABEL;
          gimple_set_uid (statement,
                          placed ? add_point (points, block, statement) : 0);
        }
      points->ends[block->index] = add_point (points, block, NULL);
    }
  return points;
}

void
points_free (struct points *points)
{
  points->statements.release ();
  points->blocks.release ();
  points->starts.release ();
  points->ends.release ();
  free (points);
}

sbitmap
point_set_new (const struct points *points)
{
  sbitmap set = sbitmap_alloc (points->count);
  bitmap_clear (set);
  return set;
}

int
next_point (const_sbitmap set, int point)
{
  unsigned next;
  sbitmap_iterator i;
  EXECUTE_IF_SET_IN_BITMAP (set, point + 1, next, i)
    return next;
  return 0;
}

bool
point_dominates (const struct points *points, int a, int b)
{
  return points->blocks[a] == points->blocks[b]
             ? a <= b
             : dominated_by_p (CDI_DOMINATORS, points->blocks[b],
                               points->blocks[a]);
}

bool
is_block_end (const struct points *points, int point)
{
  return point == points->ends[points->blocks[point]->index];
}

static void
push_successors (const struct points *points, int point, vec<int> *work)
{
  if (!is_block_end (points, point))
    work->safe_push (point + 1);
  else
    for (edge out : points->blocks[point]->succs)
      if (out->dest != EXIT_BLOCK_PTR_FOR_FN (cfun))
        work->safe_push (points->starts[out->dest->index]);
}

sbitmap
points_after (const struct points *points, const vec<int> &from,
              const_sbitmap within)
{
  sbitmap reached = point_set_new (points);
  auto_vec<int> work;
  for (int point : from)
    push_successors (points, point, &work);
  while (!work.is_empty ())
    {
      int point = work.pop ();
      if (bitmap_bit_p (reached, point)
          || (within && !bitmap_bit_p (within, point)))
        continue;
      bitmap_set_bit (reached, point);
      push_successors (points, point, &work);
    }
  return reached;
}

/* The last of KILLS that is before POINT, or 0.  */

static int
kill_before (const vec<int> &kills, int point)
{
  unsigned low = 0, high = kills.length ();
  while (low < high)
    {
      unsigned middle = (low + high) / 2;
      if (kills[middle] < point)
        low = middle + 1;
      else
        high = middle;
    }
  return low ? kills[low - 1] : 0;
}

void
add_points_before (const struct points *points, const vec<int> &uses,
                   const vec<int> &kills, sbitmap set)
{
  auto_bitmap entered;
  auto_vec<int, 16> work;
  work.safe_splice (uses);
  while (!work.is_empty ())
    {
      int point = work.pop ();
      basic_block block = points->blocks[point];
      int start = points->starts[block->index];
      int kill = kill_before (kills, point);
      /* A PHI's own point is in the set: the value is passing through it.  */
      int first = kill > start ? kill + 1 : start;
      bitmap_set_range (set, first, point - first + 1);
      if (kill >= start || !bitmap_set_bit (entered, block->index))
        continue;
      for (edge in : block->preds)
        if (in->src != ENTRY_BLOCK_PTR_FOR_FN (cfun))
          {
            work.safe_push (points->ends[in->src->index]);
            if (in->flags & EDGE_COMPLEX)
              work.safe_push (points->ends[in->src->index] - 1);
          }
    }
}

static void
add_edge_crossing (edge out, bool with_throws, vec<struct crossing> *crossings)
{
  if (!(out->flags & EDGE_COMPLEX & ~(with_throws ? EDGE_EH : 0))
      && out->dest != EXIT_BLOCK_PTR_FOR_FN (cfun))
    crossings->safe_push ({ 0, out });
}

/* Whether POINT is the end of a block that can take no more statements.  */

static bool
follows_control_statement (const struct points *points, int point)
{
  gimple *previous = points->statements[point - 1];
  return previous && is_block_end (points, point) && stmt_ends_bb_p (previous);
}

void
find_crossings (const struct points *points, const_sbitmap from,
                const_sbitmap stays, bool with_throws,
                vec<struct crossing> *crossings)
{
  unsigned point;
  sbitmap_iterator i;
  EXECUTE_IF_SET_IN_BITMAP (from, 0, point, i)
    if (is_block_end (points, point))
      {
        for (edge out : points->blocks[point]->succs)
          if (!bitmap_bit_p (stays, points->starts[out->dest->index]))
            add_edge_crossing (out, with_throws, crossings);
      }
    else if (bitmap_bit_p (stays, point + 1))
      continue;
    else if (!follows_control_statement (points, point + 1))
      crossings->safe_push ({ (int)point + 1, NULL });
    else
      for (edge out : points->blocks[point]->succs)
        add_edge_crossing (out, with_throws, crossings);
}

void
insert_at_crossing (const struct points *points, struct crossing crossing,
                    gimple *statement)
{
  if (crossing.on_edge)
    {
      gsi_insert_on_edge (crossing.on_edge, statement);
      return;
    }
  gimple_stmt_iterator place = gsi_last_bb (points->blocks[crossing.point]);
  if (gimple *next = points->statements[crossing.point])
    {
      place = gsi_for_stmt (next);
      gsi_insert_before (&place, statement, GSI_SAME_STMT);
    }
  else
    gsi_insert_after (&place, statement, GSI_NEW_STMT);
}

static int
compare_points (const void *a, const void *b)
{
  return *(const int *)a - *(const int *)b;
}

void
sort_points (vec<int> *list)
{
  list->qsort (compare_points);
  unsigned kept = 0;
  for (int point : *list)
    if (!kept || (*list)[kept - 1] != point)
      (*list)[kept++] = point;
  list->truncate (kept);
}

sbitmap
points_after (const struct points *points, int from, const_sbitmap within)
{
  auto_vec<int, 1> start;
  start.quick_push (from);
  return points_after (points, start, within);
}

bool
is_on_a_cycle (const struct points *points, int point)
{
  sbitmap later = points_after (points, point, NULL);
  bool repeats = bitmap_bit_p (later, point);
  sbitmap_free (later);
  return repeats;
}
