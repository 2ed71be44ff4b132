/* Spelling out "s ~= c" for a dchar.

     _d_arrayappendcd (&s, c);   =>   _d_arrayappendcTX (&info, &s, n);
                                      s[$ - n .. $] = c in UTF-8;

   That is what druntime does, so the string grows as it did, and is now an
   array like any other.  A value that is no character still goes to druntime,
   which throws before it looks at the string.  */

#include "languages/d/d-passes.h"

#define HOOK "_d_arrayappendcd"
#define LAST_CHARACTER 0x10FFFF

/* Each byte after the first has this many bits, under this mark.  */
#define TRAIL_BITS 6
#define TRAIL_MARK 0x80

/* Shifted right by the length, this has the mark of the first byte.  */
#define LEAD_MARKS 0xF00

static tree
emit_encoded_length (struct emitter *code, tree character)
{
  tree length = new_register (size_type_node, "length");
  basic_block known = new_label (code);
  int bytes = 1;
  for (int last : { 0x7F, 0x7FF, 0xFFFF })
    {
      emit_assign (code, length, size_int (bytes++));
      emit_jump_if (code, LE_EXPR, character, size_int (last), known, USUALLY);
    }
  emit_assign (code, length, size_int (bytes));
  code->block = known;
  return emit_read (code, length);
}

static void
emit_byte (struct emitter *code, tree pointer, tree offset, tree value)
{
  emit_assign (code,
               memory_at (unsigned_char_type_node,
                          emit_offset (code, pointer, offset), 0),
               value);
}

static void
emit_encoding (struct emitter *code, tree character, tree length, tree to)
{
  emit_byte (code, to, size_zero_node, character);
  struct emitter wide = emit_if (code, NE_EXPR, length, size_one_node, RARELY);
  tree trail = emit_minus (&wide, length, size_one_node);
  tree lead = emit_binary (&wide, RSHIFT_EXPR, character,
                           emit_times (&wide, trail, size_int (TRAIL_BITS)));
  emit_byte (&wide, to, size_zero_node,
             emit_binary (&wide, BIT_IOR_EXPR, lead,
                          emit_binary (&wide, RSHIFT_EXPR,
                                       size_int (LEAD_MARKS), length)));

  struct counted_loop loop = emit_loop (&wide, trail, size_one_node);
  code = &loop.body;
  tree bits
      = emit_binary (code, RSHIFT_EXPR, character,
                     emit_times (code, loop.offset, size_int (TRAIL_BITS)));
  bits = emit_binary (code, BIT_AND_EXPR, bits,
                      size_int ((1 << TRAIL_BITS) - 1));
  emit_byte (code, to, emit_minus (code, trail, loop.offset),
             emit_binary (code, BIT_IOR_EXPR, bits, size_int (TRAIL_MARK)));
}

/* GDC 11's druntime appends as if the string were shared.  Later ones mean to,
   but make only its characters shared, which changes nothing.  */

static tree
string_type_info (void)
{
  tree info = runtime_variable ("_D11TypeInfo_Aa6__initZ");
  return GCC_MAJOR < 12 ? derived_type_info (SHARED_INFO_VTABLE, info) : info;
}

static bool
expose_append (gcall *call)
{
  if (!is_runtime_call (call, HOOK, 2))
    return false;
  const struct subject subject = block_subject (call, HOOK, -1);
  if (!allows (ask_gate (&subject, TRANSFORM_EXPOSE)))
    return false;
  tree type = gimple_call_return_type (call),
       slice = gimple_call_arg (call, 0);
  struct detour detour = detour_around (call);
  struct emitter *code = &detour.code;
  tree character = emit_convert (code, sizetype, gimple_call_arg (call, 1));
  emit_jump_if (code, GT_EXPR, character, size_int (LAST_CHARACTER),
                detour.fallback, profile_probability::never ());
  gimple_call_set_arg (call, 0, build_zero_cst (TREE_TYPE (slice)));
  update_stmt (call);
  struct emitter returned = emitter_after (call);
  gcall *trap = gimple_build_call (builtin_decl_explicit (BUILT_IN_TRAP), 0);
  gimple_call_set_ctrl_altering (trap, true);
  emit (&returned, trap);

  tree length = emit_encoded_length (code, character);
  tree before = emit_length_at (code, slice);
  tree string = emit_runtime_call (code, call, "_d_arrayappendcTX", type,
                                   { string_type_info (), slice, length });
  emit_encoding (
      code, character, length,
      emit_offset (
          code, emit_read (code, memory_at (ptr_type_node, slice, WORD_BYTES)),
          before));
  if (detour.result)
    emit_assign (code, detour.result, string);
  remark_done (&subject, TRANSFORM_EXPOSE, "has its array made known");
  return true;
}

int
expose_character_appends (void)
{
  return expand_calls (expose_append);
}
