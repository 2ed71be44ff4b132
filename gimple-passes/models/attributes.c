/* From attributes to models.  */

#include "models/models.h"

/* The positions that ATTRIBUTE gives, if FUNCTION still has as many parameters
   as when they were written; each has that number as its purpose.  A C++
   constructor can gain hidden ones.  */

static tree
positions_in (tree attribute, tree function)
{
  tree positions = attribute ? TREE_VALUE (attribute) : NULL_TREE;
  return positions && TREE_PURPOSE (positions)
                 && compare_tree_int (
                        TREE_PURPOSE (positions),
                        type_num_arguments (TREE_TYPE (function)))
                        == 0
             ? positions
             : NULL_TREE;
}

static tree
arguments_of (tree function, const char *name)
{
  return positions_in (lookup_attribute (name, DECL_ATTRIBUTES (function)),
                       function);
}

static int
index_in (tree arguments)
{
  return arguments ? tree_to_shwi (TREE_VALUE (arguments)) - 1 : NO_INDEX;
}

/* Any other pointer, to a pool say, may be kept.  */

static void
describe_parameters (tree function, int freed, struct model *model)
{
  for (tree each = TYPE_ARG_TYPES (TREE_TYPE (function));
       each && each != void_list_node
       && model->parameter_count < MAX_MODEL_PARAMETERS;
       each = TREE_CHAIN (each))
    {
      struct effect effect
          = { model->parameter_count == freed ? EFFECT_FREES : EFFECT_KEEPS,
              1,
              {},
              {},
              {} };
      if (VOID_TYPE_P (TREE_VALUE (each)))
        break;
      effect.operands[0].parameter = model->parameter_count++;
      if (!INTEGRAL_TYPE_P (TREE_VALUE (each)))
        ARRAY_PUSH (model->effects, effect);
    }
}

const struct model *
model_by_attributes (tree function)
{
  tree zeroed = arguments_of (function, ZEROING_ATTRIBUTE);
  tree sizes = zeroed ? zeroed : arguments_of (function, ALLOCATOR_ATTRIBUTE);
  tree freed = VOID_TYPE_P (TREE_TYPE (TREE_TYPE (function)))
                   ? arguments_of (function, DEALLOCATOR_ATTRIBUTE)
                   : NULL_TREE;
  if (!sizes && !freed)
    return NULL;
  static hash_map<int_hash<unsigned, 0, UINT_MAX>, struct model *> models;
  struct model *&model = models.get_or_insert (DECL_UID (function));
  if (model)
    return model;
  model = XCNEW (struct model);
  model->name = xstrdup (lang_hooks.decl_printable_name (function, 0));
  describe_parameters (function, index_in (freed), model);
  for (int &role : model->allocator.roles)
    role = NO_INDEX;
  if (sizes)
    {
      model->allocator.kind = ALLOCATOR_NEW;
      model->allocator.fill = zeroed ? FILL_ZERO : FILL_NONE;
      model->allocator.roles[ROLE_SIZE] = index_in (sizes);
      model->allocator.roles[ROLE_COUNT] = index_in (TREE_CHAIN (sizes));
    }
  return model;
}

/* GCC's clones have their parameters elsewhere, and a dot in their names.  */

unsigned
unescaping_parameters (tree function)
{
  const struct model *line = annotations_of (function);
  unsigned parameters = line ? line->unescaping : 0;
  for (tree attribute = DECL_ATTRIBUTES (function);
       (attribute = lookup_attribute (NOESCAPE_ATTRIBUTE, attribute));
       attribute = TREE_CHAIN (attribute))
    for (tree each = positions_in (attribute, function); each;
         each = TREE_CHAIN (each))
      parameters |= 1U << index_in (each);
  return parameters && !strpbrk (linker_name (function), ".$") ? parameters
                                                               : 0;
}
