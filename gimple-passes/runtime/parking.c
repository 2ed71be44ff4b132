/* Parking.

       if (lot) GC_free (lot), lot = 0;
       p = GC_malloc (n);
       unseen (p[0]);
       lot = p;

   Unseen code may return with the collector's lock held, or with errno set for
   its caller, so no call can be added after it.  Just before the site's own
   call, one can.

   If the collector counts its collections, the lot hides the pointer from it,
   and the block is freed only if the count has not changed; otherwise it may
   be gone.  druntime scans the static data of its modules, so there the lot
   keeps its block alive.  That block is cleared, so that it keeps no other,
   and its size is limited.

   A thread that finds the lot busy passes it by, which only leaves a block to
   the collector.  */

#include "runtime/parking.h"

#include "ir/fills.h"
#include "ir/functions.h"
#include "runtime/helpers.h"

#include "memmodel.h"

#define MAX_RETAINED_BYTES (4 << 20)

/* The words of a lot.  */
enum
{
  LOT_BUSY,
  LOT_BLOCK,
  LOT_COLLECTIONS,
  LOT_WORDS
};

static bool
hides_block (const struct model *model)
{
  return model->allocator.helpers[HELPER_COLLECTIONS];
}

HOST_WIDE_INT
largest_parked_block (const struct model *model)
{
  if (!has_atomic_words ())
    return 0;
  if (hides_block (model))
    return HOST_WIDE_INT_M1U >> (HOST_BITS_PER_WIDE_INT - POINTER_SIZE + 1);
  FOR_EACH_RUNTIME (runtime, scans_static_data)
    if (runtime->scans_static_data (model))
      return MAX_RETAINED_BYTES;
  return 0;
}

tree
declare_lot (void)
{
  tree lot = build_decl (DECL_SOURCE_LOCATION (current_function_decl),
                         VAR_DECL, create_tmp_var_name (STORAGE_PREFIX "lot"),
                         build_array_type_nelts (sizetype, LOT_WORDS));
  TREE_STATIC (lot) = TREE_ADDRESSABLE (lot) = TREE_USED (lot) = true;
  DECL_ARTIFICIAL (lot) = DECL_IGNORED_P (lot) = true;
  varpool_node::finalize_decl (lot);
  return lot;
}

static tree
word_of (tree lot, int word)
{
  return memory_at (sizetype, build_fold_addr_expr (lot), word * WORD_BYTES);
}

/* Return an emitter for code that runs with LOT to itself, unless that is
   busy.  It must end with emit_leaving.  */

static struct emitter
emit_entering (struct emitter *code, tree lot)
{
  tree busy = emit_call (code, atomic_function (BUILT_IN_ATOMIC_EXCHANGE_N),
                         build_fold_addr_expr (lot), integer_one_node,
                         size_int (MEMMODEL_ACQUIRE));
  return emit_if (code, EQ_EXPR, busy, integer_zero_node,
                  profile_probability::very_likely ());
}

static void
emit_leaving (struct emitter *code, tree lot)
{
  emit_call (code, atomic_function (BUILT_IN_ATOMIC_STORE_N),
             build_fold_addr_expr (lot), integer_zero_node,
             size_int (MEMMODEL_RELEASE));
}

static tree
emit_collection_count (struct emitter *code, const struct model *model)
{
  return emit_convert (code, sizetype,
                       emit_call (code,
                                  helper_function (model, HELPER_COLLECTIONS),
                                  NULL_TREE));
}

/* Hide or reveal ADDRESS.  Null stays null.  */

static tree
emit_disguise (struct emitter *code, const struct model *model, tree address)
{
  return hides_block (model)
             ? emit_binary (code, MINUS_EXPR, size_zero_node, address)
             : emit_convert (code, sizetype, address);
}

tree
emit_parking_note (struct emitter *code, const struct model *model, tree bytes,
                   bool scanned)
{
  if (hides_block (model))
    return emit_collection_count (code, model);
  return scanned ? bytes : size_zero_node;
}

void
emit_parking (struct emitter *code, const struct model *model, tree lot,
              tree block, tree note)
{
  if (!hides_block (model))
    emit_memset (code, block, 0, note);
  struct emitter inside = emit_entering (code, lot);
  emit_assign (&inside, word_of (lot, LOT_BLOCK),
               emit_disguise (&inside, model, block));
  emit_assign (&inside, word_of (lot, LOT_COLLECTIONS), note);
  emit_leaving (&inside, lot);
}

/* The block is revealed before the count is read, so a collection in another
   thread either sees it or has been counted.  */

tree
emit_unparking (struct emitter *code, const struct model *model, tree lot)
{
  tree block = new_register (ptr_type_node, "parked");
  emit_assign (code, block, null_pointer_node);
  struct emitter inside = emit_entering (code, lot);
  tree parked = emit_disguise (&inside, model,
                               emit_read (&inside, word_of (lot, LOT_BLOCK)));
  emit_assign (&inside, block, emit_in_register (&inside, parked));
  emit_assign (&inside, word_of (lot, LOT_BLOCK), size_zero_node);
  if (hides_block (model))
    {
      tree now = emit_collection_count (&inside, model);
      struct emitter stale
          = emit_if (&inside, NE_EXPR,
                     emit_read (&inside, word_of (lot, LOT_COLLECTIONS)), now,
                     profile_probability::unlikely ());
      emit_assign (&stale, block, null_pointer_node);
    }
  emit_leaving (&inside, lot);
  return emit_read (code, block);
}
