/* The solver: inclusion constraints, by a worklist.

   Each constraint only adds targets, widens displacements or sets flags, and
   all of these are finite, so the work ends.  The caller's memory is explored
   lazily: a load from an outside object makes another, linked to the first.  A
   load makes at most one, which is what ends the walk along a list.

   Two outside objects may be the same at run time.  That is left for the
   caller to see, when it replays the loads and stores of the summary on its
   own objects.  For the same reason an outside object may turn out to be a
   fresh one that was stored in the caller's memory earlier.  So a load from
   such an *exposed* object makes a link too: the field may have been written
   under its other name.

   A constraint that is repeated takes only the targets that are new to it.
   What an escape, a leak or an exposure means for the old ones is worked out
   on the spot.

   When a set grows past its limit, the newcomer escapes instead.  */

#include "escape/solve/differences.h"
#include "escape/solve/solver.h"

#include <stdlib.h>

#define MAX_TARGETS 64       /* In one value or cell.  */
#define MAX_PLACES 2         /* In one object, for one value or cell.  */
#define MAX_CELLS 48         /* In one object; then one cell takes the rest. */
#define MAX_PENDING_CALLS 16 /* Distinct statements, in one function.  */
#define MAX_CALL_NESTING 6   /* Callbacks that callbacks are given.  */
#define MAX_CONSTRAINTS 2000000      /* In one graph.  */
#define MAX_VISITS_PER_CONSTRAINT 64 /* On average.  */

struct solver
{
  struct points_to *graph;
  const struct oracle *oracle;
  index_list queue;
  index_list escaping; /* Escaped objects whose contents have yet to follow. */
  index_list exposing; /* Likewise for exposed objects.  */
  index_list symbols;  /* The objects that are symbols.  */
  index_list first_pending; /* A pending call for each statement.  */
  struct target_bits bits;
  int current; /* The constraint being run.  */
  int step;    /* How many runs of constraints came before this one.  */
};

#define OBJECT(solver, index) (&(solver)->graph->objects.at[index])
#define CONSTRAINT(solver, index) (&(solver)->graph->constraints.at[index])
#define TARGETS(solver, index) (&(solver)->graph->values.at[index].targets)

static void
enqueue_all (struct solver *solver, const index_list *constraints)
{
  FOR_EACH_IN (constraint, *constraints)
    if (!CONSTRAINT (solver, *constraint)->queued)
      {
        CONSTRAINT (solver, *constraint)->queued = true;
        ARRAY_PUSH (solver->queue, *constraint);
      }
}

static int
new_object (struct solver *solver, enum object_kind kind, int id)
{
  struct object object = { .kind = kind,
                           .id = id,
                           .constraint = solver->current,
                           .marks = kind == OBJECT_OUTSIDE ? MARK_EXPOSED : 0,
                           .leak_constraint = NO_INDEX,
                           .node = NO_INDEX };
  return ARRAY_PUSH (solver->graph->objects, object);
}

static struct target
target_of (const struct solver *solver, int object)
{
  return (struct target){ object, NO_DISPLACEMENT, solver->current,
                          solver->step, NO_INDEX };
}

static struct first_hop
direct_hop (const struct solver *solver, enum reason reason)
{
  return (struct first_hop){ solver->current, NO_INDEX, reason };
}

/* Escapes.  */

static void
escape (struct solver *solver, int index, struct first_hop first_hop)
{
  struct object *object = OBJECT (solver, index);
  if (object->escaped || object->kind == OBJECT_SYMBOL)
    return;
  object->escaped = true;
  object->first_hop = first_hop;
  enqueue_all (solver, &object->readers);
  ARRAY_PUSH (solver->escaping, index);
}

static void
escape_value (struct solver *solver, int value, enum reason reason)
{
  FOR_EACH_IN (target, *TARGETS (solver, value))
    escape (solver, target->object, direct_hop (solver, reason));
}

/* The cause for an object that CONSTRAINT stored in CONTAINER, which has
   escaped or else leaks.  REASON_STORED is what tells a leak.  */

