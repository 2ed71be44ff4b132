/* An allocator must never see a stack address, so a call that frees or
   resizes a block that may be in a region first tests where it is.

   Freeing such a block calls nothing, and yields zero.  Resizing it takes a
   new block from the same region, or from the heap if that is full.  The new
   block may stay in the region because the analysis took it for the old one.
 */

#include "runtime/resize.h"

#include "ir/fills.h"
#include "runtime/construct.h"
#include "runtime/helpers.h"

void
guard_free (gcall *call, const struct space *space)
{
  const struct effect *frees
      = find_effect (model_of_call (call), EFFECT_FREES);
  struct detour detour = detour_around (call);
  if (detour.result)
    emit_assign (&detour.code, detour.result,
                 build_zero_cst (TREE_TYPE (detour.result)));
  if (space->release)
    space->release (&detour.code, space,
                    gimple_call_arg (call, frees->operands[0].parameter),
                    detour.fallback);
}

/* A block of a region that is being resized.  */
struct resizing
{
  const struct request *request;
  tree block, position, room, zeroed;
  tree size; /* The new one.  */
  tree kept; /* How many bytes carry over.  */
};

static void
emit_outcome (struct emitter *code, const struct detour *detour, tree block)
{
  if (detour->result)
    emit_assign (code, detour->result, block);
}

/* Set MOVED to a heap block of the kind HELPER, for OLD.  */

static void
emit_new_block (struct emitter *code, const struct resizing *old,
                enum helper helper, tree moved)
{
  tree allocator = helper_function (old->request->model, helper, true);
  tree block = emit_call_like (code, old->request->call, allocator, old->size);
  emit_assign (code, moved, block);
}

static void
emit_move_to_heap (struct emitter *code, const struct detour *detour,
                   const struct resizing *old)
{
  tree moved = new_register (ptr_type_node, "moved");
  char *const *helpers = old->request->model->allocator.helpers;
  basic_block made = split_edge (single_succ_edge (code->block));
  if (strcmp (helpers[HELPER_ZEROED], helpers[HELPER_PLAIN]) != 0)
    {
      struct emitter zeroed
          = emit_if (code, NE_EXPR, old->zeroed, size_zero_node,
                     profile_probability::even (), made);
      tree plain = helper_function (old->request->model, HELPER_PLAIN);
      emit_jump_if (code, EQ_EXPR, build_fold_addr_expr (plain),
                    null_pointer_node, zeroed.block,
                    profile_probability::very_unlikely ());
      emit_new_block (&zeroed, old, HELPER_ZEROED, moved);
    }
  emit_new_block (code, old, HELPER_PLAIN, moved);
  code->block = made;
  tree block = emit_read (code, moved);
  struct emitter copy = emit_if (code, NE_EXPR, block, null_pointer_node,
                                 profile_probability::very_likely ());
  emit_memmove (&copy, block, old->block, old->kept);
  emit_outcome (code, detour, block);
}

static void
emit_move_in_space (struct detour *detour, const struct space *space,
                    const struct resizing *old, basic_block full)
{
  struct emitter *code = &detour->code;
  struct extent extent
      = emit_extent (code, old->request, space, old->size, full);
  tree block
      = emit_sized_block (code, space,
                          { old->request->call, extent.room, BLOCK_ALIGN, true,
                            old->position, old->room },
                          old->zeroed, full);
  emit_memmove (code, block, old->block, old->kept);
  tree zeroed
      = settings.disabled[TRANSFORM_ZERO] ? old->zeroed : size_one_node;
  struct emitter clear = emit_if (code, NE_EXPR, zeroed, size_zero_node,
                                  profile_probability::even ());
  emit_memset (&clear, emit_offset (&clear, block, old->kept), 0,
               emit_binary (&clear, MINUS_EXPR, extent.room, old->kept));
  emit_outcome (code, detour, block);
}

static void
emit_resize (struct detour *detour, const struct request *request,
             const struct space *space)
{
  struct emitter *code = &detour->code;
  struct resizing old;
  old.request = request;
  old.block = request_argument (request, ROLE_BLOCK);
  old.position = space->owns (code, space, old.block, detour->fallback);
  old.size = emit_convert (code, sizetype, request->count);
  if (!request_has (request, ALLOCATOR_NEVER_EMPTY))
    {
      struct emitter freed
          = emit_if (code, EQ_EXPR, old.size, size_zero_node,
                     profile_probability::very_unlikely (), detour->rejoin);
      emit_outcome (&freed, detour, null_pointer_node);
    }
  old.room = emit_read (code, block_room (old.block));
  old.zeroed = emit_read (code, block_zeroed (old.block));
  old.kept = emit_binary (code, MIN_EXPR, old.room, old.size);
  struct emitter heap
      = emit_if (code, GT_EXPR, old.size, size_int (space->largest),
                 profile_probability::unlikely (), detour->rejoin);
  emit_move_in_space (detour, space, &old, heap.block);
  emit_move_to_heap (&heap, detour, &old);
}

void
guard_resize (const struct request *request, const struct space *old,
              const struct space *fresh, bool is_sized)
{
  struct detour detour = detour_around (request->call);
  if (fresh)
    {
      struct detour first = detour;
      first.code = emit_if (
          &detour.code, EQ_EXPR, request_argument (request, ROLE_BLOCK),
          null_pointer_node, profile_probability::even (), detour.rejoin);
      emit_construction (&first, request, fresh, is_sized);
    }
  if (old)
    emit_resize (&detour, request, old);
  else
    redirect_edge_succ (single_succ_edge (detour.code.block), detour.fallback);
}
