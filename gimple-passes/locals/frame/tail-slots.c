/* Tail calls whose result is returned in memory.

       return next (n);      =>      next (&<retval>, n); return;

   GCC finds that such a call could be a tail call, and then does not make it
   one. On many targets the address of the result is just a first argument,
   which the callee returns again if the ABI asks for that.  There, passing it
   in so many words makes the same call, and one that GCC can turn into a tail
   call.

   No pass that knows what callees do with each argument may come after
   this.  */

#include "locals/locals.h"

/* The target checks that caller and callee return in the same place.  A record
   in memory and an empty one are both returned nowhere, and void is not.  */

static tree
empty_record (void)
{
  tree type = make_node (RECORD_TYPE);
  layout_type (type);
  return type;
}

/* On 32-bit x86 the callee pops the address, and a local function has a
   convention of its own.  On s390 even an empty record takes a slot, which
   would displace the arguments.  */

static bool
passes_slot_as_argument (tree fntype)
{
  return WORD_BYTES >= (HOST_WIDE_INT)sizeof (uint64_t)
         && !TYPE_ATTRIBUTES (fntype) && TREE_CODE (fntype) == FUNCTION_TYPE
         && prototype_p (fntype)
         && !targetm.calls.struct_value_rtx (fntype, false)
         && !targetm.calls.omit_struct_return_reg
         && !aggregate_value_p (empty_record (), fntype)
         && known_eq (targetm.calls.return_pops_args (NULL_TREE, fntype, 0),
                      0);
}

static bool
is_tail_call_to_slot (const gcall *call)
{
  return gimple_call_tail_p (call) && !gimple_call_must_tail_p (call)
         && !gimple_call_internal_p (call) && !gimple_call_builtin_p (call)
         && gimple_call_lhs (call) == DECL_RESULT (current_function_decl)
         && gimple_call_return_slot_opt_p (call) && !gimple_call_chain (call)
         && aggregate_value_p (gimple_call_return_type (call),
                               gimple_call_fntype (call))
         && passes_slot_as_argument (gimple_call_fntype (call));
}

/* A function that is known to write nothing but its result is called through
   a pointer, or GCC would drop the call.  */

static void
pass_slot (gcall *call)
{
  gimple_seq code = NULL;
  tree slot = DECL_RESULT (current_function_decl);
  tree callee = unshare_expr (gimple_call_fn (call));
  tree fntype = build_function_type (
      empty_record (), tree_cons (NULL_TREE, ptr_type_node,
                                  TYPE_ARG_TYPES (gimple_call_fntype (call))));
  if (gimple_call_flags (call) & (ECF_CONST | ECF_PURE))
    callee = build_load (&code, callee);
  TREE_ADDRESSABLE (slot) = true;
  auto_vec<tree> arguments;
  arguments.safe_push (build_load (&code, build_fold_addr_expr (slot)));
  for (unsigned i = 0; i < gimple_call_num_args (call); i++)
    arguments.safe_push (unshare_expr (gimple_call_arg (call, i)));
  gcall *tail_call = gimple_build_call_vec (callee, arguments);
  gimple_call_set_fntype (tail_call, fntype);
  gimple_call_set_tail (tail_call, true);
  gimple_call_set_nothrow (tail_call, !stmt_could_throw_p (cfun, call));
  gimple_call_reset_alias_info (tail_call);
  gimple_seq_add_stmt (&code, tail_call);
  replace_statement (call, code);
}

void
pass_result_slots_on (void)
{
  if (!aggregate_value_p (DECL_RESULT (current_function_decl),
                          current_function_decl)
      || !passes_slot_as_argument (TREE_TYPE (current_function_decl)))
    return;
  auto_vec<struct subject> calls;
  FOR_EACH_CALL (call, cfun)
    if (is_tail_call_to_slot (call) && !needs_roots (call))
      {
        struct subject subject = call_subject (call);
        if (passes_gate (&subject, TRANSFORM_TAIL))
          calls.safe_push (subject);
      }
  for (const struct subject &call : calls)
    {
      pass_slot (as_a<gcall *> (call.statement));
      remark_done (
          &call, TRANSFORM_TAIL,
          "is handed the caller's slot, so that it can be a tail call");
    }
  if (!calls.is_empty ())
    update_virtual_operands ();
}