static struct first_hop
hop_into (const struct solver *solver, int constraint, int container)
{
  if (container == UNKNOWN_OBJECT
      || OBJECT (solver, container)->kind == OBJECT_SYMBOL)
    return (struct first_hop){ constraint, NO_INDEX, REASON_STORED_IN_SHARED };
  bool leaks = !OBJECT (solver, container)->escaped;
  return (struct first_hop){ constraint, container,
                             leaks ? REASON_STORED : REASON_NONE };
}

static void
escape_contents (struct solver *solver, int container, field_set fields)
{
  const struct object *object = OBJECT (solver, container);
  FOR_EACH_IN (cell, object->cells)
    if (cell->fields & fields)
      FOR_EACH_IN (target, cell->targets)
        escape (solver, target->object,
                hop_into (solver, target->constraint, container));
}

static void
expose (struct solver *solver, int index)
{
  struct object *object = OBJECT (solver, index);
  if (object->kind != OBJECT_FRESH || (object->marks & MARK_EXPOSED))
    return;
  object->marks |= MARK_EXPOSED;
  enqueue_all (solver, &object->readers);
  ARRAY_PUSH (solver->exposing, index);
}

static void
propagate_to_contents (struct solver *solver)
{
  while (solver->exposing.count)
    {
      int container = solver->exposing.at[--solver->exposing.count];
      FOR_EACH_IN (cell, OBJECT (solver, container)->cells)
        FOR_EACH_IN (target, cell->targets)
          expose (solver, target->object);
    }
  while (solver->escaping.count)
    escape_contents (solver, solver->escaping.at[--solver->escaping.count],
                     ALL_FIELDS);
}

/* Sets of targets.  */

/* Whether the current constraint may not have seen TARGET as it now is.  */

static bool
is_news (const struct solver *solver, const struct target *target)
{
  return target->step >= CONSTRAINT (solver, solver->current)->step;
}

/* Whether TARGET can have an entry beside FIRST, one of the PLACES that a set
   has in the same object.  Joining &node->left with &node->right would take in
   every word of the node.  */

static bool
can_keep_apart (const struct solver *solver, const struct target *first,
                struct target target, int places)
{
  enum object_kind kind = OBJECT (solver, target.object)->kind;
  return places < MAX_PLACES
         && (kind == OBJECT_FRESH || kind == OBJECT_OUTSIDE)
         && first->at.stride == FIELD_PERIOD
         && target.at.stride == FIELD_PERIOD
         && ((first->at.offset && target.at.offset)
             || first->at.span != target.at.span);
}

/* Add TARGET to SET and return whether that changed it.  */

static bool
add_to_set (struct solver *solver, target_set *set, struct target target)
{
  if (OBJECT (solver, target.object)->escaped)
    target = target_of (solver, UNKNOWN_OBJECT);
  struct target *first = NULL;
  int places = 0;
  FOR_EACH_IN (known, *set)
    if (known->object == target.object)
      {
        if (displacement_covers (known->at, target.at))
          return false;
        first = first ? first : known;
        places++;
      }
  if (first && !can_keep_apart (solver, first, target, places))
    {
      first->at = displacement_join (first->at, target.at);
      first->step = solver->step;
      first->bit = NO_INDEX;
      return true;
    }
  if (!first && set->count >= MAX_TARGETS && target.object != UNKNOWN_OBJECT)
    {
      escape (solver, target.object, direct_hop (solver, REASON_TOO_COMPLEX));
      return add_to_set (solver, set, target_of (solver, UNKNOWN_OBJECT));
    }
  target.constraint = solver->current;
  target.step = solver->step;
  ARRAY_PUSH (*set, target);
  return true;
}

static bool
include (struct solver *solver, target_set *set, struct target target)
{
  uint64_t bit = target.bit == NO_INDEX ? 0 : (uint64_t)1 << target.bit;
  if (set->covered & bit)
    return false;
  set->covered |= bit;
  if (!add_to_set (solver, set, target))
    return false;
  number_targets (&solver->bits, set);
  return true;
}

