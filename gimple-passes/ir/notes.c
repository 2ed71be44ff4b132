/* Reading and writing hidden attributes.  */

#include "ir/ir.h"

static const char *const names[] = {
#define NOTE(id, name) name,
#include "ir/notes.def"
#undef NOTE
};

const char *
note_name (enum note note)
{
  return names[note];
}

static tree
find_note (tree node, enum note note)
{
  return lookup_attribute (names[note], DECL_P (node)
                                            ? DECL_ATTRIBUTES (node)
                                            : TYPE_ATTRIBUTES (node));
}

bool
has_note (tree node, enum note note)
{
  return find_note (node, note);
}

tree
note_values (tree node, enum note note)
{
  tree attribute = find_note (node, note);
  return attribute ? TREE_VALUE (attribute) : NULL_TREE;
}

HOST_WIDE_INT
note_number (tree node, enum note note, int index)
{
  tree value = chain_index (index, note_values (node, note));
  return value ? tree_to_shwi (TREE_VALUE (value)) : 0;
}

/* A function may share its list of attributes with its clones.  */

void
remove_note (tree decl, enum note note)
{
  DECL_ATTRIBUTES (decl)
      = remove_attribute (names[note], copy_list (DECL_ATTRIBUTES (decl)));
}

void
set_note (tree decl, enum note note, tree values)
{
  if (has_note (decl, note) && !values)
    return;
  if (has_note (decl, note))
    remove_note (decl, note);
  add_attribute (decl, names[note], values);
}

tree
type_with_note (tree type, enum note note, tree values)
{
  return build_type_attribute_variant (
      type, tree_cons (get_identifier (names[note]), values,
                       TYPE_ATTRIBUTES (type)));
}

tree
number_list (HOST_WIDE_INT number, tree rest)
{
  return tree_cons (NULL_TREE, size_int (number), rest);
}
