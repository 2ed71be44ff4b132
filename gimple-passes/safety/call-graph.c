/* GCC's call graph has the direct calls.  This adds the others.

   A call through a pointer goes where the analysis has resolved it to.  It may
   have been resolved in a caller, which then gets the edge; the function that
   makes the call cannot tell, and counts as re-entered.  Any other such call
   may go to any function whose address is taken, or that another unit can
   name.  A function that takes the address of another, or of a table that has
   it, may have a library call it.  And a call of unseen code counts as one
   through a pointer (unseen-calls.c).

   A partition of a link-time build has too little in sight to tell where an
   unknown target may be, or what is re-entered by way of one.  */

#include "safety/safety.h"

/* How many tables of one function are looked into.  */
#define MAX_TABLES 64

struct builder
{
  struct call_graph *graph;
  struct program *program;
  int unknown;          /* The vertex for a target that is not known.  */
  bitmap library_users; /* The vertices that lead to a call of a library.  */
};

const struct symbol *
analyzed_symbol (struct program *program, cgraph_node *node)
{
  if (!program)
    return NULL;
  if (flag_wpa)
    return original_symbol (program, node);
  const int *index = program->symbol_of_decl.get (node->decl);
  const struct symbol *symbol = index ? program->symbols[*index] : NULL;
  return symbol && symbol->outline && symbol->node == node ? symbol : NULL;
}

/* Two declarations can share one assembler name.  */

static cgraph_node *
definition_of (cgraph_node *node)
{
  node = node->ultimate_alias_target ();
  if (!node->definition)
    for (symtab_node *same
         = symtab_node::get_for_asmname (DECL_ASSEMBLER_NAME (node->decl));
         same; same = same->next_sharing_asm_name)
      if (same->definition && is_a<cgraph_node *> (same))
        return as_a<cgraph_node *> (same)->ultimate_alias_target ();
  return node;
}

static void
add_call (struct builder *self, int caller, cgraph_node *callee)
{
  add_edge (self->graph->calls, caller,
            callee ? definition_of (callee)->get_uid () : self->unknown);
}

/* Whether SYMBOL, which may be null, leaves a call for its callers to
   resolve.  */

static bool
defers_calls (const struct symbol *symbol)
{
  if (symbol && symbol->summary)
    FOR_EACH_IN (fact, symbol->summary->list)
      if (fact->kind == FACT_CALL)
        return true;
  return false;
}

static bool
calls_through_pointer (const cgraph_node *node)
{
  for (cgraph_edge *call = node->callees; call; call = call->next_callee)
    if (const struct model *model = model_of_function (call->callee->decl))
      if (find_effect (model, EFFECT_CALLS))
        return true;
  return node->indirect_calls;
}

/* Add TARGET, of a call in SYMBOL.  */

static void
add_target (struct builder *self, int caller, const struct symbol *symbol,
            const struct call_target *target)
{
  tree decl = target->symbol >= 0
                  ? self->program->symbols[target->symbol]->decl
                  : NULL_TREE;
  if (target->symbol == CALLERS_TARGET && !target->is_opened
      && defers_calls (symbol))
    bitmap_set_bit (self->graph->reentered, caller);
  else if (!decl || TREE_CODE (decl) != FUNCTION_DECL
           || (target->is_opened
               && defers_calls (
                   program_definition (self->program, target->symbol))))
    add_call (self, caller, NULL);
  else if (cgraph_node *node = cgraph_node::get (decl))
    add_call (self, caller, node);
}

/* Whether CALLER, which may be null, has dealt with the calls that CALLEE
   defers.  */

static bool
takes_over_calls (const struct program *program, const struct symbol *caller,
                  const struct symbol *callee)
{
  if (caller)
    FOR_EACH_IN (call, caller->outline->calls)
      if (program_definition (program, call->symbol) == callee)
        return true;
  return false;
}

static void
add_calls_of (struct builder *self, cgraph_node *node)
{
  int caller = node->get_uid ();
  const struct symbol *symbol = analyzed_symbol (self->program, node);
  symbol = symbol && !symbol->outline->gave_up ? symbol : NULL;
  for (cgraph_edge *call = node->callees; call; call = call->next_callee)
    {
      const struct symbol *callee = analyzed_symbol (
          self->program, call->callee->ultimate_alias_target ());
      add_call (self, caller, call->callee);
      if (runs_destructor (call->callee->decl)
          || (defers_calls (callee)
              && !takes_over_calls (self->program, symbol, callee)))
        add_call (self, caller, NULL);
    }
  bool is_indirect = calls_through_pointer (node);
  if (symbol)
    {
      FOR_EACH_IN (target, symbol->outline->targets)
        if (is_indirect || !target->is_own)
          add_target (self, caller, symbol, target);
    }
  else if (is_indirect)
    add_call (self, caller, NULL);
}

/* Whether data of TYPE may lead to a function.  SEEN has the types that have
   been looked at.  */

