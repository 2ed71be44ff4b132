/* Skipping the hooks.

     p = _d_newclass (&C.__Class);   =>   p = gc_malloc (24, 0, &C.__Class);
                                          *p = C.init;

   A hook asks its TypeInfo, by virtual calls, for a size, attributes and an
   image that are known here.  The new code makes the call of the collector
   that the hook would have, with the same arguments and in the same place, so
   it works with any collector.  Whatever is large, empty or finalized is left
   to the hook, and so is everything if the program has replaced that.  */

#include "languages/d/d-passes.h"

#include "predict.h"

/* A site is worth the code if it runs in one call of its function in so many.
 */
#define RARE 16

static void
allocate_array (const struct request *request)
{
  struct detour detour = detour_around (request->call);
  struct emitter *code = &detour.code;
  emit_jump_if_replaced (code, request->model->name, detour.fallback);
  struct space small = {};
  small.largest = MAX_SMALL_ARRAY_BYTES;
  tree count = emit_element_count (&detour, request);
  struct extent extent
      = emit_extent (code, request, &small, count, detour.fallback);
  emit_jump_if (code, EQ_EXPR, extent.bytes, size_zero_node, detour.fallback,
                ALMOST_NEVER);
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
  emit_jump_if_replaced (&detour.code, request->model->name, detour.fallback);
  tree size = size_int (request->unit);
  const struct extent extent = { size_one_node, size, size };
  tree block = emit_object_block (&detour.code, request);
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

static int
compare_heat (const void *left, const void *right)
{
  sreal a
      = frequency_of (gimple_bb (((const struct request *)left)->call)->count),
      b = frequency_of (
          gimple_bb (((const struct request *)right)->call)->count);
  return (a < b) - (a > b);
}

void
call_collector_directly (void)
{
  HOST_WIDE_INT room = late_room ().bytes;
  auto_vec<struct request> requests, blocks, appends;
  if (can_call_druntime () && !settings.disabled[TRANSFORM_DIRECT])
    find_requests (&requests);
  gcc_stablesort (requests.address (), requests.length (),
                  sizeof (struct request), compare_heat);
  for (const struct request &request : requests)
    if (blocks.length () + appends.length () < MAX_EXPANSIONS
        && is_worth_it (&request)
        && (room >= BLOCK_INFO_BYTES
            || !request_argument (&request, ROLE_ARRAY)))
      (request.model->allocator.kind == ALLOCATOR_NEW ? blocks : appends)
          .safe_push (request);
  int changes = append_in_place (appends);
  for (const struct request &request : blocks)
    changes += skip_hook (&request);
  if (!changes)
    return;
  spend_late_room (MIN (room, BLOCK_INFO_BYTES));
  finish_rewriting ();
}
