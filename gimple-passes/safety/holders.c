/* Finding the words to which every store is seen, and when holders are live.
 */

#include "safety/holders.h"
#include "safety/safety.h"

#define MAX_HOLDERS 63

/* A parameter with more uses than this is no base.  */
#define MAX_USES 256

struct holder_table
{
  const struct symbol *symbol;
  const struct program *program;
  const struct points *points;
  unsigned private_parameters;
  struct mention_table *mentions; /* Null until it is needed.  */
  hash_map<tree, bool> is_base;
  auto_vec<struct holder> holders;
  auto_vec<sbitmap> live; /* By holder, likewise.  */
};

struct holder_table *
holder_table_new (const struct symbol *symbol, const struct program *program,
                  const struct points *points, unsigned private_parameters)
{
  struct holder_table *self = new struct holder_table;
  self->symbol = symbol;
  self->program = program;
  self->points = points;
  self->private_parameters = private_parameters;
  self->mentions = NULL;
  return self;
}

void
holder_table_free (struct holder_table *self)
{
  for (sbitmap live : self->live)
    sbitmap_free (live);
  if (self->mentions)
    mention_table_free (self->mentions);
  delete self;
}

holder_set
holder_bit (struct holder_table *self, struct holder holder)
{
  unsigned index = 0;
  while (index < self->holders.length ()
         && (self->holders[index].base != holder.base
             || self->holders[index].offset != holder.offset))
    index++;
  if (index == MAX_HOLDERS || !holder.base)
    return 0;
  if (index == self->holders.length ())
    {
      self->holders.safe_push (holder);
      self->live.safe_push (NULL);
    }
  return (holder_set)1 << index;
}

struct holder
first_holder (const struct holder_table *self, holder_set set)
{
  return self->holders[ctz_hwi (set)];
}

static const vec<struct mention> &
mentions_of_variable (struct holder_table *self, tree decl)
{
  if (!self->mentions)
    self->mentions = mention_table_new ();
  return find_local (self->mentions, decl)->mentions;
}

static bool
overlaps (struct holder word, struct holder start, HOST_WIDE_INT size)
{
  return word.base == start.base && word.offset != ITSELF
         && (size < 0
             || ranges_known_overlap_p (word.offset, WORD_BYTES, start.offset,
                                        size));
}

/* Addresses.  */

static struct holder start_of (struct holder_table *self, tree reference);

/* If REFERENCE is to a word of a local that only ever gets one parameter,
   return that, and add to LOADED, unless that is null, the names that are
   loaded from the word.  gdc keeps such a copy of "this" for the nested
   functions.  */

static tree
only_value_of (struct holder_table *self, tree reference, vec<tree> *loaded)
{
  tree variable = get_base_address (reference), value = NULL_TREE;
  if (!VAR_P (variable) || !auto_var_p (variable))
    return NULL_TREE;
  struct holder word = start_of (self, reference);
  for (struct mention mention : mentions_of_variable (self, variable))
    {
      struct holder start = start_of (self, mention.reference);
      tree type = TREE_TYPE (mention.reference);
      if (mention.kind == MENTION_ADDRESS || !word.base || !start.base)
        return NULL_TREE;
      if (!overlaps (word, start, size_of_type (type))
          || gimple_clobber_p (mention.statement))
        continue;
      if (!POINTER_TYPE_P (type) || start.offset != word.offset
          || !gimple_assign_single_p (mention.statement)
          || (mention.kind == MENTION_STORE && value))
        return NULL_TREE;
      if (mention.kind == MENTION_STORE)
        value = gimple_assign_rhs1 (mention.statement);
      else if (loaded)
        loaded->safe_push (gimple_assign_lhs (mention.statement));
    }
  return value && TREE_CODE (value) == SSA_NAME
                 && SSA_NAME_IS_DEFAULT_DEF (value)
             ? value
             : NULL_TREE;
}

/* Where POINTER points, as a constant offset from a variable or from what a
   parameter points to.  The base is null if that is not known.  */

