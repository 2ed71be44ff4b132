/* Moving heap objects into frames.

       long norm (void)                     long norm (void)
       {                                    {
         struct v *p = GC_malloc (24);        char object[32] = {};
         fill (p);                    =>      struct v *p = (void *) object;
         return p->x * p->x;                  fill (p);
       }                                      return p->x * p->x;
                                            }

   This is safe when nothing can reach the object once the function has
   returned, and nothing asks the collector about it.  The escape analysis
   proves both.  An object gets a variable of its own only if no two of its
   site are ever alive at once.  Otherwise it goes in a region, which hands out
   no byte twice until all that it holds is dead, and leaves the request to the
   collector when it is full.

   The pass runs on the whole unit once inlining is done, so frames are final,
   and before GCC's scalar passes, so that they clean up after it.

   1. Analyze the functions that a block can come to, and their callees.
   2. Plan each function's frame.
   3. Copy the callees that are to use a caller's region.
   4. Rewrite the functions and the copies.

   Nothing that the analysis has looked at is optimized before step 4.  */

#include "escape/query/confinement.h"
#include "lto/shared-summaries.h"
#include "escape/translate/translate.h"
#include "escape/query/uniqueness.h"
#include "heap/plan/code-budget.h"
#include "lto/imports.h"
#include "lto/clone-names.h"
#include "heap/passes.h"
#include "checks/promises.h"
#include "heap/rewrite/rewrite.h"
#include "runtime/annotations.h"
#include "ir/bodies.h"

#include "tree-inline.h"

/* Bring in the body of NODE, without the allocations that inlining has left
   dead.  */

static void
prepare_body (cgraph_node *node)
{
  materialize (node);
  push_cfun (DECL_STRUCT_FUNCTION (node->decl));
  if (is_optimized (node->decl) && delete_dead_allocations (true))
    cgraph_edge::rebuild_edges ();
  pop_cfun ();
}

/* By function of another partition, the import that has its body.  */
static hash_map<tree, cgraph_node *> *imports;

/* The node that has the body of FUNCTION, if any has.  */

static cgraph_node *
node_for (tree function)
{
  cgraph_node *node = cgraph_node::get (function);
  cgraph_node **import = imports->get (function);
  return import && !(node && has_body (node)) ? *import : node;
}

static void
load_function (struct program *program, struct symbol *symbol)
{
  cgraph_node *node = node_for (symbol->decl);
  if (!node || !(has_body (node) || (node->thunk && node->callees)))
    load_shared_summary (program, symbol);
  else if (node->thunk)
    translate_function (program, symbol, node);
  else
    {
      mute_remarks (is_import (node));
      prepare_body (node);
      mute_remarks (false);
      translate_function (program, symbol, node);
      symbol->size = estimate_num_insns_fn (node->decl, &eni_size_weights);
    }
}

static void
add_root (struct program *program, cgraph_node *node)
{
  node = node->inlined_to ? node->inlined_to : node;
  if (has_body (node) && is_optimized (node->decl) && !is_import (node))
    program_add_root (program, node->decl);
}

/* Make roots of the functions that name SYMBOL, or name what holds its
   address.  */

static void
add_users (struct program *program, symtab_node *symbol,
           hash_set<symtab_node *> *done)
{
  auto_vec<symtab_node *> work;
  for (work.safe_push (symbol); !work.is_empty ();)
    {
      auto_vec<symtab_node *, 16> users;
      if (!done->add (symbol = work.pop ()))
        find_users (symbol, &users);
      for (symtab_node *user : users)
        {
          cgraph_node *function = dyn_cast<cgraph_node *> (user);
          if (function && !function->alias && !function->thunk)
            add_root (program, function);
          else if (function || TREE_READONLY (user->decl)
                   || is_d_class_info (user->decl))
            work.safe_push (user);
        }
    }
}

static bool
hands_out_blocks (const struct program *program, const struct facts *summary)
{
  FOR_EACH_IN (fact, summary->list)
    if (fact->kind == FACT_OBJECT && fact->id >= 0
        && program->sites[fact->id].allocator)
      return true;
  return false;
}

static bool
analyzes_sites (void)
{
  return !is_idle () || are_verdicts_wanted ();
}

/* Analyze the functions that allocate, and their callers for as long as blocks
   come out.  Each body that is analyzed stays in memory until it is
   compiled.  */

