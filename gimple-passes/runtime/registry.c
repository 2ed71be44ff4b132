/* Matching calls to models.  The linker's name decides, since D has several
   functions called "malloc"; and the types are checked, so that an unrelated
   function of the same name is left alone.  */

#include "runtime/registry.h"

/* The files in config/, as strings.  */
static const char *const built_in_texts[] = {
#include "built-in-models.inc"
};

static model_list models;
static hash_map<nofree_string_hash, int> *index_by_name;

static void
index_models (int first)
{
  for (int i = first; i < models.count; i++)
    index_by_name->put (models.at[i].name, i);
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

bool
add_model_file (const char *path)
{
  load_built_in_models ();
  int first = models.count;
  struct model_error mistake;
  if (read_models (path, &models, &mistake))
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

static bool
is_d_program (void)
{
  if (!in_lto_p)
    return strcmp (lang_hooks.name, "GNU D") == 0;
  for (unsigned i = 0; i < vec_safe_length (all_translation_units); i++)
    if (const char *language
        = TRANSLATION_UNIT_LANGUAGE ((*all_translation_units)[i]))
      if (strcmp (language, "GNU D") == 0)
        return true;
  return false;
}

/* A C program is free to have a "gc_free" or an "index" of its own, in a unit
   that is out of sight.  */

static bool
is_in_scope (tree function, enum scope scope)
{
  return scope == SCOPE_EVERYWHERE
         || (scope == SCOPE_SYSTEM
             && (fndecl_built_in_p (function)
                 || DECL_IN_SYSTEM_HEADER (function)))
         || is_d_program ();
}

const struct model *
model_of_function (tree function)
{
  if (!function || !TREE_PUBLIC (function))
    return NULL;
  load_built_in_models ();
  const int *index = index_by_name->get (linker_name (function));
  if (!index)
    return NULL;
  const struct model *model = &models.at[*index];
  if (model->built_in && is_defined_by_program (function))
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
  if (model->allocator.kind != ALLOCATOR_NONE && !fits_allocator (call, model))
    return NULL;
  return model;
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
  if (helper == HELPER_RELEASE)
    return build_function_type_list (void_type_node, ptr_type_node, NULL_TREE);
  return build_function_type_list (
      ptr_type_node, helper == HELPER_BASE ? ptr_type_node : size_type_node,
      NULL_TREE);
}

tree
helper_function (const struct model *model, enum helper helper)
{
  const char *name = model->allocator.helpers[helper];
  if (!name)
    return NULL_TREE;
  tree function = build_fn_decl (name, helper_type (helper));
  SET_DECL_ASSEMBLER_NAME (function, get_identifier (name));
  return function;
}
