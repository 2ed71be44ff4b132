/* Liveness of objects, from the liveness of what points to them.

   The graph says which names and which fields of variables may lead to an
   object.  Each of those is live from where it is written to where it is
   read.  Taking a variable's address counts as reading all of it; from there
   on the names that hold the address stand in for it.  */

#include "escape/query/query.h"
#include "escape/solve/graph.h"

/* What a mention does to the fields of its variable.  */
struct field_access
{
  int point;
  field_set read, overwritten;
};

struct liveness
{
  const struct symbol *symbol;
  const struct points *points;
  struct mention_table *mentions;
  hash_map<tree, int> index_of_variable;
  auto_vec<vec<struct field_access>> accesses; /* By variable.  */
};

/* Inline assembly need not write its outputs.  */

static struct field_access
measure (const struct points *points, struct mention mention)
{
  HOST_WIDE_INT offset, size;
  bool reverse;
  tree base = get_ref_base_and_extent_hwi (mention.reference, &offset, &size,
                                           &reverse);
  bool is_exact = mention.kind != MENTION_ADDRESS && base && DECL_P (base)
                  && offset % BITS_PER_UNIT == 0 && size % BITS_PER_UNIT == 0;
  struct field_access access = { mention_point (points, mention), 0, 0 };
  if (mention.kind != MENTION_STORE)
    access.read
        = is_exact ? fields_of (offset / BITS_PER_UNIT, size / BITS_PER_UNIT)
                   : ALL_FIELDS;
  if (mention.kind != MENTION_STORE || !is_exact
      || gimple_code (mention.statement) == GIMPLE_ASM)
    return access;
  offset /= BITS_PER_UNIT;
  size /= BITS_PER_UNIT;
  HOST_WIDE_INT whole = size_of_type (TREE_TYPE (base));
  if (offset == 0 && size == whole)
    access.overwritten = ALL_FIELDS;
  else if (whole >= 0 && whole <= FIELD_PERIOD && offset % FIELD_BYTES == 0)
    access.overwritten = fields_of (offset, size - size % FIELD_BYTES);
  return access;
}

struct liveness *
liveness_new (const struct symbol *symbol, const struct points *points)
{
  struct liveness *self = new struct liveness;
  self->symbol = symbol;
  self->points = points;
  self->mentions = mention_table_new ();
  for (struct local_variable variable : symbol->translation->variables)
    {
      self->index_of_variable.put (variable.decl, self->accesses.length ());
      self->accesses.safe_push (vNULL);
      for (struct mention mention :
           mentions_of (self, variable.decl)->mentions)
        self->accesses.last ().safe_push (measure (points, mention));
    }
  return self;
}

void
liveness_free (struct liveness *self)
{
  for (vec<struct field_access> &accesses : self->accesses)
    accesses.release ();
  mention_table_free (self->mentions);
  delete self;
}

const struct local *
mentions_of (const struct liveness *self, tree decl)
{
  return find_local (self->mentions, decl);
}

void
add_name (const struct points *points, tree name, sbitmap live)
{
  use_list uses;
  auto_vec<int, 16> readers, definition;
  find_uses (name, &uses);
  for (struct name_use use : uses)
    if (!gimple_clobber_p (use.statement))
      readers.safe_push (use.on_edge ? points->ends[use.on_edge->src->index]
                                     : gimple_uid (use.statement));
  if (!SSA_NAME_IS_DEFAULT_DEF (name))
    definition.quick_push (gimple_uid (SSA_NAME_DEF_STMT (name)));
  add_points_before (points, readers, definition, live);
}

static void
add_fields (const struct liveness *self, int variable, field_set fields,
            sbitmap live)
{
  auto_vec<int, 16> uses, kills;
  for (const struct field_access &access : self->accesses[variable])
    if (access.read & fields)
      uses.safe_push (access.point);
    else if (!(fields & ~access.overwritten))
      kills.safe_push (access.point);
  add_points_before (self->points, uses, kills, live);
}

/* An SSA NAME, or else some FIELDS of a VARIABLE, and where it points.  */
struct root
{
  tree name;
  int variable;
  field_set fields;
  const target_set *targets;
};

static void
find_roots (const struct liveness *self, const bool *containers,
            const struct cell *skipped, vec<struct root> *roots)
{
  const struct points_to *graph = self->symbol->graph;
  const struct translation *translation = self->symbol->translation;
  for (unsigned version = 0; version < translation->name_values.length ();
       version++)
    {
      const target_set *targets
          = &graph->values.at[translation->name_values[version]].targets;
      if (targets_meet (targets, containers))
        roots->safe_push ({ ssa_name (version), NO_INDEX, 0, targets });
    }
  for (unsigned i = 0; i < translation->variables.length (); i++)
    {
      int object = graph_object_of (graph, translation->variables[i].value);
      FOR_EACH_IN (cell, graph->objects.at[object].cells)
        if (cell != skipped && targets_meet (&cell->targets, containers))
          roots->safe_push (
              { NULL_TREE, (int)i, cell->fields, &cell->targets });
    }
}

