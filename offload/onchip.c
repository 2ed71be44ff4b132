/* Moving a thread's arrays to on-chip memory.

       void body (void)                     team int slices[THREADS][64];
       {                                    void body (void)
         int counts[64];              =>    {
         counts[key]++;                       slices[thread][key]++;

   A device's stack is off the chip, and each team has a little memory on it.
   An array may live there if no two instances of it ever need one slice.  So
   its address must not outlive the call or reach another thread, which the
   escape analysis proves; its function must not start again in a thread that
   is running it; and a thread's lanes must neither call that function nor use
   it.

   The pass runs on the whole program after "promote", so it takes slots too.
   It weighs all arrays first, then hands out room, then rewrites.  */

#include "device.h"
#include "escape/analysis.h"

/* How the teams of this release use their memory has been checked.  */
#define CHECKED_RELEASE 12

/* How far up the callers count towards how often a function runs.  */
#define MAX_CALLERS 4

struct private_array
{
  cgraph_node *node;
  tree decl;
  struct subject subject;
  sreal heat; /* Accesses, for each run of a kernel.  */
  struct verdict verdict;
  bool is_for_registers;
  vec<class loop *> loops; /* To unroll, in that case.  */
  struct slices slices;
};

static void
load_body (struct program *program, struct symbol *symbol)
{
  cgraph_node *node = cgraph_node::get (symbol->decl);
  if (node && has_body (node))
    translate_function (program, symbol, node);
}

static bool
has_elements (tree type)
{
  if (RECORD_OR_UNION_TYPE_P (type))
    for (tree field = TYPE_FIELDS (type); field; field = DECL_CHAIN (field))
      if (TREE_CODE (field) == FIELD_DECL && has_elements (TREE_TYPE (field)))
        return true;
  return TREE_CODE (type) == ARRAY_TYPE;
}

static bool
is_private_array (tree decl)
{
  return is_memory_local (decl) && has_elements (TREE_TYPE (decl))
         && !DECL_ARTIFICIAL (decl);
}

static sreal
calls_of (cgraph_node *node, int depth)
{
  sreal calls = 0;
  if (depth < MAX_CALLERS)
    for (cgraph_edge *call = node->callers; call; call = call->next_caller)
      calls += call->sreal_frequency () * calls_of (call->caller, depth + 1);
  return MAX (calls, sreal (1));
}

static struct verdict
ask_function (cgraph_node *node)
{
  if (GCCPLUGIN_VERSION_MAJOR != CHECKED_RELEASE)
    return refused (REASON_UNKNOWN_LIBGOMP);
  if (!flag_openmp)
    return refused (REASON_OPENACC);
  if (lanes_in (node->decl) & LANES_CALL_IT)
    return refused (REASON_CALLED_BY_LANES);
  return refused_if (has_abnormal_flow () || has_simd_clones (node->decl)
                         || may_start_again (node),
                     REASON_STARTS_AGAIN);
}

/* GCC gives each lane its own copy of an array that it keeps in registers.  */

static bool
is_used_by_lanes (const struct array_uses *uses)
{
  for (gimple *statement : uses->statements)
    if (lanes_at (statement))
      return true;
  return false;
}

/* A slot is shown where the block was allocated.  */

static struct subject
array_subject (const struct array_uses *uses)
{
  if (!is_added_storage (uses->array))
    return local_subject (uses->array, NULL);
  struct mention_table *table = mention_table_new ();
  struct subject subject = local_subject (
      uses->array, first_statement (find_local (table, uses->array)));
  mention_table_free (table);
  subject.noun = "promoted block";
  subject.name = NULL;
  return subject;
}

