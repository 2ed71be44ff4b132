/* Appending within a known capacity.

                            if (a ends where its block's used part does,
                                and the block has room)
     a ~= x;         =>       lengthen both;
                            else
                              a ~= x, and ask the collector for the new block;

   druntime makes the same test on the same bytes, once it has looked the block
   up.  Here the answer is kept in registers, for the length of a loop.  They
   keep the block from the collector, and the answer stays true for one of two
   reasons.  Either the loop calls nothing that could free the block.  Or the
   slice is a local that only these appends change: it is then in that block
   until they move it, and so the program must not free that.

   Asking takes the collector's lock, which a finalizer must not.  So it is
   only done when druntime has just had to.  */

#include "languages/d/d-passes.h"

/* A block of this size or more has the length in its first word, and its
   elements after a prefix.  A smaller one has it in its last byte or two.  */
#define PAGE_BYTES 4096
#define LARGE_PREFIX 16

/* More elements than this are left to druntime, so that no size overflows.  */
#define MAX_ADDED_BYTES 65536

struct append
{
  const struct request *request;
  const class loop *loop;
  struct detour detour;
  struct d_block known; /* Registers; the size is 0 if no block is known.  */
  /* A register: how often druntime has had to find room since the last answer
     was of use.  */
  tree misses;
  tree slice, pointer, length; /* Its address, and what it was.  */
  tree from, count, added;     /* The new elements, and their bytes.  */
};

/* Loops.  */

static bool
may_free (const gimple *statement)
{
  if (!is_gimple_call (statement) || !gimple_has_side_effects (statement)
      || gimple_call_noreturn_p (statement))
    return gimple_code (statement) == GIMPLE_ASM;
  const struct model *model = model_of_call (as_a<const gcall *> (statement));
  return !model || !model->built_in || find_effect (model, EFFECT_FREES)
         || find_effect (model, EFFECT_CALLS)
         || find_effect (model, EFFECT_NEEDS_PLAIN)
         || model->allocator.kind == ALLOCATOR_RESIZE;
}

/* Set in BUSY the numbers of the loops that may free a block.  */

static void
find_busy_loops (bitmap busy)
{
  FOR_EACH_STATEMENT (i, cfun)
    if (may_free (gsi_stmt (i)))
      for (class loop *loop = gsi_bb (i)->loop_father; loop;
           loop = loop_outer (loop))
        bitmap_set_bit (busy, loop->num);
}

/* The appends of the current function.  */
struct append_survey
{
  auto_vec<const struct request *> appends; /* Those that may be rewritten.  */
  auto_bitmap busy;
  struct mention_table *mentions;
};

static bool
is_same_slice (const struct request *a, const struct request *b)
{
  return operand_equal_p (request_argument (a, ROLE_BLOCK),
                          request_argument (b, ROLE_BLOCK), 0);
}

/* Whether MENTION, of the variable with the slice of REQUEST, lets no code but
   the appends of SURVEY give that slice a block in LOOP.  */

static bool
leaves_slice_alone (struct append_survey *survey,
                    const struct request *request, const class loop *loop,
                    struct mention mention)
{
  gimple *statement = mention.statement;
  bool is_inside = flow_bb_inside_loop_p (loop, gimple_bb (statement));
  if (mention.kind != MENTION_ADDRESS)
    return mention.kind == MENTION_LOAD || !is_inside
           || gimple_clobber_p (statement)
           || (gimple_assign_single_p (statement)
               && initializer_zerop (gimple_assign_rhs1 (statement)));
  if (!is_inside)
    return is_allocator (callee_of (statement));
  for (const struct request *append : survey->appends)
    if (append->call == statement)
      return is_same_slice (append, request);
  return false;
}

static bool
keeps_answer (struct append_survey *survey, const struct request *request,
              const class loop *loop)
{
  if (!bitmap_bit_p (survey->busy, loop->num))
    return true;
  tree slice = request_argument (request, ROLE_BLOCK);
  tree variable = TREE_CODE (slice) == ADDR_EXPR
                      ? get_base_address (TREE_OPERAND (slice, 0))
                      : slice;
  if (!is_memory_local (variable) || has_abnormal_flow ())
    return false;
  for (struct mention mention :
       find_local (survey->mentions, variable)->mentions)
    if (!leaves_slice_alone (survey, request, loop, mention))
      return false;
  return true;
}

/* The outermost loop round REQUEST in which the answer stays true, or null. */

static class loop *
quiet_loop (struct append_survey *survey, const struct request *request)
{
  class loop *found = NULL;
  for (class loop *loop = gimple_bb (request->call)->loop_father;
       loop_outer (loop) && keeps_answer (survey, request, loop);
       loop = loop_outer (loop))
    found = loop;
  return found;
}

/* The one way into LOOP, if code can go there.  */

