/* Liveness of objects, from the liveness of what points to them.

   The graph says which names and which fields of variables may lead to an
   object.  Each of those is live from where it is written to where it is
   read.  Taking a variable's address counts as reading all of it; from there
   on the names that hold the address stand in for it.  */

#include "escape/query/liveness.h"

#include "ir/emitter.h"

/* A statement or PHI that names a variable.  */
struct mention
{
  int point;
  field_set read, overwritten;
};

struct liveness
{
  const struct symbol *symbol;
  const struct points *points;
  hash_map<tree, int> index_of_variable;
  /* For each of the translation's variables, in the order of points.  */
  auto_vec<vec<struct mention>> mentions;
  int point; /* The one being scanned.  */
};

static void
add_mention (struct liveness *self, tree base, field_set read,
             field_set overwritten)
{
  if (const int *index = base ? self->index_of_variable.get (base) : NULL)
    self->mentions[*index].safe_push ({ self->point, read, overwritten });
}

/* Return the variable that REFERENCE is part of, and set *TOUCHED and *COVERED
   to the fields that it may overlap and that it surely includes.  */

static tree
measure (tree reference, field_set *touched, field_set *covered)
{
  HOST_WIDE_INT offset, size;
  bool reverse;
  tree base
      = get_ref_base_and_extent_hwi (reference, &offset, &size, &reverse);
  *touched = ALL_FIELDS;
  *covered = 0;
  if (!base || !DECL_P (base) || offset % BITS_PER_UNIT
      || size % BITS_PER_UNIT)
    return get_base_address (reference);
  offset /= BITS_PER_UNIT;
  size /= BITS_PER_UNIT;
  HOST_WIDE_INT whole = size_of_type (TREE_TYPE (base));
  *touched = fields_of (offset, size);
  if (offset == 0 && size == whole)
    *covered = ALL_FIELDS;
  else if (whole >= 0 && whole <= FIELD_PERIOD && offset % FIELD_BYTES == 0)
    *covered = fields_of (offset, size - size % FIELD_BYTES);
  return base;
}

static bool
note_load (gimple *, tree, tree reference, void *data)
{
  field_set touched, covered;
  tree base = measure (reference, &touched, &covered);
  add_mention ((struct liveness *)data, base, touched, 0);
  return false;
}

/* Inline assembly need not write its outputs.  */

static bool
note_store (gimple *statement, tree, tree reference, void *data)
{
  field_set touched, covered;
  tree base = measure (reference, &touched, &covered);
  add_mention ((struct liveness *)data, base, 0,
               gimple_code (statement) == GIMPLE_ASM ? 0 : covered);
  return false;
}

static bool
note_address (gimple *, tree reference, tree, void *data)
{
  add_mention ((struct liveness *)data, get_base_address (reference),
               ALL_FIELDS, 0);
  return false;
}

/* Note the variables whose addresses flow into PHIs along the edge OUT.  */

static void
scan_phi_arguments (struct liveness *self, edge out)
{
  for (gphi_iterator i = gsi_start_phis (out->dest); !gsi_end_p (i);
       gsi_next (&i))
    {
      tree argument = PHI_ARG_DEF_FROM_EDGE (i.phi (), out);
      if (TREE_CODE (argument) == ADDR_EXPR)
        note_address (NULL, TREE_OPERAND (argument, 0), NULL_TREE, self);
    }
}

struct liveness *
liveness_new (const struct symbol *symbol, const struct points *points)
{
  struct liveness *self = new struct liveness;
  self->symbol = symbol;
  self->points = points;
  for (struct local_variable variable : symbol->translation->variables)
    {
      self->index_of_variable.put (variable.decl, self->mentions.length ());
      self->mentions.safe_push (vNULL);
    }
  for (self->point = 1; self->point < points->count; self->point++)
    {
      basic_block block = points->blocks[self->point];
      if (gimple *statement = points->statements[self->point])
        walk_references (statement, self, note_load, note_store, note_address);
      else if (self->point == points->ends[block->index])
        for (edge out : block->succs)
          scan_phi_arguments (self, out);
    }
  return self;
}