static struct private_array
weigh (const struct device *device, const struct symbol *symbol,
       struct local_variable variable)
{
  struct array_uses uses;
  find_array_uses (variable.decl, &uses);
  struct private_array array = {};
  array.node = symbol->node;
  array.decl = variable.decl;
  array.subject = array_subject (&uses);
  for (gimple *statement : uses.statements)
    array.heat += frequency_of (gimple_bb (statement)->count);
  array.heat *= calls_of (array.node, 0);
  array.verdict = both (ask_gate (&array.subject, TRANSFORM_ONCHIP),
                        verdict_on_variable (symbol, variable));
  array.is_for_registers = allows (array.verdict) && flag_openmp
                           && fits_registers (&uses, &array.loops);
  if (allows (array.verdict) && !array.is_for_registers)
    array.verdict
        = both (both (ask_function (array.node),
                      refused_if (is_used_by_lanes (&uses), REASON_LANES)),
                device->can_reach (array.decl));
  return array;
}

static void
find_arrays (const struct device *device, vec<struct private_array> *arrays)
{
  struct program *program = program_new (FOR_LOCALS, load_body);
  cgraph_node *node;
  FOR_EACH_DEFINED_FUNCTION (node)
    if (has_body (node) && is_optimized (node->decl))
      program_add_root (program, node->decl);
  program_solve (program);
  for (const struct symbol *symbol : program->order)
    if (symbol->is_root && symbol->graph)
      {
        push_cfun (DECL_STRUCT_FUNCTION (symbol->decl));
        for (struct local_variable variable : symbol->translation->variables)
          if (is_private_array (variable.decl))
            arrays->safe_push (weigh (device, symbol, variable));
        pop_cfun ();
      }
  program_free (program);
}

static int
compare_heat (const void *left, const void *right)
{
  const struct private_array *a = (const struct private_array *)left;
  const struct private_array *b = (const struct private_array *)right;
  if (a->heat != b->heat)
    return a->heat > b->heat ? -1 : 1;
  return DECL_UID (a->decl) - DECL_UID (b->decl);
}

/* Give ARRAY its slices after the bytes that are TAKEN, and add to those.  */

static struct verdict
find_room (const struct device *device, struct private_array *array,
           HOST_WIDE_INT *taken)
{
  unsigned align = DECL_ALIGN_UNIT (array->decl);
  if (align > MAX_SLICE_ALIGN)
    return refused (REASON_UNKNOWN_ALIGNMENT);
  array->slices = { ROUND_UP (*taken, MAX_SLICE_ALIGN),
                    ROUND_UP (array->subject.bytes, (int)align), align };
  HOST_WIDE_INT start = array->slices.offset, stride = array->slices.stride;
  if (stride > (device->free_bytes () - start) / device->threads)
    return refused (REASON_CHIP_FULL);
  if (start + stride * device->threads > settings.onchip_budget)
    return refused (REASON_ONCHIP_BUDGET);
  *taken = start + stride * device->threads;
  return allowed ();
}

static void
apply (const struct device *device, const struct private_array *array)
{
  if (!allows (array->verdict))
    remark_missed (&array->subject, "stays off the chip", array->verdict);
  else if (array->is_for_registers)
    {
      ask_for_unrolling (array->loops);
      remark_done (&array->subject, TRANSFORM_ONCHIP,
                   "needs no memory, and is left to be put in registers");
    }
  else
    {
      device->move (array->decl, array->slices);
      cgraph_edge::rebuild_edges ();
      remark_done (&array->subject, TRANSFORM_ONCHIP,
                   "goes in on-chip memory, a slice for each thread");
    }
}

void
move_arrays_on_chip (const struct device *device)
{
  auto_vec<struct private_array> arrays;
  find_arrays (device, &arrays);
  arrays.qsort (compare_heat);
  HOST_WIDE_INT taken = 0;
  for (struct private_array &array : arrays)
    if (allows (array.verdict) && !array.is_for_registers)
      array.verdict = find_room (device, &array, &taken);
  /* Moving an array may renumber loops, so those are marked first.  */
  for (bool is_for_registers : { true, false })
    for (struct private_array &array : arrays)
      if (array.is_for_registers == is_for_registers)
        {
          push_cfun (DECL_STRUCT_FUNCTION (array.node->decl));
          apply (device, &array);
          pop_cfun ();
          array.loops.release ();
        }
  if (taken && device->reserve)
    device->reserve (taken);
}
