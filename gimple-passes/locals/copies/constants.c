/* Making a local that is filled with constants into constant data.

       long table[8];
       table[0] = 2; ...         =>   static const long table[8] = { 2, ... };
       return pick (table, k);        return pick (table, k);

   This is safe when those stores are its only writes, nothing reads memory
   between the first and the last, and nothing tells its address from another.
   A local that GCC initializes by one copy is left to forward.c.  */

#include "locals/copies/merge.h"

#include "toplev.h"
#include "varasm.h"

#define MIN_TABLE_BYTES 24
#define MAX_TABLE_BYTES 4096

struct table_image
{
  auto_vec<unsigned char> bytes;
  auto_vec<tree> addresses; /* By word; null where BYTES count.  */
  auto_vec<gimple *> stores;
};

/* Whether the linker can put ADDRESS in any unit's read-only data.  */

static bool
is_lasting_address (tree address)
{
  if (TREE_CODE (address) != ADDR_EXPR || !is_gimple_ip_invariant (address))
    return false;
  tree base = get_base_address (TREE_OPERAND (address, 0));
  if (TREE_CODE (base) == STRING_CST)
    return true;
  /* The linker may drop the function, and with it the need for the symbol.  */
  if ((flag_function_sections && !flag_data_sections)
      || DECL_SECTION_NAME (current_function_decl))
    return false;
  const symtab_node *node
      = VAR_OR_FUNCTION_DECL_P (base) ? symtab_node::get (base) : NULL;
  return node && !(VAR_P (base) && DECL_THREAD_LOCAL_P (base))
         && (TREE_PUBLIC (base) || !DECL_COMDAT_GROUP (base))
         && initializer_constant_valid_p (address, TREE_TYPE (address));
}

/* Return where the SIZE bytes at OFFSET go, or null if an address is in the
   way.  */

static unsigned char *
bytes_at (struct table_image *image, HOST_WIDE_INT offset, HOST_WIDE_INT size)
{
  for (HOST_WIDE_INT byte = offset; byte < offset + size; byte++)
    if (image->addresses[byte / WORD_BYTES])
      return NULL;
  return &image->bytes[offset];
}

static bool
paint_copy (const struct copy *copy, unsigned char *bytes)
{
  if (copy->from ? TREE_CODE (copy->from) != STRING_CST
                 : TREE_CODE (copy->byte) != INTEGER_CST)
    return false;
  for (HOST_WIDE_INT i = 0; i < copy->size; i++)
    bytes[i] = copy->from ? string_byte (copy->from, i)
                          : TREE_INT_CST_LOW (copy->byte);
  return true;
}

/* Add to IMAGE what STORE puts in the part TO of the variable, if it is
   constant.  */

static bool
paint (struct table_image *image, gimple *store, tree to)
{
  HOST_WIDE_INT offset, size;
  struct copy copy;
  if (!fixed_part (to, &offset, &size) || offset % BITS_PER_UNIT
      || size % BITS_PER_UNIT || gimple_has_volatile_ops (store))
    return false;
  offset /= BITS_PER_UNIT;
  size /= BITS_PER_UNIT;
  unsigned char *bytes = bytes_at (image, offset, size);
  if (bytes && describe_copy (store, &copy))
    return paint_copy (&copy, bytes);
  if (!bytes || !gimple_assign_single_p (store) || is_aggregate (to))
    return false;
  tree value = gimple_assign_rhs1 (store);
  if (CONSTANT_CLASS_P (value))
    return size == size_of_type (TREE_TYPE (value))
           && native_encode_expr (value, bytes, size) == size;
  image->addresses[offset / WORD_BYTES] = value;
  return is_lasting_address (value) && size == WORD_BYTES
         && offset % WORD_BYTES == 0;
}

/* Whether the stores of IMAGE follow one another with no read in between.  */

static bool
is_one_run (const struct table_image *image)
{
  gimple_stmt_iterator i = gsi_for_stmt (image->stores[0]);
  for (unsigned next = 0; next < image->stores.length ();
       gsi_next_nondebug (&i))
    if (!gsi_end_p (i) && gsi_stmt (i) == image->stores[next])
      next++;
    else if (gsi_end_p (i) || gimple_vuse (gsi_stmt (i)))
      return false;
  return true;
}

