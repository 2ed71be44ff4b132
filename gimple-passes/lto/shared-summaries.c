/* Attaching summaries to declarations, and taking them off again.

   The analysis saw each function as it was written.  By now GCC may have
   cloned it with some parameters removed or split, so a clone's summary is
   that of a wrapper which puts the parameters back together and calls the
   original.

   The values of NOTE_SUMMARY are a number that names the function in all
   partitions, a string of words, and the declarations that those refer to by
   index.  */

#include "lto/link-time.h"
#include "escape/analysis.h"
#include "escape/solve/stream.h"

#include "alloc-pool.h"
#include "symbol-summary.h"
#include "symtab-clones.h"
#include "ipa-param-manipulation.h"

/* Clones.  */

/* The function or table that IPA-CP has put in for PARAMETER in the clone
   NODE, as a value of WRAPPER.  */

static int
constant_argument (struct program *program, struct facts *wrapper,
                   cgraph_node *node, int parameter)
{
  while (node->clone_of->clone_of)
    node = node->clone_of;
  const clone_info *info = clone_info::get (node);
  for (unsigned i = 0; info && i < vec_safe_length (info->tree_map); i++)
    {
      HOST_WIDE_INT offset;
      const ipa_replace_map *map = (*info->tree_map)[i];
      tree decl = addressed_decl (map->new_tree, &offset);
      const int *symbol = decl ? program->symbol_of_decl.get (decl) : NULL;
      if (map->parm_num == parameter && symbol && offset == 0)
        return facts_symbol (wrapper, *symbol);
    }
  return VALUE_UNKNOWN;
}

/* Put the piece of a split parameter, which is INPUT of WRAPPER, into
   WHOLE.  */

static void
add_piece (struct facts *wrapper, const ipa_adjusted_param *piece, int input,
           int whole)
{
  if (!is_gimple_reg_type (piece->type))
    input = facts_load (wrapper, input, ALL_FIELDS);
  facts_store (wrapper, whole,
               fields_of (piece->unit_offset, size_of_type (piece->type)),
               input, MARKS_OF_STORES, NO_PATH);
}

/* The value that the clone NODE, in effect, passes for the original's
   PARAMETER.  */

static int
original_argument (struct program *program, struct facts *wrapper,
                   cgraph_node *node, int parameter)
{
  vec<ipa_adjusted_param, va_gc> *kept
      = clone_info::get (node)->param_adjustments->m_adj_params;
  int whole = NO_INDEX;
  for (unsigned i = 0; i < vec_safe_length (kept); i++)
    {
      if ((int)(*kept)[i].base_index != parameter)
        continue;
      if ((*kept)[i].op == IPA_PARAM_OP_COPY)
        return VALUE_FIRST_PARAMETER + i;
      if (whole == NO_INDEX)
        whole = facts_object (wrapper, program_add_site (program, {}),
                              MARK_FIXED);
      add_piece (wrapper, &(*kept)[i], VALUE_FIRST_PARAMETER + i, whole);
    }
  return whole == NO_INDEX
             ? constant_argument (program, wrapper, node, parameter)
             : whole;
}

/* Return the summary of the clone NODE of ORIGINAL, or null.  */

static struct facts *
summarize_clone (struct program *program, cgraph_node *node,
                 const struct symbol *original)
{
  const ipa_param_adjustments *changes
      = clone_info::get (node)->param_adjustments;
  struct facts *wrapper = facts_for_signature (node->decl);
  if (stdarg_p (TREE_TYPE (node->decl))
      || original->summary->parameter_count == MAX_PARAMETERS
      || wrapper->parameter_count
             != (int)vec_safe_length (changes->m_adj_params))
    {
      facts_free (wrapper);
      return NULL;
    }
  auto_vec<int> inputs;
  inputs.safe_push (changes->m_skip_return ? facts_object (
                        wrapper, program_add_site (program, {}), MARK_FIXED)
                                           : VALUE_RESULT_SLOT);
  inputs.safe_push (VALUE_NULL);
  for (int i = 0; i < original->summary->parameter_count; i++)
    inputs.safe_push (original_argument (program, wrapper, node, i));
  struct fact call = fact_of (FACT_CALL, VALUE_RESULT,
                              facts_symbol (wrapper, original->index));
  call.id = program_add_statement (program, { NO_INDEX, 0, false, false, 0 });
  call.marks = original->summary->shape;
  call.input_count = inputs.length ();
  facts_call (wrapper, call, inputs.address ());

  struct facts *summary = summarize_facts (program, wrapper);
  facts_free (wrapper);
  return summary;
}

/* Attaching.  */