static edge
entry_of (const class loop *loop)
{
  edge found = NULL;
  for (edge in : loop->header->preds)
    if (!flow_bb_inside_loop_p (loop, in->src))
      {
        if (found || (in->flags & EDGE_COMPLEX))
          return NULL;
        found = in;
      }
  return found;
}

/* The code.  */

/* Lengthen the used part of a block whose elements begin at START and have
   ROOM, and whose length is in FIELD; or go to FULL.  */

static void
emit_lengthening (struct emitter *code, const struct append *self, tree start,
                  tree room, tree field, basic_block full)
{
  tree bytes = emit_times (code, self->length, size_int (self->request->unit));
  tree used = emit_plus (
      code, bytes,
      emit_minus (code, emit_convert (code, sizetype, self->pointer), start));
  emit_jump_if (code, NE_EXPR, used, emit_read (code, field), full, RARELY);
  used = emit_plus (code, used, self->added);
  emit_jump_if (code, GT_EXPR, used, room, full, RARELY);
  emit_assign (code, field, used);
}

static void
emit_short_lengthening (struct emitter *code, const struct append *self,
                        struct d_block block, tree type, basic_block full)
{
  tree room = emit_minus (code, block.size, TYPE_SIZE_UNIT (type));
  emit_lengthening (code, self, block.base, room,
                    memory_at (type, emit_offset (code, block.base, room), 0),
                    full);
}

static void
emit_growth_in_known_block (struct emitter *code, const struct append *self,
                            basic_block missed)
{
  const struct d_block block = { emit_read (code, self->known.base),
                                 emit_read (code, self->known.size) };
  emit_jump_if (code, GE_EXPR,
                emit_minus (code, emit_convert (code, sizetype, self->pointer),
                            block.base),
                block.size, missed, RARELY);
  basic_block done = new_label (code);
  struct emitter medium
      = emit_if (code, GT_EXPR, block.size,
                 size_int (MAX_SMALL_ARRAY_BYTES + 1), EVENLY, done);
  struct emitter large = emit_if (&medium, GE_EXPR, block.size,
                                  size_int (PAGE_BYTES), EVENLY, done);
  emit_short_lengthening (code, self, block, unsigned_char_type_node, missed);
  emit_short_lengthening (&medium, self, block, uint16_type_node, missed);
  emit_lengthening (
      &large, self, emit_offset (&large, block.base, size_int (LARGE_PREFIX)),
      emit_minus (&large, block.size, size_int (LARGE_PREFIX + 1)),
      memory_at (sizetype, block.base, 0), missed);
  code->block = done;
  emit_assign (code, self->misses, size_one_node);
}

/* Give an array that is null its first block, or go to the fallback.  */

static void
emit_first_block (struct emitter *code, const struct append *self)
{
  emit_jump_if (code, NE_EXPR,
                emit_binary (code, BIT_IOR_EXPR, self->length, self->pointer),
                size_zero_node, self->detour.fallback, EVENLY);
  emit_jump_if (code, GE_EXPR, emit_minus (code, self->added, size_one_node),
                size_int (MAX_SMALL_ARRAY_BYTES), self->detour.fallback,
                RARELY);
  emit_jump_if_replaced (code, self->request->model->name,
                         self->detour.fallback);
  struct d_block block = emit_small_array (code, self->request, self->added,
                                           self->detour.fallback);
  emit_small_length (code, block, self->added);
  emit_assign (code, memory_at (ptr_type_node, self->slice, WORD_BYTES),
               block.base);
  emit_assign (code, self->known.base, block.base);
  emit_assign (code, self->known.size, block.size);
}

/* Return an emitter for code that runs if druntime has moved the array to
   POINTER, or has found more room for one that had filled the known block.  */

static struct emitter
emit_if_lock_was_taken (struct emitter *code, const struct append *self,
                        tree pointer)
{
  tree offset = emit_minus (code, emit_convert (code, sizetype, pointer),
                            emit_read (code, self->known.base));
  basic_block done = new_label (code);
  struct emitter taken
      = emit_if (code, NE_EXPR, pointer, self->pointer, EVENLY, done);
  emit_jump_if (code, LT_EXPR, offset, emit_read (code, self->known.size),
                taken.block, RARELY);
  code->block = done;
  return taken;
}

/* A loop that appends only once is spared the question, and one in which the
   answers are of no use asks ever more rarely.  */

