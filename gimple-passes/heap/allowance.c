/* Sharing out the growth of the code, hottest allocation first.

   This is done over the whole program, even when that is then compiled in
   partitions, and each variant is paid for once.  Without a profile, the heat
   of a function is what its callers' estimated frequencies add up to.  */

#include "heap/allowance.h"

#include "heap/variants.h"
#include "ipa-utils.h"

#define ALLOWANCE_ATTRIBUTE "memopt allowance"

/* A program may grow by this share of its estimated size, or by MIN_GROWTH
   instructions if that is more.  The code that is emitted for regions makes a
   variant larger than its estimate.  */
#define GROWTH_PERCENT 6
#define MIN_GROWTH 2000

/* The instructions that it takes a caller to lend its region for one object.
 */
#define LENDING_SIZE 4

/* Inlining can turn up objects that the whole-program stage did not see.  So
   if the claims leave this much, every function may have it besides.  */
#define SPARE_SIZE 1000

/* An object that could be in the frame of an occurrence, given some variants.
   Those that one STEP makes are granted together.  */
struct claim
{
  sreal heat;
  int occurrence, step, object;
};

static cgraph_node *
outermost (cgraph_node *node)
{
  return node->inlined_to ? node->inlined_to : node;
}

/* Set in HEAT, by uid, how often each function runs for each run of the
   program.  A call that closes a cycle adds nothing.  */

static void
estimate_heat (vec<sreal> *heat)
{
  auto_vec<cgraph_node *> order;
  order.safe_grow (symtab->cgraph_count);
  order.truncate (ipa_reverse_postorder (order.address ()));
  heat->safe_grow_cleared (symtab->cgraph_max_uid);
  for (cgraph_node *node : order)
    {
      sreal sum = !node->inlined_to
                          && (node->externally_visible || node->address_taken)
                      ? 1
                      : 0;
      for (cgraph_edge *call = node->callers; call; call = call->next_caller)
        sum += (*heat)[outermost (call->caller)->get_uid ()]
               * call->sreal_frequency ();
      profile_count measured = node->count.ipa ();
      if (measured.initialized_p () && measured.quality () >= AFDO)
        sum = measured.to_gcov_type ();
      (*heat)[node->alias ? node->ultimate_alias_target ()->get_uid ()
                          : node->get_uid ()]
          += sum;
    }
}

static void
add_claims (const struct program *program, int index,
            const struct symbol *symbol, sreal heat, vec<struct claim> *claims)
{
  const struct points_to *graph = symbol->graph;
  for (int i = 0; i < graph->objects.count; i++)
    {
      const struct object *object = &graph->objects.at[i];
      if (!graph_dies_here (graph, i)
          || (object->marks & (MARK_FIXED | MARK_HEAP_ONLY)))
        continue;
      int step = graph_outermost_step (graph, object->step);
      const struct fact *maker = &graph->steps.at[step].fact;
      if (maker->kind == FACT_CALL)
        claims->safe_push (
            { heat
                  * sreal (program->statements[maker->id].frequency,
                           -FREQUENCY_BITS),
              index, step, i });
      else if (object->marks & MARKS_RELEASED)
        claims->safe_push ({ heat, index, step, i });
    }
}

static int
compare_claims (const void *left, const void *right)
{
  const struct claim *a = (const struct claim *)left,
                     *b = (const struct claim *)right;
  if (a->heat != b->heat)
    return a->heat > b->heat ? -1 : 1;
  if (a->occurrence != b->occurrence)
    return a->occurrence - b->occurrence;
  return a->step != b->step ? a->step - b->step : a->object - b->object;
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

/* Grant the COUNT claims from FIRST on, which are for OCCURRENCE, if there is
   room for them.  */

static void
settle (struct ledger *ledger, struct occurrence occurrence,
        const struct claim *first, int count)
{
  vec<int> &objects = ledger->granted[first->occurrence];
  for (int i = 0; i < count; i++)
    objects.safe_push (first[i].object);
  int price = price_of_variants (ledger->paid, occurrence.symbol, objects,
                                 ledger->room)
              + count * LENDING_SIZE;
  bool granted = price <= ledger->room;
  if (dump_file)
    fprintf (dump_file, "%s: %d objects at heat %g cost %d: %s\n",
             occurrence.node->dump_name (), count, first->heat.to_double (),
             price, granted ? "granted" : "refused");
  if (!granted)
    {
      objects.truncate (objects.length () - count);
      return;
    }
  list_variants (ledger->paid, occurrence.symbol, objects);
  ledger->room -= price;
}

static void
settle_all (struct ledger *ledger, const vec<struct occurrence> &occurrences,
            const vec<struct claim> &claims)
{
  for (unsigned first = 0, end = 0; first < claims.length (); first = end)
    {
      while (end < claims.length ()
             && claims[end].occurrence == claims[first].occurrence
             && claims[end].step == claims[first].step)
        end++;
      settle (ledger, occurrences[claims[first].occurrence], &claims[first],
              end - first);
    }
}

/* A function's allowance is what its variants would cost if it shared none,
   with a margin for what inlining changes.  */

static void
hand_out (const struct program *program, const struct ledger *ledger,
          const vec<struct occurrence> &occurrences)
{
  struct variants *none = variants_new (program);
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
  variants_free (none);
}

void
grant_allowances (const struct program *program,
                  const vec<struct occurrence> &occurrences,
                  HOST_WIDE_INT program_size, bitmap borrowers)
{
  auto_vec<sreal> heat;
  auto_vec<struct claim> claims;
  estimate_heat (&heat);
  for (unsigned i = 0; i < occurrences.length (); i++)
    add_claims (program, i, occurrences[i].symbol,
                heat[occurrences[i].node->get_uid ()], &claims);
  claims.qsort (compare_claims);

  struct ledger ledger;
  ledger.paid = variants_new (program);
  ledger.room = MAX (program_size * GROWTH_PERCENT / 100, MIN_GROWTH);
  ledger.granted.safe_grow_cleared (occurrences.length ());
  settle_all (&ledger, occurrences, claims);
  if (!claims.is_empty () || flag_wpa)
    hand_out (program, &ledger, occurrences);

  for (unsigned i = 0; borrowers && i < ledger.paid->list.length (); i++)
    bitmap_set_bit (borrowers, ledger.paid->list[i].symbol->index);
  for (vec<int> &objects : ledger.granted)
    objects.release ();
  variants_free (ledger.paid);
}