struct attachment
{
  struct program *program;
  auto_vec<tree> decls;
};

static int
encode_id (void *context, enum fact_kind kind, int id)
{
  struct attachment *attachment = (struct attachment *)context;
  if (kind != FACT_SYMBOL || id == TEXT_SYMBOL)
    return NO_INDEX;
  attachment->decls.safe_push (attachment->program->symbols[id]->decl);
  return attachment->decls.length () - 1;
}

static void
attach_summary (struct program *program, tree function,
                const struct facts *summary)
{
  struct attachment attachment;
  attachment.program = program;
  const struct id_map ids = { encode_id, &attachment };
  word_list words = {};
  write_facts (&words, summary, &ids);
  tree value = NULL_TREE;
  while (!attachment.decls.is_empty ())
    value = tree_cons (NULL_TREE, attachment.decls.pop (), value);
  tree text
      = build_string (words.count * sizeof (uint32_t), (const char *)words.at);
  set_note (function, NOTE_SUMMARY,
            number_list (cgraph_node::get (function)->get_uid (),
                         tree_cons (NULL_TREE, text, value)));
  free (words.at);
}

static void
share_function (struct program *program, cgraph_node *node)
{
  tree definition;
  const struct symbol *original = original_symbol (program, node);
  if (!original
      || binding_of_function (node->decl, &definition) != BINDING_LOCAL)
    return;
  cgraph_node *target = node->ultimate_alias_target ();
  const clone_info *info = clone_info::get (target);
  if (!info || !info->param_adjustments)
    attach_summary (program, node->decl, original->summary);
  else if (struct facts *summary = summarize_clone (program, target, original))
    {
      attach_summary (program, node->decl, summary);
      facts_free (summary);
    }
}

static bool
holds_symbols (const struct symbol *symbol)
{
  FOR_EACH_IN (field, symbol->contents)
    if (field->symbol != NO_INDEX)
      return symbol->has_contents;
  return false;
}

void
share_summaries (struct program *program)
{
  cgraph_node *node;
  FOR_EACH_DEFINED_FUNCTION (node)
    if (!node->inlined_to)
      share_function (program, node);
  for (const struct symbol *symbol : program->symbols)
    if (holds_symbols (symbol))
      share_initializer (symbol->decl);
  varpool_node *variable;
  FOR_EACH_VARIABLE (variable)
    if (variable->definition)
      share_d_class (variable->decl);
}

/* Taking off.  */

static int
decode_shared_id (void *context, enum fact_kind kind, int id)
{
  struct attachment *attachment = (struct attachment *)context;
  struct program *program = attachment->program;
  if (kind == FACT_OBJECT)
    return program_add_site (program, {});
  if (kind == FACT_CALL)
    return program_add_statement (program, { NO_INDEX, 0, false, false, 0 });
  return id == NO_INDEX ? TEXT_SYMBOL
                        : program_symbol (program, attachment->decls[id]);
}

void
load_shared_summary (struct program *program, struct symbol *symbol)
{
  tree values = note_values (symbol->decl, NOTE_SUMMARY);
  if (!values)
    return;
  struct attachment attachment;
  attachment.program = program;
  for (tree item = chain_index (2, values); item; item = TREE_CHAIN (item))
    attachment.decls.safe_push (TREE_VALUE (item));
  tree text = TREE_VALUE (TREE_CHAIN (values));
  const unsigned char *bytes
      = (const unsigned char *)TREE_STRING_POINTER (text);
  struct word_reader reader
      = { bytes, bytes + TREE_STRING_LENGTH (text), false };
  const struct id_map ids = { decode_shared_id, &attachment };
  if ((symbol->summary = read_facts (&reader, &ids)))
    symbol->summary->sealed = true;
}

/* A summary from another partition says nothing of writes and comparisons.  */

static void
assume_all_access (struct facts *summary)
{
  int reached = facts_new_value (summary);
  for (int value = VALUE_RESULT_SLOT; value < reached; value++)
    facts_copy (summary, reached, value, ANY_DISPLACEMENT);
  facts_copy (summary, reached, facts_load (summary, reached, ALL_FIELDS),
              ANY_DISPLACEMENT);
  facts_mark (summary, reached, MARK_WRITTEN | MARK_COMPARED, NO_PATH);
}

void
load_summary_for_locals (struct program *program, struct symbol *symbol)
{
  cgraph_node *node = cgraph_node::get (symbol->decl);
  if (node && node->definition && !node->in_other_partition)
    return;
  load_shared_summary (program, symbol);
  if (symbol->summary)
    assume_all_access (symbol->summary);
}