static struct holder
target_of (struct holder_table *self, tree pointer)
{
  if (TREE_CODE (pointer) == ADDR_EXPR)
    return start_of (self, TREE_OPERAND (pointer, 0));
  if (TREE_CODE (pointer) != SSA_NAME)
    return {};
  if (SSA_NAME_IS_DEFAULT_DEF (pointer))
    return { pointer, 0 };
  const gassign *definition
      = dyn_cast<gassign *> (SSA_NAME_DEF_STMT (pointer));
  if (!definition)
    return {};
  if (gimple_vuse (definition))
    return { only_value_of (self, gimple_assign_rhs1 (definition), NULL), 0 };
  enum tree_code code = gimple_assign_rhs_code (definition);
  tree by = code == POINTER_PLUS_EXPR ? gimple_assign_rhs2 (definition)
                                      : size_zero_node;
  if (!cst_and_fits_in_hwi (by)
      || !(code == POINTER_PLUS_EXPR || code == ADDR_EXPR || code == SSA_NAME
           || CONVERT_EXPR_CODE_P (code)))
    return {};
  struct holder from = target_of (self, gimple_assign_rhs1 (definition));
  return { from.base, from.offset + int_cst_value (by) };
}

static struct holder
start_of (struct holder_table *self, tree reference)
{
  poly_int64 offset;
  tree base = get_addr_base_and_unit_offset (reference, &offset);
  if (!base || !offset.is_constant ())
    return {};
  if (TREE_CODE (base) != MEM_REF)
    return { auto_var_p (base) ? base : NULL_TREE, offset.to_constant () };
  struct holder from = target_of (self, TREE_OPERAND (base, 0));
  return { from.base, from.offset + offset.to_constant ()
                          + int_cst_value (TREE_OPERAND (base, 1)) };
}

const struct symbol *
analyzed_callee (const struct program *program, const gcall *call)
{
  tree callee = gimple_call_fndecl (call);
  const struct symbol *named
      = callee && !model_of_call (call) ? find_symbol (program, callee) : NULL;
  if (!named || named->binding == BINDING_UNKNOWN)
    return NULL;
  const struct symbol *symbol = program_definition (program, named->index);
  return symbol->translation && symbol->outline && !symbol->outline->gave_up
             ? symbol
             : NULL;
}

/* Whether CALL leaves no copy of its argument at INDEX.  */

static bool
leaves_no_copy (const struct holder_table *self, const gcall *call, int index)
{
  const struct symbol *callee = analyzed_callee (self->program, call);
  if (!callee)
    return model_of_call (call)
           && forgets_argument (self->program, self->symbol, call, index);
  int input = VALUE_FIRST_PARAMETER + index;
  FOR_EACH_IN (fact, callee->summary->list)
    if (fact->kind == FACT_COPY
            ? fact->other == input
                  && (fact->value != VALUE_RESULT || gimple_call_lhs (call))
            : fact->kind != FACT_MARK && fact->value == input)
      return false;
  return input < facts_inputs_end (callee->summary);
}

/* Whether STATEMENT makes no lasting copy of an address in BASE, and accesses
   that only at known offsets.  */

static bool
is_plain_use (struct holder_table *self, const gimple *statement, tree base)
{
  const gcall *call = dyn_cast<const gcall *> (statement);
  if (!call && !gimple_assign_single_p (statement))
    return is_null_test (statement);
  for (unsigned i = 0; i < gimple_num_ops (statement); i++)
    {
      tree operand = gimple_op (statement, i),
           pointer = operand && TREE_CODE (operand) == ADDR_EXPR
                         ? pointer_of (TREE_OPERAND (operand, 0))
                         : pointer_of (operand);
      int argument
          = call ? gimple_op_ptr (const_cast<gcall *> (call), i)
                       - gimple_call_arg_ptr (const_cast<gcall *> (call), 0)
                 : -1;
      if (operand && target_of (self, operand).base == base
              ? argument < 0 || !leaves_no_copy (self, call, argument)
              : pointer && target_of (self, pointer).base == base
                    && !start_of (self, operand).base)
        return false;
    }
  return true;
}

