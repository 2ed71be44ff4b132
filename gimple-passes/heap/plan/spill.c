/* Spilling.

     p = malloc (n);          p = cursor;
     use (p);           =>    if (p + n > limit && !(p = take (&region, n)))
     free (p);                  p = malloc (n);
                              ...
                              if (region.chunk)
                                give (region.chunk);

   What is safe in a frame is safe in a chunk that goes back only once all its
   blocks are dead.  Three things must be added to that.

   - A chunk comes from the allocator that its blocks would have, at one of
   their sites, and is scanned if any of them was.  So all members must have
   one allocator.
   - It goes back on every way out, exceptions included (markers.c).  That
   calls no allocator.
   - Freeing a block gives nothing back, unless it is the last.  So a thread's
   chunks are limited, and past that a site makes its original call.  */

#include "heap/plan/spill.h"

#include "ir/cleanups.h"
#include "report/gate.h"

/* What a region has in the frame for blocks whose size or number is not known.
 */
#define USUAL_BUFFER_BYTES 256

static const struct outlined_object *
object_of (const struct planner *planner, struct member member)
{
  return &planner->symbol->outline->objects.at[member.object];
}

/* Whether CANDIDATE is live at a computed or non-local goto.  It might die on
   that edge, where nothing could give a chunk back.  */

static bool
crosses_abnormal_edge (const struct planner *planner,
                       const struct candidate *candidate)
{
  basic_block block;
  FOR_EACH_BB_FN (block, cfun)
    if (bitmap_bit_p (candidate->live, planner->points->ends[block->index]))
      for (edge out : block->succs)
        if (out->flags & EDGE_ABNORMAL)
          return true;
  return false;
}

/* A function that must not use the heap must not take a chunk either.  One
   that calls setjmp is apt to be left by a longjmp, which would lose it.  */

int
chunks_for (const struct planner *planner, const struct candidate *candidate)
{
  HOST_WIDE_INT bytes = candidate->request.call
                            ? constant_size (&candidate->request)
                            : candidate->subject.bytes;
  if (planner->room.is_exempt || !settings.spill_limit || cfun->calls_setjmp
      || bytes >= (HOST_WIDE_INT)settings.spill_limit
      || crosses_abnormal_edge (planner, candidate)
      || !allows (both (ask_gate (&candidate->subject, TRANSFORM_SPILL),
                        ask_gate (&candidate->subject, TRANSFORM_REGION))))
    return NO_CHUNKS;
  return planner->program->sites[object_of (planner, candidate->member)->site]
      .chunks;
}

/* The hottest candidate that needs a region has the choice.  One that could be
   in a region with no chunks, but not in these, keeps the region in the frame.
 */

int
choose_chunks (const struct planner *planner, HOST_WIDE_INT room)
{
  int kind = NO_CHUNKS, for_slots = NO_CHUNKS;
  bool fits = true;
  for (const struct candidate &candidate : planner->candidates)
    {
      int own = chunks_for (planner, &candidate);
      if (own == NO_CHUNKS && !allows (candidate.verdict))
        continue;
      room -= MAX (candidate.most, 0);
      fits &= candidate.is_bounded && room >= 0;
      if (candidate.slot_size >= 0)
        for_slots = for_slots == NO_CHUNKS ? own : for_slots;
      else if ((kind = kind == NO_CHUNKS ? own : common_chunk_kind (kind, own))
               == NO_CHUNKS)
        return NO_CHUNKS;
    }
  return fits ? NO_CHUNKS : kind == NO_CHUNKS ? for_slots : kind;
}

/* A header on each block that is freed lets the last one give its room back.
   That is only worth having where a site may run many times in one life of the
   region.  */

void
settle_mode (const struct planner *planner, struct storage *region)
{
  for (struct member member : region->members)
    region->mode.gives_back
        |= (object_of (planner, member)->marks & MARK_FREED)
           && find_candidate (planner, member.object)->repeats
           && source_of_kind (region->mode.chunks)->frees_exactly;
}

/* GCC takes no access through a type to be to a smaller variable, so a buffer
   that would be too small for that is left out.  */

HOST_WIDE_INT
size_of_buffer (const struct planner *planner, const struct storage *region,
                HOST_WIDE_INT available)
{
  HOST_WIDE_INT known = 0, unknown = 0, least = HOST_WIDE_INT_MAX, view = 0;
  for (struct member member : region->members)
    {
      const struct candidate *candidate
          = find_candidate (planner, member.object);
      if (!allows (candidate->verdict))
        continue;
      known += candidate->is_bounded ? candidate->most : 0;
      unknown = candidate->is_bounded ? unknown
                                      : MAX (MAX (unknown, candidate->least),
                                             USUAL_BUFFER_BYTES);
      least = MIN (least, candidate->least);
      view = MAX (view, candidate->view);
    }
  HOST_WIDE_INT wanted = ROUND_UP (MAX (known + unknown, view), BLOCK_ALIGN);
  HOST_WIDE_INT size = ROUND_DOWN (
      MIN (wanted, MIN (available, (HOST_WIDE_INT)largest_stack_object ())),
      BLOCK_ALIGN);
  return size >= least && size >= view ? size : 0;
}

bool
has_cleanup_at (const struct planner *planner, const struct storage *region,
                int point)
{
  if (region->mode.chunks != NO_CHUNKS
      && throws_past_function (planner->points->statements[point]))
    for (struct member member : region->members)
      if (bitmap_bit_p (find_candidate (planner, member.object)->live, point))
        return true;
  return false;
}
