/* Translating the calls that make blocks.

   A block that replaces another, as realloc's does, is both a new object and
   the old one: it may be in the same place, and it has the same contents.  */

#include "escape/translate/symbols.h"
#include "escape/translate/translator.h"

static struct block_use
use_of (const struct allocation *allocation, int value)
{
  return { (int)gimple_uid (allocation->call), value };
}

/* Put the addresses that the image of ALLOCATION holds into BLOCK.  */

static void
fill_from_image (struct translator *self, const struct allocation *allocation,
                 int block)
{
  constant_fields contents = {};
  bool single = allocation_argument (allocation, ROLE_CLASS)
                || allocation_argument (allocation, ROLE_ITEM);
  struct displacement repeat
      = displacement_of (0, single ? 0 : allocation->image.size);
  if (!allocation->image.variable
      || !read_addresses (self->program, allocation->image.variable,
                          &contents))
    store (self, place_at (block), 0, -1, VALUE_UNKNOWN);
  FOR_EACH_IN (field, contents)
    {
      int value = field->symbol == NO_INDEX
                      ? VALUE_UNKNOWN
                      : facts_symbol (self->facts, field->symbol);
      facts_store (self->facts, block, fields_displace (field->fields, repeat),
                   facts_displace (self->facts, value, field->at), NO_TRAIL);
    }
  free (contents.at);
}

/* Copy the elements at FROM to somewhere in BLOCK.  */

static void
copy_elements (struct translator *self, const struct allocation *allocation,
               int block, int from)
{
  struct place to = place_at (block), source = place_at (from);
  to.at = source.at = displacement_of (0, allocation->unit);
  copy_bytes (self, to, source, allocation->unit);
}

/* The pointers in the slices at POINTER, one slice if STRIDE is 0.  */

static int
slice_pointers (struct translator *self, int pointer, HOST_WIDE_INT stride)
{
  struct place slices = place_at (pointer);
  slices.at = displacement_of (0, stride);
  return load (self, slices, WORD_BYTES, WORD_BYTES);
}

static void
fill (struct translator *self, const struct allocation *allocation, int block)
{
  if (allocation->fill == FILL_INIT)
    fill_from_image (self, allocation, block);
  if (allocation_argument (allocation, ROLE_STRING))
    store (self, place_at (block), 0, -1, VALUE_UNKNOWN);
  for (enum role role : { ROLE_FIRST, ROLE_SECOND })
    if (tree slice = allocation_argument (allocation, role))
      copy_elements (self, allocation, block, pointers_in (self, slice));
  if (tree parts = allocation_argument (allocation, ROLE_PARTS))
    copy_elements (
        self, allocation, block,
        slice_pointers (self, pointers_in (self, parts), 2 * WORD_BYTES));
}

/* Return what ALLOCATION yields, given that it may replace the block OLD with
   FRESH.  */

static int
replace_block (struct translator *self, int old, int fresh)
{
  int either = facts_new_value (self->facts);
  facts_copy (self->facts, either, old, NO_DISPLACEMENT);
  facts_copy (self->facts, either, fresh, NO_DISPLACEMENT);
  return either;
}

static int
resize (struct translator *self, const struct allocation *allocation,
        int fresh)
{
  int old = value_of (self, allocation_argument (allocation, ROLE_BLOCK));
  facts_mark (self->facts, old, MARK_RESIZED, NO_TRAIL);
  self->result->releases.safe_push (use_of (allocation, old));
  return replace_block (self, old, fresh);
}

static int
grow (struct translator *self, const struct allocation *allocation, int fresh)
{
  struct place slice = place_at (
      value_of (self, allocation_argument (allocation, ROLE_BLOCK)));
  int block
      = replace_block (self, slice_pointers (self, slice.pointer, 0), fresh);
  facts_mark (self->facts, block, MARK_GROWN,
              trail_here (self, REASON_SHARED_GROWTH));
  store (self, slice, 0, WORD_BYTES, VALUE_UNKNOWN);
  store (self, slice, WORD_BYTES, WORD_BYTES, fresh);
  self->result->growths.safe_push ({ (int)gimple_uid (allocation->call),
                                     slice.pointer, block,
                                     !allocation->is_plain_data });
  return block;
}

/* Give the matrix BLOCK its rows.  With more than two dimensions they hold
   further arrays, which stay on the heap.  */

static void
add_rows (struct translator *self, const struct allocation *allocation, int id,
          int block)
{
  int rows = facts_object (self->facts, id, MARK_SCANNED);
  struct place slices = place_at (block);
  slices.at = displacement_of (0, 2 * WORD_BYTES);
  store (self, slices, 0, WORD_BYTES, VALUE_UNKNOWN);
  store (self, slices, WORD_BYTES, WORD_BYTES, rows);
  store (self, place_at (rows), 0, -1, VALUE_UNKNOWN);
  self->result->rows.safe_push (use_of (allocation, rows));
}

void
translate_allocation (struct translator *self,
                      const struct allocation *allocation)
{
  if (allocation->refusal)
    {
      self->result->sites.safe_push (use_of (allocation, VALUE_UNKNOWN));
      translate_opaque_call (self, allocation->call, REASON_KEPT);
      return;
    }
  struct subject subject = allocation_subject (allocation);
  int id = program_add_origin (self->program,
                               { subject.name, subject.origin, subject.bytes,
                                 room_in_region (allocation, subject.bytes),
                                 is_in_loop (allocation->call),
                                 may_be_an_owner (allocation) });
  int block = facts_object (self->facts, id,
                            allocation->is_plain_data ? 0 : MARK_SCANNED);
  self->result->sites.safe_push (use_of (allocation, block));
  if (allocation->model->allocator.kind == ALLOCATOR_RESIZE)
    block = resize (self, allocation, block);
  else if (allocation->model->allocator.kind == ALLOCATOR_GROW)
    block = grow (self, allocation, block);
  if (allocation_argument (allocation, ROLE_LENGTHS))
    add_rows (self, allocation, id, block);
  else
    fill (self, allocation, block);
  if (tree lhs = gimple_call_lhs (allocation->call))
    assign (self, lhs, block);
}