static void
add_target (struct solver *solver, int value, struct target target)
{
  if (value >= VALUE_RESULT
      && include (solver, TARGETS (solver, value), target))
    enqueue_all (solver, &solver->graph->values.at[value].users);
}

static struct target
displaced (struct target target, struct displacement by)
{
  if (!displacement_is_none (by))
    {
      target.at = displacement_add (target.at, by);
      target.bit = NO_INDEX;
    }
  return target;
}

static target_set *
cell_for (struct object *object, field_set fields)
{
  if (object->cells.count >= MAX_CELLS && object->kind != OBJECT_SYMBOL)
    fields = ALL_FIELDS;
  FOR_EACH_IN (cell, object->cells)
    if (cell->fields == fields)
      return &cell->targets;
  int index = ARRAY_PUSH (object->cells, (struct cell){ .fields = fields });
  return &object->cells.at[index].targets;
}

/* Symbols.  */

static int
symbol_object (struct solver *solver, int symbol)
{
  FOR_EACH_IN (object, solver->symbols)
    if (OBJECT (solver, *object)->id == symbol)
      return *object;
  int object = new_object (solver, OBJECT_SYMBOL, symbol);
  ARRAY_PUSH (solver->symbols, object);
  return object;
}

static void
load_from_symbol (struct solver *solver, int to, int symbol, field_set fields)
{
  const constant_fields *contents
      = solver->oracle->contents (solver->oracle->context, symbol);
  if (!contents)
    {
      add_target (solver, to, target_of (solver, UNKNOWN_OBJECT));
      return;
    }
  FOR_EACH_IN (field, *contents)
    if (field->fields & fields)
      {
        int object = field->symbol == NO_INDEX
                         ? UNKNOWN_OBJECT
                         : symbol_object (solver, field->symbol);
        add_target (solver, to,
                    displaced (target_of (solver, object), field->at));
      }
}

/* Loads and stores.  */

/* The outside object that the current constraint yields.  */

static int
outside_result (struct solver *solver)
{
  if (CONSTRAINT (solver, solver->current)->outside == NO_INDEX)
    CONSTRAINT (solver, solver->current)->outside
        = new_object (solver, OBJECT_OUTSIDE, NO_INDEX);
  return CONSTRAINT (solver, solver->current)->outside;
}

/* What others have put in FIELDS of the exposed object CONTAINER.  */

static int
linked_object (struct solver *solver, int container, field_set fields)
{
  if (!(fields & ~OBJECT (solver, container)->leaked))
    return UNKNOWN_OBJECT;
  if (OBJECT (solver, container)->links.count >= MAX_CELLS)
    fields = ALL_FIELDS;
  FOR_EACH_IN (link, OBJECT (solver, container)->links)
    if (link->fields == fields)
      return link->object;
  struct link link = { fields, outside_result (solver) };
  ARRAY_PUSH (OBJECT (solver, container)->links, link);
  return link.object;
}

static void
load_from (struct solver *solver, int to, struct target from, field_set fields)
{
  int container = from.object;
  const struct object *object = OBJECT (solver, container);
  if (object->escaped)
    add_target (solver, to, target_of (solver, UNKNOWN_OBJECT));
  else if (object->kind == OBJECT_SYMBOL)
    load_from_symbol (solver, to, object->id, fields);
  else
    {
      FOR_EACH_IN (cell, object->cells)
        if ((cell->fields & fields)
            && !covers_all (TARGETS (solver, to), &cell->targets))
          FOR_EACH_IN (target, cell->targets)
            if (is_news (solver, &from) || is_news (solver, target))
              add_target (solver, to, *target);
      if (object->marks & MARK_EXPOSED)
        add_target (
            solver, to,
            target_of (solver, linked_object (solver, container, fields)));
    }
}

