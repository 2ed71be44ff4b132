/* Matching calls to models.  The linker's name decides, since D has several
   functions called "malloc"; and the types are checked, so that an unrelated
   function of the same name is left alone.  */

#include "runtime/registry.h"

#include "runtime/annotations.h"
#include "runtime/removable.h"

/* The files in config/, as strings.  */
static const char *const built_in_texts[] = {
#include "built-in-models.inc"
};

/* The files in config/libraries/, which count only when they are asked for. */
static const struct
{
  const char *name, *text;
} libraries[] = {
#include "library-models.inc"
};

static model_list models;
static bool has_annotations;
static hash_map<nofree_string_hash, int> *index_by_name;

static void
index_models (int first)
{
  for (int i = first; i < models.count; i++)
    {
      index_by_name->put (models.at[i].name, i);
      has_annotations |= is_annotated (&models.at[i]);
    }
}

static void
load_built_in_models (void)
{
  if (index_by_name)
    return;
  index_by_name = new hash_map<nofree_string_hash, int> (512);
  struct model_error mistake;
  for (const char *text : built_in_texts)
    if (!parse_models (text, strlen (text), &models, &mistake))
      error ("memopt: built-in model, line %d: %s", mistake.line,
             mistake.message);
  FOR_EACH_IN (model, models)
    model->built_in = true;
  index_models (0);
}

/* The text of the library that is called NAME, unless there is such a file. */

static const char *
library_text (const char *name)
{
  for (const auto &library : libraries)
    if (strcmp (library.name, name) == 0 && access (name, F_OK) != 0)
      return library.text;
  return NULL;
}

bool
add_model_file (const char *path)
{
  const char *text = library_text (path);
  load_built_in_models ();
  int first = models.count;
  struct model_error mistake;
  if (text ? parse_models (text, strlen (text), &models, &mistake)
           : read_models (path, &models, &mistake))
    {
      index_models (first);
      return true;
    }
  if (mistake.line)
    error ("memopt: %s:%d: %s", path, mistake.line, mistake.message);
  else
    error ("memopt: cannot read the model file %qs: %s", path,
           mistake.message);
  return false;
}

/* Whether the program has its own FUNCTION.  An "extern inline" body is the
   library's.  */

static bool
is_defined_by_program (tree function)
{
  const cgraph_node *node = cgraph_node::get (function);
  return node
         && (node->in_other_partition
             || (node->definition && !DECL_EXTERNAL (function)));
}

/* A C program is free to have a "gc_free" or an "index" of its own, in a unit
   that is out of sight.  */

static bool
is_in_scope (tree function, enum scope scope)
{
  return scope == SCOPE_EVERYWHERE || scope == SCOPE_REMOVABLE
         || (scope == SCOPE_SYSTEM
             && (fndecl_built_in_p (function)
                 || DECL_IN_SYSTEM_HEADER (function)))
         || is_d_program ();
}

static const struct model *
line_for (tree function)
{
  load_built_in_models ();
  const int *index = index_by_name->get (linker_name (function));
  return index ? &models.at[*index] : NULL;
}

const struct model *
annotations_of (tree function)
{
  return has_annotations ? line_for (function) : NULL;
}

bool
is_manual_function (tree function)
{
  const struct model *model
      = TREE_PUBLIC (function) ? line_for (function) : NULL;
  return model && model->scope == SCOPE_REMOVABLE;
}

bool
runs_d_destructor (tree function)
{
  const char *name = TREE_PUBLIC (function) ? linker_name (function) : "";
  return startswith (name, "rt_finalize")
         || (startswith (name, "_d_call") && strstr (name, "finalizer"));
}

const struct model *
model_of_function (tree function)
{
  if (!function)
    return NULL;
  if (const struct model *model = model_by_attributes (function))
    return model;
  const struct model *model
      = TREE_PUBLIC (function) ? line_for (function) : NULL;
  if (!model || only_annotates (model)
      || (model->built_in && is_defined_by_program (function)))
    return NULL;
  return is_in_scope (function, model->scope) ? model : NULL;
}

static bool
is_record_of_words (tree type, int words)
{
  return TREE_CODE (type) == RECORD_TYPE
         && size_of_type (type) == words * WORD_BYTES;
}

