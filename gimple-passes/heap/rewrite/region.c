/* Emitting the operations on a region.  */

#include "heap/rewrite/region.h"

/* How often a request is expected not to fit.  */
#define OVERFLOW_CHANCE profile_probability::unlikely ()

/* The debug information of a static chain needs it to point to a record.  */

tree
region_pointer_type (void)
{
  tree fields = NULL_TREE, header = make_node (RECORD_TYPE);
  for (const char *name : { "cursor", "size" })
    fields = chainon (build_decl (BUILTINS_LOCATION, FIELD_DECL,
                                  get_identifier (name), size_type_node),
                      fields);
  finish_builtin_struct (header, "__memopt_header", fields, NULL_TREE);
  return build_pointer_type (header);
}

struct region
lent_region (tree start)
{
  tree size = memory_at (sizetype, start, WORD_BYTES);
  return { start, memory_at (sizetype, start, 0), size, size, true, {} };
}

struct region
own_region (tree buffer, bool is_lent, bool is_recycled)
{
  struct region region = lent_region (build_fold_addr_expr (buffer));
  region.size = DECL_SIZE_UNIT (buffer);
  region.has_header = is_lent;
  if (!is_lent)
    {
      region.cursor = new_register (sizetype, "cursor");
      region.limit = new_register (sizetype, "limit");
    }
  for (int level = 1; level < MAX_LEVELS; level++)
    region.floors[level] = new_register (sizetype, "floor");
  if (!is_recycled)
    region.limit = region.size;
  return region;
}

static HOST_WIDE_INT
first_offset (const struct region *region)
{
  return region->has_header ? REGION_HEADER_BYTES : 0;
}

HOST_WIDE_INT
middle_of (const struct region *region)
{
  return ROUND_UP ((first_offset (region) + tree_to_shwi (region->size)) / 2,
                   BLOCK_ALIGN);
}

void
emit_floors (struct emitter *code, const struct region *region, int level,
             tree offset)
{
  while (++level < MAX_LEVELS)
    emit_assign (code, region->floors[level], offset);
}

void
emit_empty_region (struct emitter *code, const struct region *region,
                   int level)
{
  tree offset = size_int (first_offset (region));
  if (level > 0)
    {
      tree cursor = emit_read (code, region->cursor);
      offset = emit_binary (code, MIN_EXPR, cursor,
                            emit_read (code, region->floors[level]));
    }
  emit_assign (code, region->cursor, offset);
  emit_floors (code, region, level, offset);
  if (region->limit != region->size)
    emit_assign (code, region->limit, size_int (middle_of (region)));
}

void
emit_open_region (struct emitter *code, const struct region *region)
{
  if (region->has_header)
    emit_assign (code, lent_region (region->start).size, region->size);
  emit_empty_region (code, region, 0);
}

static tree
emit_bound (struct emitter *code, tree bound)
{
  return CONSTANT_CLASS_P (bound) ? bound : emit_read (code, bound);
}

tree
emit_offset_in_region (struct emitter *code, const struct region *region,
                       tree pointer, basic_block outside)
{
  tree offset = emit_binary (
      code, MINUS_EXPR, emit_convert (code, sizetype, pointer), region->start);
  emit_jump_if (code, GE_EXPR, offset, emit_bound (code, region->size),
                outside, OVERFLOW_CHANCE);
  return offset;
}

tree
block_room (tree block)
{
  return memory_at (sizetype, block, -2 * WORD_BYTES);
}

tree
block_zeroed (tree block)
{
  return memory_at (sizetype, block, -WORD_BYTES);
}

/* Raise OFFSET until it is of an address that is a multiple of ALIGN.  */

static tree
emit_align (struct emitter *code, const struct region *region, tree offset,
            unsigned align)
{
  if (align <= BLOCK_ALIGN)
    return offset;
  tree start = emit_convert (code, sizetype, region->start);
  tree address = emit_binary (code, PLUS_EXPR, start, offset);
  return emit_binary (code, MINUS_EXPR, emit_round_up (code, address, align),
                      start);
}

tree
emit_take (struct emitter *code, const struct region *region,
           struct block_request request, basic_block full)
{
  tree offset = request.from ? request.from : emit_read (code, region->cursor);
  if (request.zeroed)
    offset
        = emit_binary (code, PLUS_EXPR, offset, size_int (BLOCK_HEADER_BYTES));
  offset = emit_align (code, region, offset, request.align);
  tree end = emit_binary (code, PLUS_EXPR, offset, request.room);
  emit_jump_if (code, GT_EXPR, end, emit_bound (code, region->limit), full,
                OVERFLOW_CHANCE);
  emit_assign (code, region->cursor, end);
  tree block = emit_offset (code, region->start, offset);
  if (request.zeroed)
    {
      emit_assign (code, block_room (block), request.room);
      emit_assign (code, block_zeroed (block), request.zeroed);
    }
  return block;
}