static void
run_load (struct solver *solver, const struct fact *load)
{
  for (int i = 0; i < TARGETS (solver, load->other)->count; i++)
    {
      struct target from = TARGETS (solver, load->other)->at[i];
      if (i == CONSTRAINT (solver, solver->current)->targets_seen)
        {
          CONSTRAINT (solver, solver->current)->targets_seen++;
          if (!OBJECT (solver, from.object)->escaped)
            ARRAY_PUSH (OBJECT (solver, from.object)->readers,
                        solver->current);
        }
      load_from (solver, load->value, from,
                 fields_displace (load->fields, from.at));
    }
}

static void
store_in (struct solver *solver, int container, field_set fields,
          struct target target)
{
  struct object *object = OBJECT (solver, container);
  bool shared = object->escaped || object->kind == OBJECT_SYMBOL;
  if (shared || (object->leaked & fields))
    escape (solver, target.object,
            hop_into (solver, solver->current, container));
  if (object->marks & MARK_EXPOSED)
    expose (solver, target.object);
  OBJECT (solver, target.object)->marks |= MARK_OBSERVED;
  if (!shared && include (solver, cell_for (object, fields), target))
    enqueue_all (solver, &object->readers);
}

/* Whether CONTAINER has all that STORE would put in its FIELDS.  */

static bool
is_stored (const struct solver *solver, const struct fact *store,
           int container, field_set fields)
{
  const struct object *object = OBJECT (solver, container);
  if (!object->escaped && !(object->leaked & fields)
      && displacement_is_none (store->at))
    FOR_EACH_IN (cell, object->cells)
      if (cell->fields == fields)
        return covers_all (&cell->targets, TARGETS (solver, store->value));
  return false;
}

/* Those of the marks of STORE that what it stores calls for.  */

static unsigned
earned_marks (const struct solver *solver, const struct fact *store)
{
  unsigned marks = 0;
  FOR_EACH_IN (target, *TARGETS (solver, store->value))
    if (OBJECT (solver, target->object)->escaped)
      marks |= MARK_POINTS_OUT | MARK_COPIES_GLOBAL;
    else if (OBJECT (solver, target->object)->kind != OBJECT_SYMBOL)
      marks |= MARK_RELINKED;
  return marks & store->marks;
}

static void
run_store (struct solver *solver, const struct fact *store)
{
  unsigned marks = earned_marks (solver, store);
  FOR_EACH_IN (to, *TARGETS (solver, store->other))
    {
      OBJECT (solver, to->object)->marks |= marks;
      field_set fields = fields_displace (store->fields, to->at);
      if (is_stored (solver, store, to->object, fields))
        continue;
      FOR_EACH_IN (target, *TARGETS (solver, store->value))
        if (is_news (solver, to) || is_news (solver, target))
          store_in (solver, to->object, fields,
                    displaced (*target, store->at));
    }
}

static void
run_leak (struct solver *solver, const struct fact *leak)
{
  FOR_EACH_IN (from, *TARGETS (solver, leak->other))
    {
      struct object *object = OBJECT (solver, from->object);
      field_set fields = fields_displace (leak->fields, from->at);
      if (object->escaped || !(fields & ~object->leaked))
        continue;
      object->leaked |= fields;
      object->leak_constraint = solver->current;
      escape_contents (solver, from->object, fields);
    }
}

static bool
in_sealed_instance (const struct solver *solver)
{
  int instance = CONSTRAINT (solver, solver->current)->instance;
  return instance != NO_INDEX && solver->graph->instances.at[instance].sealed;
}

/* Those of MARKS_RELEASED that the code of the current constraint could be
   made to test for.  */

static unsigned
guarded_releases (const struct solver *solver)
{
  int instance = CONSTRAINT (solver, solver->current)->instance;
  return !in_sealed_instance (solver)                         ? MARKS_RELEASED
         : solver->graph->instances.at[instance].guards_frees ? MARK_FREED
                                                              : 0;
}