static void
emit_query (struct emitter *code, const struct append *self)
{
  tree bits,
      pointer
      = emit_read (code, memory_at (ptr_type_node, self->slice, WORD_BYTES));
  struct emitter again = emit_if_lock_was_taken (code, self, pointer);
  emit_assign (&again, self->known.base, null_pointer_node);
  emit_assign (&again, self->known.size, size_zero_node);
  tree before = emit_read (&again, self->misses),
       misses = emit_plus (&again, before, size_one_node);
  emit_assign (&again, self->misses, misses);
  basic_block done = new_label (&again);
  emit_jump_if (&again, EQ_EXPR, before, size_zero_node, done, RARELY);
  emit_jump_if (&again, NE_EXPR,
                emit_binary (&again, BIT_AND_EXPR, before, misses),
                size_zero_node, done, RARELY);
  emit_jump_if_replaced (&again, self->request->model->name, done);
  const struct d_block block = emit_block_call (
      &again, self->request, "gc_query", { pointer }, &bits);
  struct emitter plain
      = emit_if (&again, EQ_EXPR,
                 emit_binary (&again, BIT_AND_EXPR, bits,
                              size_int (BIT_APPENDABLE | BIT_STRUCT_FINALIZE)),
                 size_int (BIT_APPENDABLE), USUALLY);
  emit_assign (&plain, self->known.base, block.base);
  emit_assign (&plain, self->known.size, block.size);
}

static void
emit_append (struct append *self)
{
  const struct request *request = self->request;
  self->detour = detour_around (request->call);
  struct emitter *code = &self->detour.code;
  tree more = request_argument (request, ROLE_FIRST),
       unit = size_int (request->unit);
  self->slice = request_argument (request, ROLE_BLOCK);
  self->length = emit_read (code, memory_at (sizetype, self->slice, 0));
  self->pointer
      = emit_read (code, memory_at (ptr_type_node, self->slice, WORD_BYTES));
  self->from = more ? emit_read (code, slice_pointer (more)) : NULL_TREE;
  self->count = more ? emit_read (code, slice_length (more))
                     : request_argument (request, ROLE_COUNT);
  emit_jump_if (code, GT_EXPR, self->count,
                size_int (MAX_ADDED_BYTES / request->unit),
                self->detour.fallback, RARELY);
  self->added = emit_times (code, unit, self->count);

  basic_block grown = new_label (code);
  struct emitter missed = emitter_towards (code, grown);
  emit_growth_in_known_block (code, self, missed.block);
  emit_first_block (&missed, self);
  code->block = grown;
  tree block
      = emit_read (code, memory_at (ptr_type_node, self->slice, WORD_BYTES));
  if (more)
    emit_memmove (
        code, emit_offset (code, block, emit_times (code, unit, self->length)),
        self->from, self->added);
  tree length = emit_plus (code, self->length, self->count);
  emit_assign (code, memory_at (sizetype, self->slice, 0), length);
  emit_result (&self->detour, request, block,
               { length, NULL_TREE, NULL_TREE });

  struct emitter after = emitter_after (request->call);
  emit_query (&after, self);
}

/* A shared array is lengthened atomically.  */

static bool
is_plain_append (const struct request *request)
{
  return !request_argument (request, ROLE_LENGTH)
         && !is_shared_d_type (request_argument (request, ROLE_ARRAY));
}

/* The appends to one slice in one LOOP share their registers.  OTHERS are
   those that have been started.  */

static struct append
start_append (const struct request *request, const class loop *loop,
              const vec<struct append> &others)
{
  for (struct append other : others)
    if (other.loop == loop && is_same_slice (other.request, request))
      {
        other.request = request;
        return other;
      }
  struct append self = {};
  self.request = request;
  self.loop = loop;
  self.known = { new_register (ptr_type_node, "base"),
                 new_register (sizetype, "size") };
  self.misses = new_register (sizetype, "misses");
  struct emitter code = { split_edge (entry_of (loop)), UNKNOWN_LOCATION };
  for (tree each : { self.known.base, self.known.size, self.misses })
    emit_assign (&code, each, size_zero_node);
  return self;
}

static void
start_appends (const vec<struct request> &requests,
               vec<struct append> *appends)
{
  struct append_survey survey;
  for (const struct request &request : requests)
    {
      const struct subject subject = request_subject (&request);
      if (is_plain_append (&request) && is_in_loop (request.call)
          && allows (ask_gate (&subject, TRANSFORM_DIRECT)))
        survey.appends.safe_push (&request);
    }
  if (survey.appends.is_empty ())
    return;
  find_busy_loops (survey.busy);
  survey.mentions = mention_table_new ();
  for (const struct request *request : survey.appends)
    if (const class loop *loop = quiet_loop (&survey, request))
      if (entry_of (loop))
        appends->safe_push (start_append (request, loop, *appends));
  mention_table_free (survey.mentions);
}

int
append_in_place (const vec<struct request> &requests)
{
  auto_vec<struct append> appends;
  start_appends (requests, &appends);
  for (struct append &append : appends)
    {
      const struct subject subject = request_subject (append.request);
      emit_append (&append);
      remark_done (&subject, TRANSFORM_DIRECT,
                   "grows with no call while it has room");
    }
  return appends.length ();
}