static void
add_root (const struct liveness *self, const struct root *root, sbitmap live)
{
  if (root->name)
    add_name (self->points, root->name, live);
  else
    add_fields (self, root->variable, root->fields, live);
}

sbitmap
live_points (const struct liveness *self, const vec<int> &objects,
             const struct cell *skipped)
{
  auto_vec<struct root> roots;
  bool *containers = graph_containers (self->symbol->graph, objects.address (),
                                       objects.length (), skipped);
  find_roots (self, containers, skipped, &roots);
  free (containers);
  sbitmap live = point_set_new (self->points);
  for (const struct root &root : roots)
    add_root (self, &root, live);
  return live;
}

sbitmap
points_held (const struct liveness *self, const vec<int> &objects,
             bool (*test) (tree variable), const vec<int> &needs)
{
  auto_vec<struct root> roots;
  bool *containers = graph_containers (self->symbol->graph, objects.address (),
                                       objects.length (), NULL);
  find_roots (self, containers, NULL, &roots);
  free (containers);
  sbitmap held = point_set_new (self->points);
  for (const struct root &root : roots)
    if (!root.name
        && test (self->symbol->translation->variables[root.variable].decl))
      {
        auto_vec<int, 16> kills;
        for (const struct field_access &access : self->accesses[root.variable])
          if (!(root.fields & ~access.overwritten))
            kills.safe_push (access.point);
        add_points_before (self->points, needs, kills, held);
      }
  return held;
}

int
variable_index (struct liveness *self, tree decl)
{
  const int *index = self->index_of_variable.get (decl);
  return index ? *index : NO_INDEX;
}

sbitmap
points_in_use (const struct liveness *self, int index)
{
  auto_vec<int, 16> objects, mentions;
  objects.quick_push (graph_object_of (
      self->symbol->graph, self->symbol->translation->variables[index].value));
  sbitmap used = live_points (self, objects);
  add_fields (self, index, ALL_FIELDS, used);
  find_mentions (
      self->points,
      mentions_of (self, self->symbol->translation->variables[index].decl),
      &mentions);
  for (int point : mentions)
    bitmap_set_bit (used, point);
  return used;
}

/* Whether ROOT may have been through arithmetic, which can hide an address. */

static bool
may_be_disguised (const struct root *root)
{
  FOR_EACH_IN (target, *root->targets)
    if (target->object != UNKNOWN_OBJECT
        && displacement_equal (target->at, ANY_DISPLACEMENT))
      return true;
  return false;
}

/* ROOT as an operand or a reference, or null if it is not one pointer.  */

static tree
root_as_pointer (const struct liveness *self, const struct root *root)
{
  if (may_be_disguised (root))
    return NULL_TREE;
  if (root->name)
    return POINTER_TYPE_P (TREE_TYPE (root->name))
                   && !SSA_NAME_OCCURS_IN_ABNORMAL_PHI (root->name)
               ? root->name
               : NULL_TREE;
  tree variable = self->symbol->translation->variables[root->variable].decl;
  HOST_WIDE_INT size = size_of_type (TREE_TYPE (variable));
  if (TREE_THIS_VOLATILE (variable) || !is_aggregate (variable)
      || size > FIELD_PERIOD)
    return NULL_TREE;
  for (HOST_WIDE_INT offset = 0; offset + WORD_BYTES <= size;
       offset += WORD_BYTES)
    if (root->fields == fields_of (offset, WORD_BYTES))
      return part_of (ptr_type_node, variable, offset);
  return NULL_TREE;
}

bool
find_live_pointers (const struct liveness *self, const vec<int> &objects,
                    int point, vec<tree> *pointers)
{
  const struct points_to *graph = self->symbol->graph;
  auto_vec<struct root> roots;
  bool *others
      = graph_containers (graph, objects.address (), objects.length (), NULL);
  find_roots (self, others, NULL, &roots);
  bool direct = true;
  for (int object : objects)
    others[object] = false;
  for (int object : objects)
    FOR_EACH_IN (cell, graph->objects.at[object].cells)
      direct &= !targets_meet (&cell->targets, others);
  auto_sbitmap live (self->points->count);
  for (unsigned i = 0; direct && i < roots.length (); i++)
    {
      bitmap_clear (live);
      add_root (self, &roots[i], live);
      if (!bitmap_bit_p (live, point))
        continue;
      pointers->safe_push (root_as_pointer (self, &roots[i]));
      direct = pointers->last () && !targets_meet (roots[i].targets, others);
    }
  free (others);
  return direct;
}