static void
run_mark (struct solver *solver, const struct fact *mark)
{
  unsigned marks = mark->marks;
  enum reason reason = REASON_NONE;
  if (marks & MARKS_RELEASED & ~guarded_releases (solver))
    {
      marks = (marks & ~MARKS_RELEASED) | MARK_HEAP_ONLY;
      reason = REASON_FIXED_RELEASE;
    }
  /* For this function, a callee's growth is one that is yet to be checked.  */
  if (marks & MARKS_APPENDED)
    {
      marks = (marks & ~MARKS_APPENDED) | MARK_GROWN;
      reason = REASON_SHARED_GROWTH;
    }
  FOR_EACH_IN (target, *TARGETS (solver, mark->value))
    {
      struct object *object = OBJECT (solver, target->object);
      if ((marks & (MARK_HEAP_ONLY | MARK_GROWN))
          && !(object->marks & MARK_HEAP_ONLY))
        object->heap_only_hop = direct_hop (solver, reason);
      if (marks & MARK_EXPOSED)
        expose (solver, target->object);
      object->marks |= marks & ~MARK_EXPOSED;
    }
}

/* Constraints.  */

static void
add_values (struct solver *solver, int count)
{
  for (int i = 0; i < count; i++)
    ARRAY_PUSH (solver->graph->values, (struct value){ 0 });
}

static void
depend_on (struct solver *solver, int value, int constraint)
{
  if (value >= VALUE_RESULT)
    ARRAY_PUSH (solver->graph->values.at[value].users, constraint);
}

static void
add_constraint (struct solver *solver, struct fact fact, int instance)
{
  struct constraint constraint = {
    .fact = fact, .instance = instance, .outside = NO_INDEX, .queued = true
  };
  int index = ARRAY_PUSH (solver->graph->constraints, constraint);
  ARRAY_PUSH (solver->queue, index);
  depend_on (solver, fact.other, index);
  if (fact.kind == FACT_STORE || fact.kind == FACT_ESCAPE
      || fact.kind == FACT_MARK)
    depend_on (solver, fact.value, index);
}

static int
renumber (const struct solver *solver, int instance, int value)
{
  return instance == NO_INDEX
             ? value
             : instance_value (&solver->graph->instances.at[instance], value);
}

static void
add_program (struct solver *solver, const struct facts *facts, int instance)
{
  FOR_EACH_IN (original, facts->list)
    {
      struct fact fact = *original;
      fact.value = renumber (solver, instance, fact.value);
      fact.other = renumber (solver, instance, fact.other);
      fact.first_input = solver->graph->inputs.count;
      for (int i = 0; i < fact.input_count; i++)
        {
          int input = facts->inputs.at[original->first_input + i];
          ARRAY_PUSH (solver->graph->inputs,
                      renumber (solver, instance, input));
        }
      add_constraint (solver, fact, instance);
    }
}

/* Calls.  */

static int
call_input (const struct solver *solver, const struct fact *call, int input)
{
  int index = input - VALUE_RESULT_SLOT;
  return index < call->input_count
             ? solver->graph->inputs.at[call->first_input + index]
             : VALUE_UNKNOWN;
}

static void
add_constraint_beside (struct solver *solver, struct fact fact)
{
  add_constraint (solver, fact,
                  CONSTRAINT (solver, solver->current)->instance);
}

/* Assume the worst of CALL, the current constraint.  */

static void
open_call (struct solver *solver, const struct fact *call, enum reason reason)
{
  if (CONSTRAINT (solver, solver->current)->opened)
    return;
  CONSTRAINT (solver, solver->current)->opened = true;
  int path = path_conclude (call->path, reason);
  for (int i = 0; i < call->input_count; i++)
    {
      int input = call_input (solver, call, VALUE_RESULT_SLOT + i);
      struct fact fact = fact_of (FACT_ESCAPE, input, VALUE_NULL);
      fact.path = path;
      if (input >= VALUE_RESULT)
        add_constraint_beside (solver, fact);
    }
  add_target (solver, call->value, target_of (solver, UNKNOWN_OBJECT));
}

/* Whether CALL passes aggregates where SUMMARY takes them, and only there.  */

static bool
shapes_agree (const struct fact *call, const struct facts *summary)
{
  return (call->marks & ~(SHAPE_CALLBACK | SHAPE_NO_ALLOCATOR))
         == summary->shape;
}