static bool
may_lead_to_function (tree type, hash_set<tree> *seen)
{
  type = TYPE_MAIN_VARIANT (strip_array_types (type));
  if (seen->add (type))
    return false;
  if (RECORD_OR_UNION_TYPE_P (type))
    for (tree field = TYPE_FIELDS (type); field; field = DECL_CHAIN (field))
      if (TREE_CODE (field) == FIELD_DECL && !DECL_ARTIFICIAL (field)
          && may_lead_to_function (TREE_TYPE (field), seen))
        return true;
  return POINTER_TYPE_P (type)
         && (FUNC_OR_METHOD_TYPE_P (TREE_TYPE (type))
             || VOID_TYPE_P (TREE_TYPE (type))
             || may_lead_to_function (TREE_TYPE (type), seen));
}

/* Whether the program's variable NODE may lead to functions that its
   initializer does not tell of.  */

static bool
is_open_table (symtab_node *node)
{
  hash_set<tree> seen;
  return node->definition && !TREE_READONLY (node->decl)
         && may_lead_to_function (TREE_TYPE (node->decl), &seen);
}

/* Add a call from CALLER of each function whose address HOLDER has,
   directly or, unless SEEN is null, in tables other than the compiler's own.
 */

static void
add_callbacks (struct builder *self, int caller, symtab_node *holder,
               hash_set<symtab_node *> *seen)
{
  ipa_ref *reference;
  for (unsigned i = 0; holder->iterate_reference (i, reference); i++)
    {
      symtab_node *referred = reference->referred;
      if (cgraph_node *callee = dyn_cast<cgraph_node *> (referred))
        {
          if (reference->use == IPA_REF_ADDR)
            add_call (self, caller, callee);
        }
      else if (seen && reference->use != IPA_REF_STORE
               && !is_type_table (referred->decl) && !seen->add (referred))
        {
          if (seen->elements () > MAX_TABLES || is_open_table (referred))
            add_call (self, caller, NULL);
          else
            add_callbacks (self, caller, referred, seen);
        }
    }
}

static bool
calls_any (const cgraph_node *node, bool (*test) (cgraph_node *))
{
  for (cgraph_edge *call = node->callees; call; call = call->next_callee)
    if (test (definition_of (call->callee)))
      return true;
  return false;
}

static void
find_library_users (struct builder *self)
{
  auto_vec<int> work;
  cgraph_node *node;
  FOR_EACH_DEFINED_FUNCTION (node)
    if (calls_any (node, is_unseen)
        && bitmap_set_bit (self->library_users, node->get_uid ()))
      work.safe_push (node->get_uid ());
  while (!work.is_empty ())
    for (graph_edge *call = self->graph->calls->vertices[work.pop ()].pred;
         call; call = call->pred_next)
      if (bitmap_set_bit (self->library_users, call->src))
        work.safe_push (call->src);
}

static void
add_possible_calls (struct builder *self, cgraph_node *node)
{
  if ((node->address_taken || node->externally_visible || node->force_output)
      && !node->inlined_to
      && !(TREE_PUBLIC (node->decl) && is_entry_point (node->decl))
      && !flag_ltrans)
    add_call (self, self->unknown, node);
  hash_set<symtab_node *> seen;
  add_callbacks (self, node->get_uid (), node,
                 bitmap_bit_p (self->library_users, node->get_uid ()) ? &seen
                                                                      : NULL);
}

/* Set in CYCLIC the vertices of CALLS that are on a cycle.  */

static void
find_cycles (struct graph *calls, bitmap cyclic)
{
  graphds_scc (calls, NULL);
  for (int from = 0; from < calls->n_vertices; from++)
    for (graph_edge *call = calls->vertices[from].succ; call;
         call = call->succ_next)
      if (calls->vertices[call->dest].component
          == calls->vertices[from].component)
        bitmap_set_bit (cyclic, from);
}

/* GCC numbers the components callees first.  */

static int
compare_vertices (const void *left, const void *right, void *calls)
{
  const struct vertex *vertices = ((const struct graph *)calls)->vertices;
  int a = *(const int *)left, b = *(const int *)right;
  return vertices[a].component != vertices[b].component
             ? vertices[a].component - vertices[b].component
             : a - b;
}

struct call_graph *
call_graph_new (struct program *program)
{
  struct call_graph *graph = new struct call_graph;
  auto_bitmap library_users;
  struct builder builder
      = { graph, program, symtab->cgraph_max_uid, library_users };
  graph->calls = new_graph (builder.unknown + 1);
  graph->nodes.safe_grow_cleared (builder.unknown + 1);
  cgraph_node *node;
  FOR_EACH_FUNCTION (node)
    {
      graph->nodes[node->get_uid ()] = node;
      add_calls_of (&builder, node);
    }
  find_cycles (graph->calls, graph->recursive);
  find_library_users (&builder);
  FOR_EACH_DEFINED_FUNCTION (node)
    add_possible_calls (&builder, node);
  find_cycles (graph->calls, graph->reentered);
  FOR_EACH_DEFINED_FUNCTION (node)
    if (calls_any (node, may_lead_anywhere))
      add_call (&builder, node->get_uid (), NULL);
  bitmap_copy (graph->open, graph->reentered);
  find_cycles (graph->calls, graph->open);
  for (int vertex = 0; vertex <= builder.unknown; vertex++)
    graph->order.safe_push (vertex);
  graph->order.sort (compare_vertices, graph->calls);
  return graph;
}

void
call_graph_free (struct call_graph *graph)
{
  free_graph (graph->calls);
  delete graph;
}
