/* Spilling.

     for (...)                for (...)
       {                        {
         p = malloc (n);          p = cursor;
         ...               =>     if (p + n > limit && !(p = take (n)))
       }                            p = malloc (n);
                                  ...
                                }

   What is safe in a frame is safe in a chunk that lasts until all its blocks
   are dead.  It comes from the allocator that its blocks would have, at one of
   their sites, and is scanned only if they were.  Nothing need be done when an
   exception or a longjmp passes: a collector reclaims its own chunks, and any
   other has been freed with its last block.  */

#include "heap/plan/planner.h"

/* What a region has in the frame for blocks whose size or number is not known,
   if they can go on in a chunk that is cached.  */
#define USUAL_BUFFER_BYTES 256

static const struct outlined_object *
object_of (const struct planner *planner, struct member member)
{
  return &planner->symbol->outline->objects.at[member.object];
}

/* A function that must not use the heap must not take a chunk either.  One
   that calls setjmp keeps its cursor apart from all else.  A block that is
   never freed would hold its chunk for good, and one that outlasts the others
   holds it for a while; a recursion must not multiply that.  */

int
chunks_for (const struct planner *planner, const struct candidate *candidate)
{
  const struct outlined_object *object
      = object_of (planner, candidate->member);
  int kind = planner->program->sites[object->site].chunks;
  HOST_WIDE_INT bytes = candidate->request.call
                            ? constant_size (&candidate->request)
                            : candidate->subject.bytes;
  if (planner->room.is_exempt || !settings.spill_limit || cfun->calls_setjmp
      || bytes > largest_block_in (kind)
      || (is_counted_kind (kind)
          && (!(object->marks & MARK_FREED) || planner->room.is_reentered))
      || !allows (both (ask_gate (&candidate->subject, TRANSFORM_SPILL),
                        ask_gate (&candidate->subject, TRANSFORM_REGION))))
    return NO_CHUNKS;
  return kind;
}

/* A region that counts its blocks waits for each to be freed.  */

bool
suits_mode (const struct program *program, const struct symbol *symbol,
            int object, struct region_mode mode)
{
  if (!is_counted_kind (mode.chunks))
    return true;
  const struct outlined_object *it = &symbol->outline->objects.at[object];
  return program->sites[it->site].is_manual && (it->marks & MARKS_RELEASED);
}

/* A region that counts its blocks gives room back without clearing it, and has
   its own use for the wait in its header.  */

static bool
may_count_blocks (const struct planner *planner)
{
  for (const struct candidate &candidate : planner->candidates)
    if (candidate.proof != PROOF_NO_POINTERS)
      return false;
  return true;
}

/* The hottest candidate that needs chunks has the choice, and one that could
   have a slot only after the others.  A chunk from malloc or new is not kept,
   so it is only of use if it may serve many blocks.  */

int
choose_chunks (const struct planner *planner, HOST_WIDE_INT room)
{
  for (const struct candidate &candidate : planner->candidates)
    room -= allows (candidate.verdict) ? MAX (candidate.most, 0) : 0;
  int for_slots = NO_CHUNKS;
  for (const struct candidate &candidate : planner->candidates)
    {
      int kind = chunks_for (planner, &candidate);
      if (kind == NO_CHUNKS
          || storage_of (planner->frame, candidate.member.object)
          || (is_counted_kind (kind)
                  ? !candidate.repeats || !may_count_blocks (planner)
                  : candidate.is_bounded && room >= 0))
        continue;
      if (candidate.slot_size < 0)
        return kind;
      for_slots = for_slots == NO_CHUNKS ? kind : for_slots;
    }
  return for_slots;
}

/* Return the room that all blocks of REGION have, if that is small, or 0.  */

static int
common_room (const struct planner *planner, const struct storage *region)
{
  HOST_WIDE_INT common = 0;
  for (struct member member : region->members)
    {
      const struct outlined_object *object = object_of (planner, member);
      HOST_WIDE_INT room = planner->program->sites[object->site].room;
      if ((object->marks & MARK_RESIZED) || (common && room != common)
          || !IN_RANGE (room, 1, LARGEST_LISTED_BYTES))
        return 0;
      common = room;
    }
  return common;
}

/* A header on each block that is freed lets its room be used again.  That is
   only worth having where a site may run many times in one life of the region.
   Nodes of one size, which a region may have by the million, need none.  */

void
settle_mode (const struct planner *planner, struct storage *region)
{
  bool repeats = false;
  for (struct member member : region->members)
    repeats |= (object_of (planner, member)->marks & MARK_FREED)
               && find_candidate (planner, member.object)->repeats;
  struct region_mode *mode = &region->mode;
  bool is_counted = is_counted_kind (mode->chunks);
  mode->node_room = is_counted ? common_room (planner, region) : 0;
  mode->gives_back
      = is_counted ? !mode->node_room : repeats && !region->is_cleared;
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
      bool has_cache
          = !is_counted_kind (region->mode.chunks)
            && chunks_for (planner, candidate) == region->mode.chunks;
      if (!candidate->is_bounded)
        unknown = MAX (MAX (unknown, candidate->least),
                       has_cache ? USUAL_BUFFER_BYTES : available);
      least = MIN (least, candidate->least);
      view = MAX (view, candidate->view);
    }
  HOST_WIDE_INT wanted = ROUND_UP (MAX (known + unknown, view), BLOCK_ALIGN);
  HOST_WIDE_INT size = ROUND_DOWN (
      MIN (wanted, MIN (available, (HOST_WIDE_INT)largest_stack_object ())),
      BLOCK_ALIGN);
  return size >= least && size >= view ? size : 0;
}