static void
pass_inputs (struct solver *solver, const struct fact *call, int index)
{
  const struct instance *instance = &solver->graph->instances.at[index];
  int parameters_end = facts_inputs_end (instance->summary);
  int arguments_end = VALUE_RESULT_SLOT + call->input_count;
  const struct oracle *oracle = solver->oracle;
  bool widens = oracle->is_unsettled
                && oracle->is_unsettled (oracle->context, instance->symbol);
  for (int input = VALUE_RESULT_SLOT;
       input < parameters_end || input < arguments_end; input++)
    {
      int from = call_input (solver, call, input);
      int to = input < parameters_end ? input : VALUE_REST;
      if (from == VALUE_NULL)
        continue;
      add_constraint (solver,
                      fact_of (FACT_COPY, instance_value (instance, to), from),
                      index);
      CONSTRAINT (solver, solver->graph->constraints.count - 1)->widens
          = widens;
    }
  add_constraint (solver,
                  fact_of (FACT_COPY, call->value,
                           instance_value (instance, VALUE_RESULT)),
                  index);
}

static int
call_nesting (const struct solver *solver)
{
  int depth = 0;
  for (int instance = CONSTRAINT (solver, solver->current)->instance;
       instance != NO_INDEX; depth++)
    instance = CONSTRAINT (solver, solver->graph->instances.at[instance].call)
                   ->instance;
  return depth;
}

static void
call_symbol (struct solver *solver, const struct fact *call, int symbol)
{
  if ((call->marks & SHAPE_NO_ALLOCATOR)
      && solver->oracle->is_allocator (solver->oracle->context, symbol))
    return;
  int nesting = call_nesting (solver);
  enum reason why_not = REASON_TOO_COMPLEX;
  const struct facts *summary
      = nesting > MAX_CALL_NESTING
            ? NULL
            : solver->oracle->summary (solver->oracle->context, symbol,
                                       call->id, &why_not);
  if (!summary || !shapes_agree (call, summary))
    {
      open_call (solver, call, summary ? REASON_MISMATCHED_CALL : why_not);
      return;
    }
  bool is_fixed = summary->sealed || (call->marks & SHAPE_CALLBACK)
                  || !guarded_releases (solver);
  struct instance instance = {
    solver->current,         symbol,   summary, solver->graph->values.count,
    is_fixed || nesting > 0, !is_fixed
  };
  int index = ARRAY_PUSH (solver->graph->instances, instance);
  add_values (solver, summary->value_count - VALUE_RESULT);
  pass_inputs (solver, call, index);
  add_program (solver, summary, index);
}

/* The outside object that the calls at STATEMENT yield, or NO_INDEX if too
   many are pending.  A statement of a callee may be reached by many calls, and
   the summary would give their results one node anyway.  */

static int
pending_result (struct solver *solver, int statement)
{
  FOR_EACH_IN (first, solver->first_pending)
    if (CONSTRAINT (solver, *first)->fact.id == statement)
      return CONSTRAINT (solver, *first)->outside;
  if (solver->first_pending.count == MAX_PENDING_CALLS)
    return NO_INDEX;
  ARRAY_PUSH (solver->first_pending, solver->current);
  return outside_result (solver);
}

/* Leave CALL, the current constraint, for the caller to resolve.  */

static void
defer_call (struct solver *solver, const struct fact *call)
{
  if (CONSTRAINT (solver, solver->current)->outside != NO_INDEX)
    return;
  int result = pending_result (solver, call->id);
  if (result == NO_INDEX)
    {
      open_call (solver, call, REASON_TOO_COMPLEX);
      return;
    }
  CONSTRAINT (solver, solver->current)->outside = result;
  ARRAY_PUSH (solver->graph->pending, solver->current);
  for (int i = 0; i < call->input_count; i++)
    {
      int input = call_input (solver, call, VALUE_RESULT_SLOT + i);
      struct fact fact = fact_of (FACT_MARK, input, VALUE_NULL);
      fact.marks = MARK_EXPOSED;
      add_constraint_beside (solver, fact);
    }
  add_target (solver, call->value, target_of (solver, result));
}

