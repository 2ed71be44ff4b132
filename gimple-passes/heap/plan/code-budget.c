/* Sharing out the growth of the code, where it saves most allocations.

   This is done over the whole program, even when that is then compiled in
   partitions, and each clone is paid for once.  Without a profile, the heat
   of a function is what its callers' estimated frequencies add up to.  */

#include "heap/plan/code-budget.h"

#include "heap/plan/clones.h"

#include "ipa-utils.h"

#define CODE_BUDGET_ATTRIBUTE "memopt allowance"

/* A program may grow by this share of its estimated size, or by MIN_GROWTH
   instructions if that is more.  */
#define GROWTH_PERCENT 8
#define MIN_GROWTH 800

/* How many rounds a cycle of calls is taken to make.  */
#define CYCLE_ROUNDS 8

/* The instructions that it takes a caller to lend its region for one
   object.  */
#define LENDING_SIZE 4

/* Inlining can turn up objects that the whole-program stage did not see.  So
   if the bids leave this much, every function may have it besides.  */
#define SPARE_SIZE 300

/* Objects that could be in the frame of an occurrence, given some clones:
   one object, or all that one call makes.  The clones for those serve them
   all.  */
struct bid
{
  /* The allocations saved, over the square of the price: the price is known,
     and the savings are a guess.  */
  double worth;
  int occurrence, number;
  vec<int> objects;
};

static cgraph_node *
outermost (cgraph_node *node)
{
  return node->inlined_to ? node->inlined_to : node;
}

/* Set in HEAT, by uid, how often each function runs for each run of the
   program.  A template instance is visible to other units, but they have their
   own.  */

static void
estimate_heat (vec<sreal> *heat)
{
  auto_vec<cgraph_node *> order;
  order.safe_grow (symtab->cgraph_count);
  order.truncate (ipa_reverse_postorder (order.address ()));
  auto_bitmap done;
  heat->safe_grow_cleared (symtab->cgraph_max_uid);
  for (cgraph_node *node : order)
    {
      bool exported = node->externally_visible
                      && !(DECL_WEAK (node->decl) && node->callers);
      sreal sum
          = !node->inlined_to && (exported || node->address_taken) ? 1 : 0;
      bool heads_cycle = false;
      for (cgraph_edge *call = node->callers; call; call = call->next_caller)
        {
          int caller = outermost (call->caller)->get_uid ();
          sum += (*heat)[caller] * call->sreal_frequency ();
          heads_cycle |= !bitmap_bit_p (done, caller);
        }
      bitmap_set_bit (done, node->get_uid ());
      if (heads_cycle && !node->inlined_to)
        sum *= CYCLE_ROUNDS;
      profile_count measured = node->count.ipa ();
      if (measured.initialized_p () && measured.quality () >= AFDO)
        sum = measured.to_gcov_type ();
      (*heat)[node->alias ? node->ultimate_alias_target ()->get_uid ()
                          : node->get_uid ()]
          += sum;
    }
}

/* How often the object at INDEX of GRAPH is made for each call of the
   function, or 0 if it is of no interest here.  */

static sreal
local_heat (const struct program *program, const struct points_to *graph,
            int index)
{
  const struct object *object = &graph->objects.at[index];
  if (!graph_dies_here (graph, index)
      || (object->marks & (MARK_FIXED | MARK_HEAP_ONLY)))
    return 0;
  const struct fact *maker
      = &graph->constraints
             .at[graph_outermost_constraint (graph, object->constraint)]
             .fact;
  if (maker->kind != FACT_CALL)
    return object->marks & MARKS_RELEASED ? 1 : 0;
  return sreal (program->statements[maker->id].frequency + (int64_t)1,
                -FREQUENCY_BITS);
}

static void
add_bid (const struct clones *none, int index, const struct symbol *symbol,
         sreal heat, const vec<int> &objects, vec<struct bid> *bids)
{
  int price
      = price_of_clones (none, symbol, objects, MIN_GROWTH) + LENDING_SIZE;
  sreal made = heat * local_heat (none->program, symbol->graph, objects[0]);
  double saved = made.to_double () * objects.length ();
  bids->safe_push (
      { saved / price / price, index, (int)bids->length (), objects.copy () });
}

static void
add_bids (const struct clones *none, int index, const struct symbol *symbol,
          sreal heat, vec<struct bid> *bids)
{
  const struct points_to *graph = symbol->graph;
  auto_vec<vec<int>> by_constraint;
  by_constraint.safe_grow_cleared (graph->facts->list.count);
  for (int i = 0; i < graph->objects.count; i++)
    if (local_heat (none->program, graph, i) != 0)
      by_constraint[graph_outermost_constraint (
                        graph, graph->objects.at[i].constraint)]
          .safe_push (i);
  for (vec<int> &objects : by_constraint)
    {
      if (objects.length () > 1)
        add_bid (none, index, symbol, heat, objects, bids);
      for (int object : objects)
        {
          auto_vec<int, 1> alone;
          alone.quick_push (object);
          add_bid (none, index, symbol, heat, alone, bids);
        }
      objects.release ();
    }
}