static void
analyze (struct program *program)
{
  hash_set<symtab_node *> done;
  cgraph_node *node;
  FOR_EACH_FUNCTION (node)
    if (analyzes_sites ()
        && (is_allocator (node->decl) || imports->get (node->decl)))
      add_users (program, node, &done);
    else if (node->definition && unescaping_parameters (node->decl))
      add_root (program, node);
  for (unsigned next = 0; program->gathered < program->symbols.length ();)
    for (program_solve (program); next < program->order.length (); next++)
      if (hands_out_blocks (program, program->order[next]->summary))
        add_users (program, cgraph_node::get (program->order[next]->decl),
                   &done);
}

/* Grant code budgets, unless the whole-program stage has.  */

static void
share_out_code_budget_here (const struct program *program)
{
  auto_vec<struct occurrence> occurrences;
  HOST_WIDE_INT size = 0;
  for (const struct symbol *symbol : program->order)
    {
      if (has_shared_summary (symbol->decl))
        return;
      occurrences.safe_push ({ symbol->node, symbol });
      size += symbol->size;
    }
  share_out_code_budget (program, occurrences, size, NULL);
}

struct planning
{
  struct clones *clones;
  struct pins *pins;
  hash_map<cgraph_node *, const struct symbol *> symbols;
};

/* Plan the frame of NODE within ROOM, and return what it gains.  */

static HOST_WIDE_INT
plan_function (cgraph_node *node, struct stack_room room, void *data)
{
  struct planning *planning = (struct planning *)data;
  struct clones *clones = planning->clones;
  const struct symbol **symbol = planning->symbols.get (node);
  if (!symbol)
    return 0;
  push_cfun (DECL_STRUCT_FUNCTION (node->decl));
  mute_remarks (is_import (node));
  struct plan *plan = make_plan (clones->program, *symbol, clones, room);
  mute_remarks (false);
  pop_cfun ();
  clones->plans[(*symbol)->index] = plan;
  if (plan)
    pin_callees (planning->pins, *symbol);
  return plan ? plan->gain : 0;
}

static void
find_confined_functions (const struct program *program)
{
  for (const struct symbol *symbol : program->order)
    if (symbol->translation)
      {
        push_cfun (DECL_STRUCT_FUNCTION (symbol->node->decl));
        note_confinement (symbol);
        pop_cfun ();
      }
}

static void
make_plans (struct program *program, struct clones *clones, struct pins *pins)
{
  struct planning planning;
  planning.clones = clones;
  planning.pins = pins;
  for (const struct symbol *symbol : program->order)
    if (symbol->translation && is_optimized (symbol->decl))
      planning.symbols.put (symbol->node, symbol);
  share_out_stack (program, plan_function, &planning);
}

static void
rewrite_original (const struct clones *clones, const struct pins *pins,
                  const struct symbol *symbol)
{
  const vec<struct pin> &own_pins = pins->by_function[symbol->index];
  const struct clone itself = { symbol, {}, symbol->node };
  if (symbol->node->thunk && !own_pins.is_empty ())
    symbol->node->callees->redirect_callee (
        local_name_for (pins->program, own_pins[0].target));
  else if (clones->plans[symbol->index] || !own_pins.is_empty ())
    rewrite_clone (clones, &itself, pins);
}

void
remark_on_idleness (void)
{
  auto_vec<struct request> requests;
  if (!analyzes_sites () && is_anyone_listening ()
      && is_optimized (current_function_decl))
    find_requests (&requests);
  for (const struct request &request : requests)
    {
      struct subject subject = request_subject (&request);
      remark_refused (&subject,
                      refusal_by_settings (&subject, TRANSFORM_LOCAL));
    }
}

void
promote_allocations (void)
{
  imports = new hash_map<tree, cgraph_node *>;
  adopt_imports (imports);
  struct program *program = program_new (load_function);
  program->refine = check_growths;
  analyze (program);
  check_unescaping_parameters (program);
  share_out_code_budget_here (program);
  find_confined_functions (program);

  struct clones *clones = clones_new (program);
  struct pins *pins = pins_new (program);
  make_plans (program, clones, pins);
  create_clones (clones);
  make_clones_mergeable (clones);

  for (const struct clone &clone : clones->list)
    rewrite_clone (clones, &clone, pins);
  for (const struct symbol *symbol : program->order)
    rewrite_original (clones, pins, symbol);

  pins_free (pins);
  clones_free (clones);
  program_free (program);
  delete imports;
  find_allocating_functions ();
}