static void
run_call (struct solver *solver, const struct fact *call)
{
  while (CONSTRAINT (solver, solver->current)->targets_seen
         < TARGETS (solver, call->other)->count)
    {
      int index = CONSTRAINT (solver, solver->current)->targets_seen++;
      const struct object *callee
          = OBJECT (solver, TARGETS (solver, call->other)->at[index].object);
      if (callee->kind == OBJECT_SYMBOL)
        call_symbol (solver, call, callee->id);
      else if (callee->kind == OBJECT_OUTSIDE)
        defer_call (solver, call);
      else
        open_call (solver, call, REASON_UNKNOWN_TARGET);
    }
}

static void
run_object (struct solver *solver, const struct fact *fact)
{
  int object = new_object (solver, OBJECT_FRESH, fact->id);
  OBJECT (solver, object)->marks
      = fact->marks | (in_sealed_instance (solver) ? MARK_FIXED : 0);
  add_target (solver, fact->value, target_of (solver, object));
}

/* Functions that call each other with "p + 1" would find one more field in
   each round.  So an offset from an argument is taken to be added again and
   again.  */

static void
run_copy (struct solver *solver, const struct fact *copy)
{
  for (int i = 0; i < TARGETS (solver, copy->other)->count; i++)
    {
      struct target target = TARGETS (solver, copy->other)->at[i];
      if (!is_news (solver, &target))
        continue;
      const struct object *object = OBJECT (solver, target.object);
      if (CONSTRAINT (solver, solver->current)->widens
          && object->kind == OBJECT_OUTSIDE && object->id != NO_INDEX)
        target = displaced (target, displacement_of (0, target.at.offset));
      add_target (solver, copy->value, displaced (target, copy->at));
    }
}

static void
run_constraint (struct solver *solver)
{
  const struct fact fact = CONSTRAINT (solver, solver->current)->fact;
  switch (fact.kind)
    {
    case FACT_OBJECT:
      run_object (solver, &fact);
      break;
    case FACT_SYMBOL:
      add_target (solver, fact.value,
                  target_of (solver, symbol_object (solver, fact.id)));
      break;
    case FACT_COPY:
      run_copy (solver, &fact);
      break;
    case FACT_LOAD:
      run_load (solver, &fact);
      break;
    case FACT_STORE:
      run_store (solver, &fact);
      break;
    case FACT_LEAK:
      run_leak (solver, &fact);
      break;
    case FACT_ESCAPE:
      escape_value (solver, fact.value, REASON_NONE);
      break;
    case FACT_MARK:
      run_mark (solver, &fact);
      break;
    case FACT_DIFFERENCE:
      break;
    default:
      run_call (solver, &fact);
    }
  propagate_to_contents (solver);
}

static void
run_to_fixed_point (struct solver *solver)
{
  struct points_to *graph = solver->graph;
  for (; solver->step < solver->queue.count && !graph->gave_up; solver->step++)
    {
      solver->current = solver->queue.at[solver->step];
      CONSTRAINT (solver, solver->current)->queued = false;
      run_constraint (solver);
      CONSTRAINT (solver, solver->current)->step = solver->step;
      graph->gave_up = graph->constraints.count > MAX_CONSTRAINTS
                       || solver->step / MAX_VISITS_PER_CONSTRAINT
                              > graph->constraints.count;
    }
}

/* Differences.  That of pointers into two objects leads from one to the other,
   as when a cursor is moved to a new buffer.  So unless both pointers have
   just one target, and the same, all their targets escape.  That is only known
   at the fixed point.
 */

static void
settle_differences (struct solver *solver)
{
  struct points_to *graph = solver->graph;
  for (bool has_escaped = true; has_escaped && !graph->gave_up;)
    {
      has_escaped = false;
      graph->differences.count = 0;
      for (int i = 0; i < graph->constraints.count; i++)
        if (CONSTRAINT (solver, i)->fact.kind == FACT_DIFFERENCE
            && !match_operands (graph, i))
          {
            solver->current = i;
            escape_value (solver, CONSTRAINT (solver, i)->fact.value,
                          REASON_NONE);
            escape_value (solver, CONSTRAINT (solver, i)->fact.other,
                          REASON_NONE);
            has_escaped |= solver->escaping.count > 0;
            propagate_to_contents (solver);
          }
      run_to_fixed_point (solver);
    }
}

