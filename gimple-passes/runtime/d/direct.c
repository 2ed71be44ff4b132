/* Skipping the hooks.

     p = _d_newclass (&C.__Class);   =>   p = gc_malloc (24, 0, &C.__Class);
                                          *p = C.init;

   A hook asks its TypeInfo, by virtual calls, for a size, attributes and an
   image that are known here.  The new code makes the call of the collector
   that the hook would have, with the same arguments and in the same place, so
   it works with any collector.  Whatever is large, empty or finalized is left
   to the hook.  */

#include "runtime/d/direct.h"

#include "report/gate.h"
#include "runtime/construct.h"
#include "runtime/d/appends.h"
#include "runtime/d/calls.h"
#include "runtime/d/language.h"
#include "runtime/d/requests.h"
#include "runtime/d/types.h"

#include "predict.h"

/* A site is worth the code if it runs in one call of its function in so many.
 */
#define RARE 16

#define BLOCK_INFO "memopt.block"

#define NEVER profile_probability::very_unlikely ()

/* All calls of a function share one BlkInfo, so that its frame gains little.
 */

static tree
block_info (void)
{
  for (tree variable : cfun->local_decls)
    if (DECL_NAME (variable) && id_equal (DECL_NAME (variable), BLOCK_INFO))
      return variable;
  tree fields = NULL_TREE, record = make_node (RECORD_TYPE);
  for (tree type : { unsigned_type_node, size_type_node, ptr_type_node })
    fields = chainon (
        fields, build_decl (BUILTINS_LOCATION, FIELD_DECL, NULL_TREE, type));
  finish_builtin_struct (record, BLOCK_INFO, fields, NULL_TREE);
  tree variable = create_tmp_var (record);
  DECL_NAME (variable) = get_identifier (BLOCK_INFO);
  return variable;
}

struct d_block
emit_block_call (struct emitter *code, const struct request *request,
                 const char *name, std::initializer_list<tree> arguments,
                 tree *bits)
{
  tree info = block_info ();
  emit_runtime_call (code, request->call, name, TREE_TYPE (info), arguments,
                     info);
  *bits = emit_read (code, part_of (unsigned_type_node, info, 2 * WORD_BYTES));
  return { emit_read (code, part_of (ptr_type_node, info, 0)),
           emit_read (code, part_of (sizetype, info, WORD_BYTES)) };
}

static tree
attributes_for (const struct request *request, unsigned more)
{
  return build_int_cst (unsigned_type_node,
                        more | (request->is_plain_data ? BIT_NO_SCAN : 0));
}

/* What tells a precise collector where the pointers of REQUEST are.  */

static tree
layout_of (const struct request *request)
{
  if (tree info = request_argument (request, ROLE_CLASS))
    return info;
  tree item = request_argument (request, ROLE_ITEM);
  tree info
      = request->is_plain_data
            ? NULL_TREE
            : unqualified_d_type (
                item ? item : request_argument (request, ROLE_ARRAY), !item);
  return info ? info : null_pointer_node;
}

struct d_block
emit_small_array (struct emitter *code, const struct request *request,
                  tree bytes, basic_block failed)
{
  tree padded
      = emit_convert (code, size_type_node,
                      emit_binary (code, PLUS_EXPR, bytes, size_one_node));
  tree bits = attributes_for (request, BIT_APPENDABLE);
  struct d_block block
      = emit_block_call (code, request, "gc_qalloc",
                         { padded, bits, layout_of (request) }, &bits);
  emit_jump_if (code, GT_EXPR,
                emit_binary (code, MINUS_EXPR, block.size, size_one_node),
                size_int (MAX_SMALL_ARRAY_BYTES), failed, NEVER);
  return block;
}

void
emit_small_length (struct emitter *code, struct d_block block, tree bytes)
{
  emit_assign (code,
               memory_at (unsigned_char_type_node,
                          emit_offset (code, block.base, block.size), -1),
               bytes);
}

static void
allocate_array (const struct request *request)
{
  struct detour detour = detour_around (request->call);
  struct emitter *code = &detour.code;
  struct space small = {};
  small.largest = MAX_SMALL_ARRAY_BYTES;
  tree count = request->count
                   ? request->count
                   : request->runtime->emit_count (&detour, request);
  struct extent extent
      = emit_extent (code, request, &small, count, detour.fallback);
  emit_jump_if (code, EQ_EXPR, extent.bytes, size_zero_node, detour.fallback,
                NEVER);
  struct d_block block
      = emit_small_array (code, request, extent.bytes, detour.fallback);
  emit_contents (&detour, request, block.base, extent, extent.bytes);
  emit_small_length (code, block, extent.bytes);
  emit_result (&detour, request, block.base, extent);
}

static void
allocate_object (const struct request *request)
{
  struct detour detour = detour_around (request->call);
  tree size = size_int (request->unit);
  const struct extent extent = { size_one_node, size, size };
  tree block = emit_runtime_call (
      &detour.code, request->call, "gc_malloc", ptr_type_node,
      { fold_convert (size_type_node, size), attributes_for (request, 0),
        layout_of (request) });
  emit_contents (&detour, request, block, extent, size);
  emit_result (&detour, request, block, extent);
}

static bool
is_worth_it (const struct request *request)
{
  basic_block block = gimple_bb (request->call);
  return allows (request->verdict) && request->model->built_in
         && is_typed (request) && !request->has_rows
         && optimize_bb_for_speed_p (block)
         && frequency_of (block->count) * RARE >= 1;
}

static bool
skip_hook (const struct request *request)
{
  bool is_array = request_argument (request, ROLE_ARRAY);
  const struct subject subject = request_subject (request);
  if ((is_array
       && MAX (constant_size (request), request->unit) > MAX_SMALL_ARRAY_BYTES)
      || !allows (ask_gate (&subject, TRANSFORM_DIRECT)))
    return false;
  (is_array ? allocate_array : allocate_object) (request);
  remark_done (&subject, TRANSFORM_DIRECT,
               "comes straight from the collector");
  return true;
}

void
call_collector_directly (void)
{
  auto_vec<struct request> requests, blocks, appends;
  if (can_call_druntime () && !settings.disabled[TRANSFORM_DIRECT])
    find_requests (&requests);
  for (const struct request &request : requests)
    if (is_worth_it (&request))
      (request.model->allocator.kind == ALLOCATOR_NEW ? blocks : appends)
          .safe_push (request);
  int changes = append_in_place (appends);
  for (const struct request &request : blocks)
    changes += skip_hook (&request);
  if (changes)
    finish_rewriting ();
}
