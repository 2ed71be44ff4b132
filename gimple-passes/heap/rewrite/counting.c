/* An array that is appended to asks for one block when it starts, and gets one
   from the heap whenever it moves there.  */

#include "heap/rewrite/rewrite.h"

/* The pointer of the slice that REQUEST lengthens, or null if it does not.  */

static tree
growing_pointer (const struct request *request)
{
  return request->model->allocator.kind == ALLOCATOR_GROW ? memory_at (
             ptr_type_node, request_argument (request, ROLE_BLOCK), WORD_BYTES)
                                                          : NULL_TREE;
}

static tree
build_test (gimple_seq *code, enum tree_code test, tree a, tree b)
{
  return gimple_convert (code, sizetype,
                         gimple_build (code, test, boolean_type_node, a, b));
}

/* The edits name blocks and edges, so this adds none.  */

static void
count_request (const struct request *request)
{
  const struct subject site = request_subject (request);
  gimple_seq code = NULL;
  tree pointer = growing_pointer (request);
  build_count (&code, &site, COUNT_MADE,
               pointer
                   ? build_test (&code, EQ_EXPR, build_load (&code, pointer),
                                 null_pointer_node)
                   : size_one_node);
  gimple_stmt_iterator place = gsi_for_stmt (request->call);
  gsi_insert_seq_before (&place, code, GSI_SAME_STMT);
}

static void
count_heap_call (const struct request *request)
{
  const struct subject site = request_subject (request);
  gimple_seq code = NULL;
  struct emitter place = emitter_before (request->call);
  tree amount = size_one_node;
  if (tree pointer = growing_pointer (request))
    {
      tree old = emit_read (&place, pointer);
      place = emitter_after (request->call);
      amount = build_test (&code, NE_EXPR,
                           build_load (&code, unshare_expr (pointer)), old);
    }
  build_count (&code, &site, COUNT_ON_HEAP, amount);
  gimple_stmt_iterator end = gsi_last_bb (place.block);
  gsi_insert_seq_after (&end, code, GSI_NEW_STMT);
}

/* Count for each block that a callee hands out and that FRAME has decided on.
   Code after a tail call would undo it.  */

static void
count_calls (const struct frame_plan *frame)
{
  hash_set<int_hash<uint32_t, 0, UINT32_MAX>> done;
  auto_vec<struct subject> subjects;
  FOR_EACH_CALL (call, cfun)
    for (const struct decision &decision : frame->decisions)
      if (decision.subject.origin && decision.point == (int)gimple_uid (call)
          && !may_be_tail_call (call) && !gimple_call_noreturn_p (call)
          && !has_abnormal_flow ()
          && !done.add (site_number (&decision.subject) % (UINT32_MAX - 1)
                        + 1))
        subjects.safe_push (decision.subject)->statement = call;
  for (const struct subject &subject : subjects)
    count_handed_out (&subject, subject.origin);
}

static void
count_in (cgraph_node *node, const struct frame_plan *frame, bool is_rewritten)
{
  push_cfun (DECL_STRUCT_FUNCTION (node->decl));
  auto_vec<struct request> requests;
  find_requests (&requests);
  for (const struct request &request : requests)
    (is_rewritten ? count_heap_call : count_request) (&request);
  if (is_rewritten)
    {
      count_calls (frame);
      finish_rewriting ();
      cgraph_edge::rebuild_edges ();
    }
  pop_cfun ();
}

static void
count_everywhere (const struct plan *plan, const vec<cgraph_node *> &nodes,
                  bool is_rewritten)
{
  for (const struct frame_plan *frame : plan->frames)
    if (frame)
      count_in (frame->symbol->node, frame, is_rewritten);
  for (unsigned i = 0; i < plan->versions.length (); i++)
    if (plan->versions[i].loan.nodes
        && plan->frames[plan->versions[i].symbol->index])
      count_in (nodes[i], plan->frames[plan->versions[i].symbol->index],
                is_rewritten);
}

void
count_requests (const struct plan *plan, const vec<cgraph_node *> &nodes)
{
  count_everywhere (plan, nodes, false);
}

void
count_allocations (const struct plan *plan, const vec<cgraph_node *> &nodes)
{
  count_everywhere (plan, nodes, true);
  for (const struct symbol *symbol : plan->program->order)
    if (symbol->translation)
      {
        push_cfun (DECL_STRUCT_FUNCTION (symbol->node->decl));
        write_counts_at_exit ();
        pop_cfun ();
        return;
      }
}