/* What the caller can reach.  */

static void
reveal (struct solver *solver, index_list *work, int index,
        struct first_hop first_hop)
{
  struct object *object = OBJECT (solver, index);
  if (object->visible || object->escaped)
    return;
  object->visible = true;
  object->first_hop = first_hop;
  ARRAY_PUSH (*work, index);
}

static void
reveal_value (struct solver *solver, index_list *work, int value,
              int constraint, enum reason reason)
{
  FOR_EACH_IN (target, *TARGETS (solver, value))
    reveal (solver, work, target->object,
            (struct first_hop){ constraint == NO_INDEX ? target->constraint
                                                       : constraint,
                                NO_INDEX, reason });
}

static void
reveal_contents (struct solver *solver, index_list *work, int container)
{
  bool outside = OBJECT (solver, container)->kind == OBJECT_OUTSIDE;
  FOR_EACH_IN (cell, OBJECT (solver, container)->cells)
    FOR_EACH_IN (target, cell->targets)
      reveal (solver, work, target->object,
              outside ? (struct first_hop){ target->constraint, NO_INDEX,
                                            REASON_STORED_FOR_CALLER }
                      : (struct first_hop){ target->constraint, container,
                                            REASON_NONE });
}

static void
find_visible (struct solver *solver)
{
  struct points_to *graph = solver->graph;
  index_list work = { 0 };
  for (int index = 0; index < graph->objects.count; index++)
    if (OBJECT (solver, index)->kind == OBJECT_OUTSIDE)
      reveal (solver, &work, index,
              (struct first_hop){ NO_INDEX, NO_INDEX, REASON_NONE });
  reveal_value (solver, &work, VALUE_RESULT, NO_INDEX, REASON_RETURNED);
  FOR_EACH_IN (constraint, graph->pending)
    {
      const struct fact *call = &CONSTRAINT (solver, *constraint)->fact;
      for (int i = 0; i < call->input_count; i++)
        reveal_value (solver, &work, graph->inputs.at[call->first_input + i],
                      *constraint, REASON_UNKNOWN_TARGET);
    }
  for (int next = 0; next < work.count; next++)
    reveal_contents (solver, &work, work.at[next]);
  free (work.at);
}

/* Make UNKNOWN_OBJECT, then an outside object for each input, in order.  */

static void
add_roots (struct solver *solver, const struct facts *facts)
{
  new_object (solver, OBJECT_UNKNOWN, NO_INDEX);
  OBJECT (solver, UNKNOWN_OBJECT)->escaped = true;
  include (solver, TARGETS (solver, VALUE_UNKNOWN),
           target_of (solver, UNKNOWN_OBJECT));
  for (int input = VALUE_RESULT_SLOT; input < facts_inputs_end (facts);
       input++)
    add_target (
        solver, input,
        target_of (solver, new_object (solver, OBJECT_OUTSIDE, input)));
}

struct points_to *
solve (const struct facts *facts, const struct oracle *oracle)
{
  struct points_to *graph = allocate_zeroed (1, sizeof *graph);
  struct solver solver = { graph, oracle, .current = NO_INDEX };
  graph->facts = facts;
  add_values (&solver, facts->value_count);
  add_roots (&solver, facts);
  add_program (&solver, facts, NO_INDEX);
  run_to_fixed_point (&solver);
  settle_differences (&solver);
  find_visible (&solver);
  FOR_EACH_IN (value, graph->values)
    {
      free (value->users.at);
      value->users = (index_list){ 0 };
    }
  free (solver.queue.at);
  free (solver.escaping.at);
  free (solver.exposing.at);
  free (solver.symbols.at);
  free (solver.first_pending.at);
  return graph;
}
