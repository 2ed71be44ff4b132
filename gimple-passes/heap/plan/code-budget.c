/* Sharing out the growth of the code, where it saves most allocations.

   This is done over the whole program, even when that is then compiled in
   partitions, and each variant is paid for once.  Without a profile, the heat
   of a function is what its callers' estimated frequencies add up to.  */

#include "heap/plan/code-budget.h"

#include "heap/plan/clones.h"

#include "ipa-utils.h"

#define ALLOWANCE_ATTRIBUTE "memopt allowance"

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
   if the claims leave this much, every function may have it besides.  */
#define SPARE_SIZE 300

/* Objects that could be in the frame of an occurrence, given some variants:
   one object, or all that one call makes.  The variants for those serve them
   all.  */
struct claim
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
      = &graph->steps.at[graph_outermost_step (graph, object->step)].fact;
  if (maker->kind != FACT_CALL)
    return object->marks & MARKS_RELEASED ? 1 : 0;
  return sreal (program->statements[maker->id].frequency + (int64_t)1,
                -FREQUENCY_BITS);
}

static void
add_claim (const struct variants *none, int index, const struct symbol *symbol,
           sreal heat, const vec<int> &objects, vec<struct claim> *claims)
{
  int price
      = price_of_variants (none, symbol, objects, MIN_GROWTH) + LENDING_SIZE;
  sreal made = heat * local_heat (none->program, symbol->graph, objects[0]);
  double saved = made.to_double () * objects.length ();
  claims->safe_push ({ saved / price / price, index, (int)claims->length (),
                       objects.copy () });
}

static void
add_claims (const struct variants *none, int index,
            const struct symbol *symbol, sreal heat, vec<struct claim> *claims)
{
  const struct points_to *graph = symbol->graph;
  auto_vec<vec<int>> by_step;
  by_step.safe_grow_cleared (graph->facts->list.count);
  for (int i = 0; i < graph->objects.count; i++)
    if (local_heat (none->program, graph, i) != 0)
      by_step[graph_outermost_step (graph, graph->objects.at[i].step)]
          .safe_push (i);
  for (vec<int> &objects : by_step)
    {
      if (objects.length () > 1)
        add_claim (none, index, symbol, heat, objects, claims);
      for (int object : objects)
        {
          auto_vec<int, 1> alone;
          alone.quick_push (object);
          add_claim (none, index, symbol, heat, alone, claims);
        }
      objects.release ();
    }
}

static int
compare_claims (const void *left, const void *right)
{
  const struct claim *a = (const struct claim *)left,
                     *b = (const struct claim *)right;
  if (a->worth != b->worth)
    return a->worth > b->worth ? -1 : 1;
  return a->number - b->number;
}

int
allowance_of (tree function)
{
  tree attribute
      = lookup_attribute (ALLOWANCE_ATTRIBUTE, DECL_ATTRIBUTES (function));
  return attribute ? tree_to_shwi (TREE_VALUE (TREE_VALUE (attribute))) : 0;
}

static void
raise_allowance (cgraph_node *node, int size)
{
  tree function = outermost (node)->decl;
  tree value
      = build_int_cst (integer_type_node, allowance_of (function) + size);
  DECL_ATTRIBUTES (function) = tree_cons (
      get_identifier (ALLOWANCE_ATTRIBUTE), build_tree_list (NULL_TREE, value),
      remove_attribute (ALLOWANCE_ATTRIBUTE,
                        copy_list (DECL_ATTRIBUTES (function))));
}

struct ledger
{
  struct variants *paid; /* Lists the variants that are paid for.  */
  HOST_WIDE_INT room;
  auto_vec<vec<int>> granted; /* By occurrence, its objects.  */
};

/* Grant CLAIM, which is for OCCURRENCE, if there is room for it.  */

static void
settle (struct ledger *ledger, struct occurrence occurrence,
        const struct claim *claim)
{
  vec<int> &objects = ledger->granted[claim->occurrence];
  unsigned before = objects.length ();
  for (int object : claim->objects)
    if (!objects.contains (object))
      objects.safe_push (object);
  if (objects.length () == before)
    return;
  int price = price_of_variants (ledger->paid, occurrence.symbol, objects,
                                 ledger->room)
              + LENDING_SIZE;
  bool granted = price <= ledger->room;
  if (dump_file)
    fprintf (dump_file, "%s: a claim worth %g costs %d: %s\n",
             occurrence.node->dump_name (), claim->worth, price,
             granted ? "granted" : "refused");
  if (!granted)
    {
      objects.truncate (before);
      return;
    }
  list_variants (ledger->paid, occurrence.symbol, objects);
  ledger->room -= price;
}

/* A function's allowance is what its variants would cost if it shared none,
   with a margin for what inlining changes.  */

static void
hand_out (const struct variants *none, const struct ledger *ledger,
          const vec<struct occurrence> &occurrences)
{
  for (unsigned i = 0; i < occurrences.length (); i++)
    {
      int size = price_of_variants (none, occurrences[i].symbol,
                                    ledger->granted[i], INT_MAX);
      bool spare
          = ledger->room >= SPARE_SIZE && !occurrences[i].node->inlined_to;
      if (size || spare)
        raise_allowance (occurrences[i].node,
                         size + size / 2 + (spare ? SPARE_SIZE : 0));
    }
}

void
grant_allowances (const struct program *program,
                  const vec<struct occurrence> &occurrences,
                  HOST_WIDE_INT program_size, bitmap borrowers)
{
  auto_vec<sreal> heat;
  auto_vec<struct claim> claims;
  struct variants *none = variants_new (program);
  estimate_heat (&heat);
  for (unsigned i = 0; i < occurrences.length (); i++)
    add_claims (none, i, occurrences[i].symbol,
                heat[occurrences[i].node->get_uid ()], &claims);
  claims.qsort (compare_claims);

  struct ledger ledger;
  ledger.paid = variants_new (program);
  ledger.room = MAX (program_size * GROWTH_PERCENT / 100, MIN_GROWTH);
  ledger.granted.safe_grow_cleared (occurrences.length ());
  for (struct claim &claim : claims)
    {
      settle (&ledger, occurrences[claim.occurrence], &claim);
      claim.objects.release ();
    }
  if (!claims.is_empty () || flag_wpa)
    hand_out (none, &ledger, occurrences);

  for (unsigned i = 0; borrowers && i < ledger.paid->list.length (); i++)
    bitmap_set_bit (borrowers, ledger.paid->list[i].symbol->index);
  for (vec<int> &objects : ledger.granted)
    objects.release ();
  variants_free (ledger.paid);
  variants_free (none);
}
