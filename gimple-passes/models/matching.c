/* Matching calls to models.  The linker's name decides, since D has several
   functions called "malloc"; and the types are checked, so that an unrelated
   function of the same name is left alone.  */

#include "models/d/druntime.h"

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
   that is out of sight.  The allocators of a druntime that is not known still
   get a verdict.  */

static bool
is_in_scope (tree function, const struct model *model)
{
  enum scope scope = model->scope;
  if (scope == SCOPE_EVERYWHERE || scope == SCOPE_REMOVABLE
      || (scope == SCOPE_SYSTEM
          && (fndecl_built_in_p (function)
              || is_in_library (DECL_SOURCE_LOCATION (function)))))
    return true;
  return scope == SCOPE_D && is_d_program ()
         && (model->allocator.kind != ALLOCATOR_NONE || is_druntime_known ());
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
  return is_in_scope (function, model) ? model : NULL;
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
  if (model->allocator.result == RESULT_CAPACITY)
    return INTEGRAL_TYPE_P (result);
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
  return model->scope == SCOPE_REMOVABLE && !allows (may_leave_out (call))
             ? NULL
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

bool
is_allocator (tree function)
{
  const struct model *model = model_of_function (function);
  return model && model->allocator.kind != ALLOCATOR_NONE;
}

bool
is_collected_allocator (tree function)
{
  return is_allocator (function)
         && model_of_function (function)->scope != SCOPE_REMOVABLE;
}

bool
lists_all_calls (const struct model *model)
{
  return model && model->built_in && model->allocator.kind == ALLOCATOR_NONE
         && (model->scope == SCOPE_D || find_effect (model, EFFECT_FREES));
}

tree
request_argument (const struct request *request, enum role role)
{
  return role_argument (request->call, request->model, role);
}

bool
request_has (const struct request *request, enum allocator_flag flag)
{
  return request->model->allocator.flags & flag;
}