static bool
is_private_variable (struct holder_table *self, tree decl)
{
  if (TREE_ADDRESSABLE (decl))
    for (struct mention mention : mentions_of_variable (self, decl))
      if (mention.kind == MENTION_ADDRESS
          && !(is_gimple_call (mention.statement)
               && start_of (self, mention.reference).base
               && is_plain_use (self, mention.statement, decl)))
        return false;
  return true;
}

/* Whether the address NAME, and all that come from it, have only plain uses.
   They point into BASE.  */

static bool
has_plain_uses (struct holder_table *self, tree name, tree base)
{
  auto_vec<tree> names, loaded;
  use_list uses;
  names.safe_push (name);
  if (!follow_uses (&names, derived_address, NULL, MAX_USES, &uses))
    return false;
  for (struct name_use use : uses)
    if (use.derived
            ? !target_of (self, use.derived).base
            : gimple_code (use.statement) != GIMPLE_RETURN
                  && !is_plain_use (self, use.statement, base)
                  && !(gimple_assign_single_p (use.statement)
                       && only_value_of (
                              self, gimple_assign_lhs (use.statement), &loaded)
                              == use.name))
      return false;
  for (tree copy : loaded)
    if (!has_plain_uses (self, copy, base))
      return false;
  return true;
}

static bool
is_private_parameter (struct holder_table *self, tree name)
{
  unsigned bits = self->private_parameters;
  tree parameter = DECL_ARGUMENTS (current_function_decl);
  for (; parameter && parameter != SSA_NAME_VAR (name);
       parameter = DECL_CHAIN (parameter))
    bits >>= 1;
  return parameter && (bits & 1) && has_plain_uses (self, name, name);
}

static struct holder
if_private (struct holder_table *self, struct holder word)
{
  if (!word.base || word.offset < 0)
    return {};
  if (!self->is_base.get (word.base))
    self->is_base.put (word.base,
                       DECL_P (word.base)
                           ? is_private_variable (self, word.base)
                           : is_private_parameter (self, word.base));
  return *self->is_base.get (word.base) ? word : (struct holder){};
}

struct holder
word_at (struct holder_table *self, tree reference)
{
  return if_private (self, start_of (self, reference));
}

struct holder
word_behind (struct holder_table *self, tree pointer)
{
  return if_private (self, target_of (self, pointer));
}

holder_set
words_within (const struct holder_table *self, holder_set set,
              struct holder start, HOST_WIDE_INT size)
{
  holder_set within = 0;
  FOR_EACH_HOLDER (bits, set)
    if (overlaps (first_holder (self, bits), start, size))
      within |= least_bit_hwi (bits);
  return within;
}

/* Liveness.  */

static void
add_word (struct holder_table *self, struct holder word, sbitmap live)
{
  auto_vec<int, 16> reads, kills;
  for (struct mention mention : mentions_of_variable (self, word.base))
    {
      struct holder start = start_of (self, mention.reference);
      bool is_exact
          = start.base
            && overlaps (word, start,
                         size_of_type (TREE_TYPE (mention.reference)));
      if (mention.kind == MENTION_STORE
              ? is_exact || !start.base
              : is_exact || mention.kind == MENTION_ADDRESS)
        (mention.kind == MENTION_STORE ? kills : reads)
            .safe_push (mention_point (self->points, mention));
    }
  add_points_before (self->points, reads, kills, live);
}

/* What a parameter points to is the caller's, and lasts.  So does a root.  */

static bool
is_live (struct holder_table *self, int index, int point)
{
  struct holder holder = self->holders[index];
  if (holder.offset != ITSELF
      && (!DECL_P (holder.base) || is_declared_root (holder.base)))
    return true;
  if (!self->live[index])
    {
      self->live[index] = point_set_new (self->points);
      if (holder.offset == ITSELF)
        add_name (self->points, holder.base, self->live[index]);
      else
        add_word (self, holder, self->live[index]);
    }
  return bitmap_bit_p (self->live[index], point);
}

bool
is_any_live (struct holder_table *self, holder_set set, int point)
{
  FOR_EACH_HOLDER (bits, set)
    if (is_live (self, ctz_hwi (bits), point))
      return true;
  return false;
}
