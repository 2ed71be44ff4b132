/* Reading a graph.  */

#include "escape/query/query.h"
#include "escape/solve/graph.h"

struct verdict
verdict_on (const struct symbol *symbol, int index)
{
  const struct points_to *graph = symbol->graph;
  if (graph->gave_up)
    return refused (REASON_TOO_COMPLEX);
  const struct object *object = &graph->objects.at[index];
  if (!graph_dies_here (graph, index))
    return { object->escaped ? VERDICT_ESCAPES : VERDICT_OUTLIVES,
             graph_escape_path (graph, object->first_hop) };
  if (object->marks & (MARK_HEAP_ONLY | MARK_GROWN))
    return { VERDICT_REFUSED,
             graph_escape_path (graph, object->heap_only_hop) };
  if ((object->marks & MARK_USED_ALIGNED)
      && !(object->marks & MARK_MADE_ALIGNED))
    return refused (REASON_USED_ALIGNED);
  if (object->marks & MARK_FIXED)
    return refused (REASON_FIXED_CALLEE);
  return { VERDICT_LOCAL, NO_PATH };
}

struct verdict
verdict_on_variable (const struct symbol *symbol,
                     struct local_variable variable)
{
  const struct points_to *graph = symbol->graph;
  if (graph->gave_up)
    return refused (REASON_TOO_COMPLEX);
  int object = object_made_as (symbol, variable.value);
  if (graph_dies_here (graph, object))
    return allowed ();
  return { VERDICT_ESCAPES,
           graph_escape_path (graph, graph->objects.at[object].first_hop) };
}

int
object_made_as (const struct symbol *symbol, int value)
{
  return graph_object_of (symbol->graph, value);
}

bool
has_given_up (const struct symbol *symbol)
{
  return symbol->graph->gave_up;
}

unsigned
marks_of (const struct symbol *symbol, int object)
{
  return symbol->graph->objects.at[object].marks;
}

bool
may_be_grown (const struct symbol *symbol, int object)
{
  for (struct growth growth : symbol->translation->growths)
    if (may_point_to (symbol, growth.block, object))
      return true;
  return false;
}

void
find_indirect_writes (const struct program *program,
                      const struct symbol *symbol, int object,
                      vec<int> *points)
{
  const struct points_to *graph = symbol->graph;
  for (int i = 0; i < graph->constraints.count; i++)
    {
      const struct fact *fact = &graph->constraints.at[i].fact;
      if (fact->kind != FACT_MARK || !(fact->marks & MARK_WRITTEN)
          || !may_point_to (symbol, fact->value, object))
        continue;
      fact
          = &graph->constraints.at[graph_outermost_constraint (graph, i)].fact;
      points->safe_push (fact->kind == FACT_CALL
                             ? program->statements[fact->id].point
                             : fact->id);
    }
}

int
rows_at (const struct symbol *symbol, int point)
{
  for (struct block_use rows : symbol->translation->rows)
    if (rows.point == point)
      return object_made_as (symbol, rows.value);
  return NO_INDEX;
}

int
value_of_pointer (const struct symbol *symbol, tree pointer)
{
  return pointer && TREE_CODE (pointer) == SSA_NAME
             ? symbol->translation->name_values[SSA_NAME_VERSION (pointer)]
             : VALUE_UNKNOWN;
}

bool
may_point_to (const struct symbol *symbol, int value, int object)
{
  return graph_may_point_to (symbol->graph, value, object);
}

bool
may_point_into (const struct symbol *symbol, int value, const_bitmap objects)
{
  FOR_EACH_IN (target, symbol->graph->values.at[value].targets)
    if (bitmap_bit_p (objects, target->object))
      return true;
  return false;
}

bool
points_only_to (const struct symbol *symbol, int value, int object)
{
  const target_set *targets = &symbol->graph->values.at[value].targets;
  return targets->count == 1 && targets->at[0].object == object;
}

void
find_targets (const struct symbol *symbol, int value, vec<int> *objects)
{
  FOR_EACH_IN (target, symbol->graph->values.at[value].targets)
    objects->safe_push (target->object);
}

/* Arguments.  */

bool
passes_one_of (const struct program *program, const struct symbol *symbol,
               const struct resolved_call *call, const_bitmap objects)
{
  const struct facts *summary
      = program_definition (program, call->symbol)->summary;
  for (int input = VALUE_FIRST_PARAMETER; input < facts_inputs_end (summary);
       input++)
    if (may_point_into (symbol, call->first_value + input - VALUE_RESULT,
                        objects))
      return true;
  return false;
}

static bool
summary_forgets (const struct facts *summary, int input, bool result_used)
{
  if (input >= facts_inputs_end (summary))
    return false;
  FOR_EACH_IN (fact, summary->list)
    if (fact->kind == FACT_COPY
            ? fact->other == input
                  && (result_used || fact->value != VALUE_RESULT)
            : fact->value == input)
      return false;
  return true;
}

static bool
model_forgets (const struct model *model, int parameter, bool result_used)
{
  if (parameter >= model->parameter_count
      || model->allocator.kind != ALLOCATOR_NONE)
    return false;
  FOR_EACH_IN (effect, model->effects)
    for (int i = 0; i < effect->operand_count; i++)
      if (effect->operands[i].parameter == parameter
          && effect->kind != EFFECT_COPIES && effect->kind != EFFECT_PRINTS
          && (effect->kind != EFFECT_STORES || i > 0)
          && (effect->kind != EFFECT_RETURNS || result_used))
        return false;
  return !find_effect (model, EFFECT_NEEDS_PLAIN);
}

bool
forgets_argument (const struct program *program, const struct symbol *symbol,
                  const gcall *call, int index)
{
  tree lhs = gimple_call_lhs (call);
  bool result_used
      = lhs && !(TREE_CODE (lhs) == SSA_NAME && has_zero_uses (lhs));
  if (const struct model *model = model_of_call (call))
    return model_forgets (model, index, result_used);
  FOR_EACH_IN (resolved, symbol->outline->calls)
    if (resolved->is_own
        && point_of_call (program, resolved) == (int)gimple_uid (call))
      return program->symbols[resolved->symbol]->decl
                 == gimple_call_fndecl (call)
             && summary_forgets (
                 program_definition (program, resolved->symbol)->summary,
                 VALUE_FIRST_PARAMETER + index, result_used);
  return false;
}