static int
compare_bids (const void *left, const void *right)
{
  const struct bid *a = (const struct bid *)left,
                   *b = (const struct bid *)right;
  if (a->worth != b->worth)
    return a->worth > b->worth ? -1 : 1;
  return a->number - b->number;
}

int
code_budget_of (tree function)
{
  tree attribute
      = lookup_attribute (CODE_BUDGET_ATTRIBUTE, DECL_ATTRIBUTES (function));
  return attribute ? tree_to_shwi (TREE_VALUE (TREE_VALUE (attribute))) : 0;
}

static void
raise_code_budget (cgraph_node *node, int size)
{
  tree function = outermost (node)->decl;
  tree value
      = build_int_cst (integer_type_node, code_budget_of (function) + size);
  DECL_ATTRIBUTES (function)
      = tree_cons (get_identifier (CODE_BUDGET_ATTRIBUTE),
                   build_tree_list (NULL_TREE, value),
                   remove_attribute (CODE_BUDGET_ATTRIBUTE,
                                     copy_list (DECL_ATTRIBUTES (function))));
}

struct code_budget
{
  struct clones *paid; /* Lists the clones that are paid for.  */
  HOST_WIDE_INT room;
  auto_vec<vec<int>> granted; /* By occurrence, its objects.  */
};

/* Grant BID, which is for OCCURRENCE, if there is room for it.  */

static void
settle (struct code_budget *code_budget, struct occurrence occurrence,
        const struct bid *bid)
{
  vec<int> &objects = code_budget->granted[bid->occurrence];
  unsigned before = objects.length ();
  for (int object : bid->objects)
    if (!objects.contains (object))
      objects.safe_push (object);
  if (objects.length () == before)
    return;
  int price = price_of_clones (code_budget->paid, occurrence.symbol, objects,
                               code_budget->room)
              + LENDING_SIZE;
  bool granted = price <= code_budget->room;
  if (dump_file)
    fprintf (dump_file, "%s: a claim worth %g costs %d: %s\n",
             occurrence.node->dump_name (), bid->worth, price,
             granted ? "granted" : "refused");
  if (!granted)
    {
      objects.truncate (before);
      return;
    }
  list_clones (code_budget->paid, occurrence.symbol, objects);
  code_budget->room -= price;
}

/* A function's code budget is what its clones would cost if it shared none,
   with a margin for what inlining changes.  */

static void
hand_out (const struct clones *none, const struct code_budget *code_budget,
          const vec<struct occurrence> &occurrences)
{
  for (unsigned i = 0; i < occurrences.length (); i++)
    {
      int size = price_of_clones (none, occurrences[i].symbol,
                                  code_budget->granted[i], INT_MAX);
      bool spare = code_budget->room >= SPARE_SIZE
                   && !occurrences[i].node->inlined_to;
      if (size || spare)
        raise_code_budget (occurrences[i].node,
                           size + size / 2 + (spare ? SPARE_SIZE : 0));
    }
}

void
share_out_code_budget (const struct program *program,
                       const vec<struct occurrence> &occurrences,
                       HOST_WIDE_INT program_size, bitmap cloned)
{
  auto_vec<sreal> heat;
  auto_vec<struct bid> bids;
  struct clones *none = clones_new (program);
  estimate_heat (&heat);
  for (unsigned i = 0; i < occurrences.length (); i++)
    add_bids (none, i, occurrences[i].symbol,
              heat[occurrences[i].node->get_uid ()], &bids);
  bids.qsort (compare_bids);

  struct code_budget code_budget;
  code_budget.paid = clones_new (program);
  code_budget.room = MAX (program_size * GROWTH_PERCENT / 100, MIN_GROWTH);
  code_budget.granted.safe_grow_cleared (occurrences.length ());
  for (struct bid &bid : bids)
    {
      settle (&code_budget, occurrences[bid.occurrence], &bid);
      bid.objects.release ();
    }
  if (!bids.is_empty () || flag_wpa)
    hand_out (none, &code_budget, occurrences);

  for (unsigned i = 0; cloned && i < code_budget.paid->list.length (); i++)
    bitmap_set_bit (cloned, code_budget.paid->list[i].symbol->index);
  for (vec<int> &objects : code_budget.granted)
    objects.release ();
  clones_free (code_budget.paid);
  clones_free (none);
}
