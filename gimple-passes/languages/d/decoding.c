/* Spelling out "foreach (dchar c; s)".

                                   for (i = 0; i < s.length; i += n)
     _aApplycd1 (s, body);   =>      { c = next character, of n bytes;
                                       if (body (&c)) break; }

   That is the library's own loop, and its own function still decodes all that
   is not ASCII.  The body is now called directly, so GCC can inline it, and it
   can be lent a region.  */

#include "languages/d/d-passes.h"

#define LAST_ASCII 0x7F

static const char *
decoder_name (void)
{
  return WORD_BYTES == sizeof (uint64_t)
             ? "_D4core8internal3utf6decodeFNaNfMxAaKmZw"
             : "_D4core8internal3utf6decodeFNaNfMxAaKkZw";
}

static tree
new_temporary (tree type, const char *name)
{
  tree variable = create_tmp_var (type, name);
  TREE_ADDRESSABLE (variable) = true;
  return variable;
}

/* The variables that druntime had in its own frame.  */
struct decoding
{
  gcall *call;
  tree string, character, index;
};

static void
end_lives_on_throw (const struct decoding *self, tree result)
{
  for (tree variable : { self->character, self->index })
    end_life_on_throw (as_a<gcall *> (SSA_NAME_DEF_STMT (result)), variable);
}

/* Decode the character at OFFSET, and return its length.  */

static tree
emit_decoding (struct emitter *code, const struct decoding *self, tree offset)
{
  tree width = new_register (size_type_node, "width");
  tree byte = emit_read (
      code,
      memory_at (unsigned_char_type_node,
                 emit_offset (code,
                              emit_read (code, slice_pointer (self->string)),
                              offset),
                 0));
  emit_assign (code, self->character, byte);
  emit_assign (code, width, size_one_node);
  struct emitter wide
      = emit_if (code, GT_EXPR, byte, size_int (LAST_ASCII), RARELY);
  emit_assign (&wide, self->index, offset);
  tree character = emit_runtime_call (
      &wide, self->call, decoder_name (), TREE_TYPE (self->character),
      { self->string, build_fold_addr_expr (self->index) });
  end_lives_on_throw (self, character);
  emit_assign (&wide, self->character, character);
  emit_assign (&wide, width,
               emit_minus (&wide, emit_read (&wide, self->index), offset));
  return emit_read (code, width);
}

/* Call FUNCTION with CONTEXT and the variables of the loop; return its answer.
 */

static tree
emit_body (struct emitter *code, const struct decoding *self, tree function,
           tree context, bool has_index)
{
  auto_vec<tree, 3> arguments;
  arguments.quick_push (context);
  if (has_index)
    arguments.quick_push (build_fold_addr_expr (self->index));
  arguments.quick_push (build_fold_addr_expr (self->character));
  tree type = build_function_type_list (
      integer_type_node, ptr_type_node, ptr_type_node,
      has_index ? ptr_type_node : NULL_TREE, NULL_TREE);
  gcall *call = gimple_build_call_vec (
      emit_convert (code, build_pointer_type (type), function), arguments);
  gimple_call_set_lhs (call, make_ssa_name (integer_type_node));
  emit_like (code, self->call, call);
  end_lives_on_throw (self, gimple_call_lhs (call));
  return gimple_call_lhs (call);
}

/* The body may change the index, if it has one.  */

static void
spell_out (gcall *call, bool has_index)
{
  tree string = gimple_call_arg (call, 0), body = gimple_call_arg (call, 1);
  const struct decoding self = { call, create_tmp_var (TREE_TYPE (string)),
                                 new_temporary (uint32_type_node, "character"),
                                 new_temporary (size_type_node, "index") };
  struct detour detour = detour_around (call);
  struct emitter *code = &detour.code;
  tree next = new_register (size_type_node, "next"),
       answer = new_register (integer_type_node, "answer");
  tree context = emit_read (code, part_of (ptr_type_node, body, 0));
  tree function = emit_read (code, part_of (ptr_type_node, body, WORD_BYTES));
  emit_assign (code, self.string, string);
  emit_assign (code, next, size_zero_node);
  emit_assign (code, answer, integer_zero_node);

  basic_block done = new_label (code), again = emit_label (code);
  tree offset = emit_read (code, next);
  emit_jump_if (code, GE_EXPR, offset,
                emit_read (code, slice_length (self.string)), done, RARELY);
  tree width = emit_decoding (code, &self, offset);
  emit_assign (code, self.index, offset);
  emit_assign (code, answer,
               emit_body (code, &self, function, context, has_index));
  emit_assign (code, next,
               emit_plus (code, width,
                          has_index ? emit_read (code, self.index) : offset));
  emit_jump_if (code, EQ_EXPR, emit_read (code, answer), integer_zero_node,
                again, ALMOST_ALWAYS);

  code->block = done;
  for (tree variable : { self.character, self.index })
    emit (code, build_end_of_life (variable));
  if (detour.result)
    emit_assign (code, detour.result, emit_read (code, answer));
}

static bool
expose_loop (gcall *call)
{
  bool has_index = is_runtime_call (call, "_aApplycd2", 2);
  const struct subject subject = call_subject (call);
  if ((!has_index && !is_runtime_call (call, "_aApplycd1", 2))
      || GCC_MAJOR < 12 || optimize_size
      || !allows (ask_gate (&subject, TRANSFORM_EXPOSE)))
    return false;
  spell_out (call, has_index);
  remark_done (&subject, TRANSFORM_EXPOSE, "has its loop spelled out");
  return true;
}

int
expose_decoding_loops (void)
{
  return expand_calls (expose_loop);
}
