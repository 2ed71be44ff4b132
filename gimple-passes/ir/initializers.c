/* Flattening initializers.  GCC's own folding refuses D's type information,
   which is weak and in part writable, although every copy of it agrees.  */

#include "ir/ir.h"

struct flattener
{
  vec<struct initial_field> *fields;
  unsigned limit;
};

static bool flatten (struct flattener *, tree value, HOST_WIDE_INT offset);

static bool
flatten_record (struct flattener *self, tree record, HOST_WIDE_INT offset)
{
  unsigned i;
  tree field, value;
  FOR_EACH_CONSTRUCTOR_ELT (CONSTRUCTOR_ELTS (record), i, field, value)
    {
      if (!field || TREE_CODE (field) != FIELD_DECL || DECL_BIT_FIELD (field)
          || !tree_fits_shwi_p (byte_position (field))
          || !flatten (self, value, offset + int_byte_position (field)))
        return false;
    }
  return true;
}

static bool
flatten_array (struct flattener *self, tree array, HOST_WIDE_INT offset)
{
  HOST_WIDE_INT size = size_of_type (TREE_TYPE (TREE_TYPE (array))), next = 0;
  unsigned i;
  tree index, value;
  FOR_EACH_CONSTRUCTOR_ELT (CONSTRUCTOR_ELTS (array), i, index, value)
    {
      bool range = index && TREE_CODE (index) == RANGE_EXPR;
      tree low = range ? TREE_OPERAND (index, 0) : index;
      tree high = range ? TREE_OPERAND (index, 1) : index;
      if (index && !(tree_fits_shwi_p (low) && tree_fits_shwi_p (high)))
        return false;
      HOST_WIDE_INT last = index ? tree_to_shwi (high) : next;
      next = index ? tree_to_shwi (low) : next;
      if (initializer_zerop (value))
        next = last + 1;
      for (; next <= last; next++)
        if (!flatten (self, value, offset + next * size))
          return false;
    }
  return true;
}

static bool
flatten (struct flattener *self, tree value, HOST_WIDE_INT offset)
{
  tree type = TREE_TYPE (value);
  if (initializer_zerop (value))
    return true;
  if (TREE_CODE (value) == CONSTRUCTOR && RECORD_OR_UNION_TYPE_P (type))
    return !TYPE_REVERSE_STORAGE_ORDER (type)
           && flatten_record (self, value, offset);
  if (TREE_CODE (value) == CONSTRUCTOR && TREE_CODE (type) == ARRAY_TYPE)
    return flatten_array (self, value, offset);
  self->fields->safe_push ({ offset, size_of_type (type), value });
  return size_of_type (type) > 0 && self->fields->length () <= self->limit;
}

static tree
initializer_of (tree variable)
{
  if (tree shared = note_values (variable, NOTE_INITIALIZER))
    return TREE_VALUE (shared);
  varpool_node *node = varpool_node::get (variable);
  if (!node || node->alias)
    return NULL_TREE;
  /* Asking for one that another partition has would crash lto1.  */
  bool readable = in_lto_p && node->definition && !node->in_other_partition
                  && !node->body_removed;
  tree value = readable ? node->get_constructor () : DECL_INITIAL (variable);
  if (value == error_mark_node && in_lto_p)
    value = ctor_for_folding (variable);
  return value == error_mark_node ? NULL_TREE : value;
}

bool
read_initializer (tree variable, vec<struct initial_field> *fields,
                  unsigned limit)
{
  tree value = VAR_P (variable) && is_global_var (variable)
                   ? initializer_of (variable)
                   : NULL_TREE;
  struct flattener flattener = { fields, limit };
  return value && flatten (&flattener, value, 0);
}

tree
initial_value_at (const vec<struct initial_field> &fields,
                  HOST_WIDE_INT offset)
{
  for (const struct initial_field &field : fields)
    if (field.offset == offset)
      return field.value;
  return NULL_TREE;
}

tree
addressed_decl (tree address, HOST_WIDE_INT *offset)
{
  STRIP_NOPS (address);
  if (TREE_CODE (address) == POINTER_PLUS_EXPR
      && TREE_CODE (TREE_OPERAND (address, 1)) == INTEGER_CST)
    {
      tree decl = addressed_decl (TREE_OPERAND (address, 0), offset);
      if (decl)
        *offset += int_cst_value (TREE_OPERAND (address, 1));
      return decl;
    }
  if (TREE_CODE (address) != ADDR_EXPR)
    return NULL_TREE;
  poly_int64 bytes;
  tree base
      = get_addr_base_and_unit_offset (TREE_OPERAND (address, 0), &bytes);
  return base && VAR_OR_FUNCTION_DECL_P (base) && bytes.is_constant (offset)
             ? base
             : NULL_TREE;
}

bool
can_refer_to (tree decl)
{
  symtab_node *node = symtab_node::get (decl);
  if (!node)
    return !in_lto_p && TREE_PUBLIC (decl) && DECL_EXTERNAL (decl)
           && !DECL_COMDAT (decl);
  const cgraph_node *function = dyn_cast<cgraph_node *> (node);
  if (node->comdat_local_p () || (function && function->inlined_to))
    return false;
  return node->definition
         || (TREE_PUBLIC (decl) && DECL_EXTERNAL (decl)
             && (node->in_other_partition || !DECL_COMDAT (decl)));
}

void
share_initializer (tree variable)
{
  if (has_note (variable, NOTE_INITIALIZER))
    return;
  if (tree value = initializer_of (variable))
    set_note (
        variable, NOTE_INITIALIZER,
        build_tree_list (NULL_TREE, unshare_expr_without_location (value)));
}