void
liveness_free (struct liveness *self)
{
  for (vec<struct mention> &mentions : self->mentions)
    mentions.release ();
  delete self;
}

void
add_name (const struct liveness *self, tree name, sbitmap live)
{
  auto_vec<int, 16> uses;
  use_operand_p use;
  imm_use_iterator i;
  FOR_EACH_IMM_USE_FAST (use, i, name)
    if (gphi *phi = dyn_cast<gphi *> (USE_STMT (use)))
      uses.safe_push (
          self->points
              ->ends[gimple_phi_arg_edge (phi, PHI_ARG_INDEX_FROM_USE (use))
                         ->src->index]);
    else if (!is_gimple_debug (USE_STMT (use))
             && !gimple_clobber_p (USE_STMT (use)))
      uses.safe_push (gimple_uid (USE_STMT (use)));
  auto_vec<int, 1> definition;
  if (!SSA_NAME_IS_DEFAULT_DEF (name))
    definition.quick_push (gimple_uid (SSA_NAME_DEF_STMT (name)));
  add_points_before (self->points, uses, definition, live);
}

static void
add_fields (const struct liveness *self, int variable, field_set fields,
            sbitmap live)
{
  auto_vec<int, 16> uses, kills;
  for (const struct mention &mention : self->mentions[variable])
    if (mention.read & fields)
      uses.safe_push (mention.point);
    else if (!(fields & ~mention.overwritten))
      kills.safe_push (mention.point);
  add_points_before (self->points, uses, kills, live);
}

bool *
containers_of (const struct points_to *graph, const vec<int> &objects,
               const struct cell *skipped)
{
  bool *containers = XCNEWVEC (bool, graph->objects.count);
  for (int object : objects)
    containers[object] = true;
  graph_add_containers (graph, containers, skipped);
  return containers;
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
    add_name (self, root->name, live);
  else
    add_fields (self, root->variable, root->fields, live);
}

sbitmap
live_points (const struct liveness *self, const vec<int> &objects,
             const struct cell *skipped)
{
  auto_vec<struct root> roots;
  bool *containers = containers_of (self->symbol->graph, objects, skipped);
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
  bool *containers = containers_of (self->symbol->graph, objects, NULL);
  find_roots (self, containers, NULL, &roots);
  free (containers);
  sbitmap held = point_set_new (self->points);
  for (const struct root &root : roots)
    if (!root.name
        && test (self->symbol->translation->variables[root.variable].decl))
      {
        auto_vec<int, 16> kills;
        for (const struct mention &mention : self->mentions[root.variable])
          if (!(root.fields & ~mention.overwritten))
            kills.safe_push (mention.point);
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

static void
list_points (const struct liveness *self, int index, bool clobbers,
             vec<int> *points)
{
  for (const struct mention &mention : self->mentions[index])
    {
      const gimple *statement = self->points->statements[mention.point];
      if ((statement && gimple_clobber_p (statement)) == clobbers
          && (points->is_empty () || points->last () != mention.point))
        points->safe_push (mention.point);
    }
}

void
find_mentions (const struct liveness *self, int index, vec<int> *points)
{
  list_points (self, index, false, points);
}

void
find_clobbers (const struct liveness *self, int index, vec<int> *points)
{
  list_points (self, index, true, points);
}

sbitmap
points_in_use (const struct liveness *self, int index)
{
  auto_vec<int, 16> objects, mentions;
  objects.quick_push (graph_object_of (
      self->symbol->graph, self->symbol->translation->variables[index].value));
  sbitmap used = live_points (self, objects);
  add_fields (self, index, ALL_FIELDS, used);
  find_mentions (self, index, &mentions);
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
  bool *others = containers_of (graph, objects, NULL);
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