static bool
read_image (const struct local *local, struct table_image *image)
{
  HOST_WIDE_INT size = size_of_type (TREE_TYPE (local->decl));
  if (!IN_RANGE (size, MIN_TABLE_BYTES, MAX_TABLE_BYTES))
    return false;
  image->addresses.safe_grow_cleared (CEIL (size, WORD_BYTES));
  image->bytes.safe_grow_cleared (ROUND_UP (size, WORD_BYTES));
  for (gimple *statement : local->statements)
    {
      struct copy copy;
      tree to = describe_copy (statement, &copy) ? copy.to
                                                 : gimple_get_lhs (statement);
      if (!to || get_base_address (to) != local->decl
          || gimple_clobber_p (statement))
        continue;
      if (!paint (image, statement, to))
        return false;
      image->stores.safe_push (statement);
    }
  return !image->stores.is_empty () && is_one_run (image);
}

/* Whether LOCAL would stay in memory if it were left to GCC.  */

static bool
stays_in_memory (const struct local *local)
{
  HOST_WIDE_INT offset, size;
  bool stays = TREE_ADDRESSABLE (local->decl);
  for (gimple *statement : local->statements)
    if (gimple_code (statement) == GIMPLE_RETURN
        || gimple_code (statement) == GIMPLE_ASM
        || (is_gimple_call (statement) && gimple_call_internal_p (statement)))
      return false;
    else if (gimple_assign_load_p (statement))
      stays |= !fixed_part (gimple_assign_rhs1 (statement), &offset, &size);
  return stays;
}

/* One that is only cleared is nearly always about to be filled.  */

bool
looks_constant (const struct local *local)
{
  struct table_image image;
  if (!stays_in_memory (local) || !read_image (local, &image))
    return false;
  for (unsigned i = 0; i < image.bytes.length (); i++)
    if (image.bytes[i] || image.addresses[i / WORD_BYTES])
      return true;
  return false;
}

static tree
declare_table (tree local, const struct table_image *image)
{
  vec<constructor_elt, va_gc> *words = NULL;
  for (unsigned i = 0; i < image->addresses.length (); i++)
    CONSTRUCTOR_APPEND_ELT (
        words, size_int (i),
        image->addresses[i]
            ? unshare_expr_without_location (image->addresses[i])
            : native_interpret_expr (
                ptr_type_node, &image->bytes[i * WORD_BYTES], WORD_BYTES));
  tree type
      = build_array_type_nelts (ptr_type_node, image->addresses.length ());
  tree table = build_decl (DECL_SOURCE_LOCATION (local), VAR_DECL,
                           create_tmp_var_name (STORAGE_PREFIX "table"), type);
  DECL_INITIAL (table) = build_constructor (type, words);
  TREE_CONSTANT (DECL_INITIAL (table)) = TREE_STATIC (DECL_INITIAL (table))
      = true;
  TREE_STATIC (table) = TREE_READONLY (table) = TREE_ADDRESSABLE (table)
      = true;
  DECL_ARTIFICIAL (table) = DECL_IGNORED_P (table) = true;
  SET_DECL_ALIGN (table, MAX (DECL_ALIGN (table), DECL_ALIGN (local)));
  varpool_node::finalize_decl (table);
  return table;
}

bool
make_constant (const struct frame *frame, const struct local *local)
{
  struct table_image image;
  int variable = variable_index (frame->liveness, local->decl);
  if (variable == NO_INDEX || !read_image (local, &image))
    return false;
  auto_vec<int> writes;
  find_writes (frame, variable, &writes);
  bool is_modified = false;
  for (int point : writes)
    is_modified |= !image.stores.contains (frame->points->statements[point]);
  struct subject subject = local_subject (local->decl, image.stores[0]);
  /* Constants keep nothing alive, but another local may.  */
  struct verdict verdict = both (
      can_share_address (frame, variable),
      refused_if (TREE_ADDRESSABLE (local->decl) && tail_call_may_drop_root (),
                  REASON_ROOT));
  if (!is_allowed (&subject, TRANSFORM_CONSTANT, "is filled on each call",
                   both (refused_if (is_modified, REASON_MODIFIED), verdict)))
    return false;
  for (gimple *store : image.stores)
    remove_statement (store);
  forget_indirect_clobbers (frame, variable);
  tree table = declare_table (local->decl, &image);
  const struct substitution change
      = { local->decl, build_fold_addr_expr (table),
          0,           DECL_ALIGN (table),
          false,       NULL };
  substitute (&change);
  remark_done (&subject, TRANSFORM_CONSTANT, "becomes constant data");
  return true;
}
