/* Translating the calls that make blocks.

   A block that replaces another, as realloc's does, is both a new object and
   the old one: it may be in the same place, and it has the same contents.  */

#include "escape/translate/translator.h"

static struct block_use
use_of (const struct request *request, int value)
{
  return { (int)gimple_uid (request->call), value };
}

/* Put the addresses that IMAGE holds into BLOCK.  */

static void
fill_from_image (struct translator *self, struct content image, int block)
{
  constant_fields contents = {};
  struct displacement repeat = displacement_of (0, image.stride);
  if (!read_addresses (self->program, image.source, &contents))
    store_data (self, place_at (block), 0, -1);
  FOR_EACH_IN (field, contents)
    {
      int value = field->symbol == NO_INDEX
                      ? VALUE_UNKNOWN
                      : facts_symbol (self->facts, field->symbol);
      facts_store (self->facts, block, fields_displace (field->fields, repeat),
                   facts_displace (self->facts, value, field->at), 0, NO_PATH);
    }
  free (contents.at);
}

/* Copy the elements at FROM, each of SIZE bytes, to somewhere in BLOCK.  */

static void
copy_elements (struct translator *self, int block, int from,
               HOST_WIDE_INT size)
{
  struct place to = place_at (block), source = place_at (from);
  to.at = source.at = displacement_of (0, size);
  copy_bytes (self, to, source, size);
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
fill (struct translator *self, const struct request *request, int block)
{
  auto_vec<struct content, 4> contents;
  list_contents (request, &contents);
  for (struct content content : contents)
    if (content.kind == CONTENT_DATA)
      store_data (self, place_at (block), 0, -1);
    else if (content.kind == CONTENT_IMAGE)
      fill_from_image (self, content, block);
    else
      {
        int from = pointers_in (self, content.source);
        copy_elements (self, block,
                       content.kind == CONTENT_SLICES
                           ? slice_pointers (self, from, SLICE_BYTES)
                           : from,
                       content.stride);
      }
}

/* Return what REQUEST yields, given that it may replace the block OLD with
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
resize (struct translator *self, const struct request *request, int fresh)
{
  int old = value_of (self, request_argument (request, ROLE_BLOCK));
  facts_mark (self->facts, old, MARK_RESIZED, NO_PATH);
  self->result->releases.safe_push (use_of (request, old));
  return replace_block (self, old, fresh);
}

static int
grow (struct translator *self, const struct request *request, int fresh)
{
  struct place slice
      = place_at (value_of (self, request_argument (request, ROLE_BLOCK)));
  int block
      = replace_block (self, slice_pointers (self, slice.pointer, 0), fresh);
  facts_mark (self->facts, block, MARK_GROWN,
              path_here (self, REASON_SHARED_GROWTH));
  store_data (self, slice, 0, WORD_BYTES);
  store (self, slice, WORD_BYTES, WORD_BYTES, fresh);
  self->result->growths.safe_push ({ (int)gimple_uid (request->call),
                                     slice.pointer, block,
                                     !request->is_plain_data, 0 });
  return block;
}

/* Give the matrix BLOCK its rows.  With more than two dimensions they hold
   further arrays, which stay on the heap.  */

static void
add_rows (struct translator *self, const struct request *request, int id,
          int block)
{
  int rows = facts_object (self->facts, id, MARK_SCANNED);
  struct place slices = place_at (block);
  slices.at = displacement_of (0, SLICE_BYTES);
  store_data (self, slices, 0, WORD_BYTES);
  store (self, slices, WORD_BYTES, WORD_BYTES, rows);
  store_data (self, place_at (rows), 0, -1);
  self->result->rows.safe_push (use_of (request, rows));
}

void
translate_request (struct translator *self, const struct request *request)
{
  if (!allows (request->verdict))
    {
      self->result->sites.safe_push (use_of (request, VALUE_UNKNOWN));
      translate_opaque_call (self, request->call, REASON_KEPT);
      return;
    }
  struct subject subject = request_subject (request);
  int id = program_add_site (
      self->program,
      { subject.name, subject.location, subject.bytes,
        room_in_region (request, subject.bytes), is_in_loop (request->call),
        may_be_an_owner (request), chunk_kind_for (request),
        site_number (&subject),
        (int)note_number (gimple_call_fntype (request->call), NOTE_SAME_TABLE),
        request->model->allocator.kind == ALLOCATOR_GROW, false,
        request->model->built_in
            && request->model->scope == SCOPE_REMOVABLE });
  int block = facts_object (
      self->facts, id,
      (request->is_plain_data ? 0 : MARK_SCANNED)
          | (request->align > BLOCK_ALIGN ? MARK_MADE_ALIGNED : 0));
  self->result->sites.safe_push (use_of (request, block));
  if (request->model->allocator.kind == ALLOCATOR_RESIZE)
    block = resize (self, request, block);
  else if (request->model->allocator.kind == ALLOCATOR_GROW)
    block = grow (self, request, block);
  if (request->has_rows)
    add_rows (self, request, id, block);
  else
    fill (self, request, block);
  if (tree lhs = gimple_call_lhs (request->call))
    assign (self, lhs, block);
}