static bool
fits_role (tree type, enum role role)
{
  switch (role)
    {
    case ROLE_STRING:
    case ROLE_CLASS:
    case ROLE_ITEM:
    case ROLE_ARRAY:
    case ROLE_BLOCK:
      return POINTER_TYPE_P (type);
    case ROLE_FIRST:
    case ROLE_SECOND:
    case ROLE_PARTS:
    case ROLE_LENGTHS:
      return is_record_of_words (type, 2);
    default:
      return INTEGRAL_TYPE_P (type) && TYPE_PRECISION (type) <= POINTER_SIZE;
    }
}

static bool
fits_allocator (const gcall *call, const struct model *model)
{
  for (int role = 0; role < ROLE_TOTAL; role++)
    if (tree argument = role_argument (call, model, (enum role)role))
      if (!fits_role (TREE_TYPE (argument), (enum role)role))
        return false;
  if (gimple_call_noreturn_p (call))
    return false;
  tree result = gimple_call_return_type (call);
  if (model->allocator.result == RESULT_POINTER)
    return POINTER_TYPE_P (result);
  return is_record_of_words (result,
                             model->allocator.result == RESULT_SLICE ? 2 : 3);
}

const struct model *
model_of_call (const gcall *call)
{
  const struct model *model = model_of_function (gimple_call_fndecl (call));
  if (!model)
    return NULL;
  int extra = (int)gimple_call_num_args (call) - model->parameter_count;
  if (extra < 0 || (extra > 0 && !model->variadic))
    return NULL;
  if (model->allocator.kind != ALLOCATOR_NONE)
    return fits_allocator (call, model) ? model : NULL;
  return model->scope == SCOPE_REMOVABLE && reason_to_keep_call (call) ? NULL
                                                                       : model;
}

bool
manages_blocks (const struct model *model)
{
  return model
         && (model->allocator.kind != ALLOCATOR_NONE
             || find_effect (model, EFFECT_FREES));
}

tree
role_argument (const gcall *call, const struct model *model, enum role role)
{
  int index = model->allocator.roles[role];
  return index == NO_INDEX ? NULL_TREE : gimple_call_arg (call, index);
}

static tree
helper_type (enum helper helper)
{
  if (helper == HELPER_COLLECTIONS)
    return build_function_type_list (size_type_node, NULL_TREE);
  if (helper == HELPER_RELEASE)
    return build_function_type_list (void_type_node, ptr_type_node, NULL_TREE);
  return build_function_type_list (
      ptr_type_node, helper == HELPER_BASE ? ptr_type_node : size_type_node,
      NULL_TREE);
}

/* Return a new weak reference to the function NAME, of TYPE.  Unlike a weak
   declaration, it leaves the unit's own references to NAME as they are.  */

static tree
weak_reference (const char *name, tree type)
{
  /* A name that the unit has taken for something of its own finds nothing.  */
  symtab_node *taken = symtab_node::get_for_asmname (get_identifier (name));
  if (taken && !(is_a<cgraph_node *> (taken) && TREE_PUBLIC (taken->decl)))
    name = STORAGE_PREFIX "nothing";
  tree function = external_function (
      IDENTIFIER_POINTER (create_tmp_var_name (STORAGE_PREFIX "helper")),
      type);
  TREE_PUBLIC (function) = false;
  DECL_WEAK (function) = true;
  add_attribute (function, "weakref", NULL_TREE);
  add_attribute (
      function, "alias",
      build_tree_list (NULL_TREE, build_string (strlen (name), name)));
  cgraph_node *node = cgraph_node::get_create (function);
  node->alias = node->weakref = node->transparent_alias = true;
  node->alias_target = get_identifier (name);
  return function;
}

tree
helper_function (const struct model *model, enum helper helper)
{
  const char *name = model->allocator.helpers[helper];
  if (!name)
    return NULL_TREE;
  bool is_optional = model->built_in && model->scope != SCOPE_REMOVABLE
                     && helper != HELPER_ZEROED;
  return (is_optional ? weak_reference
                      : external_function) (name, helper_type (helper));
}
