/* The front ends' own flags are out of a plugin's reach, so this reads the
   options as they were given.  What a link-time partition cannot see for
   itself reaches it as attributes.  */

#include "runtime/environment.h"

#include "runtime/registry.h"

#include "opts.h"
#include "toplev.h"

/* The spaces keep users from writing these.  */
#define FREESTANDING_ATTRIBUTE "memopt freestanding"
#define NO_BUILT_INS_ATTRIBUTE "memopt no built-ins"
#define REGISTERED_ATTRIBUTE "memopt registered"
#define TRAITS_ATTRIBUTE "memopt traits"

/* The last option with the code A or B, or null.  */

static const cl_decoded_option *
last_option (size_t a, size_t b)
{
  for (unsigned i = save_decoded_options_count; i--;)
    if (save_decoded_options[i].opt_index == a
        || save_decoded_options[i].opt_index == b)
      return &save_decoded_options[i];
  return NULL;
}

static bool
is_freestanding (void)
{
  const cl_decoded_option *option
      = last_option (OPT_ffreestanding, OPT_fhosted);
  return option
         && (option->opt_index == OPT_ffreestanding) == (option->value != 0);
}

static bool
is_turned_off (size_t code)
{
  const cl_decoded_option *option = last_option (code, code);
  return option && !option->value;
}

bool
are_built_ins_off (void)
{
  const cl_decoded_option *option = last_option (OPT_fbuiltin, OPT_fbuiltin);
  return option ? !option->value : is_freestanding ();
}

unsigned
promised_new_alignment (void)
{
  const cl_decoded_option *option
      = last_option (OPT_faligned_new_, OPT_faligned_new_);
  return option ? option->value : 0;
}

void
note_environment (void)
{
  if (is_freestanding ())
    add_attribute (current_function_decl, FREESTANDING_ATTRIBUTE, NULL_TREE);
  if (are_built_ins_off ())
    add_attribute (current_function_decl, NO_BUILT_INS_ATTRIBUTE, NULL_TREE);
  /* It is a ModuleInfo that makes a program or library known to druntime.  */
  if (is_compiling_d () && !is_turned_off (OPT_fmoduleinfo)
      && !is_turned_off (OPT_fdruntime))
    add_attribute (current_function_decl, REGISTERED_ATTRIBUTE, NULL_TREE);
}

bool
is_data_scanned_by_druntime (void)
{
  return has_attribute (current_function_decl, REGISTERED_ATTRIBUTE);
}

bool
may_call_library (void)
{
  return !has_attribute (current_function_decl, FREESTANDING_ATTRIBUTE);
}

bool
may_call_memmove (void)
{
  symtab_node *own = symtab_node::get_for_asmname (get_identifier ("memmove"));
  for (; own; own = own->next_sharing_asm_name)
    if (own->definition && !DECL_EXTERNAL (own->decl))
      return false;
  return builtin_decl_implicit_p (BUILT_IN_MEMMOVE) && may_call_library ()
         && !has_attribute (current_function_decl, NO_BUILT_INS_ATTRIBUTE);
}

/* Traits.  A set of them has a bit for each.  */

static unsigned
traits_shown_by (const cgraph_node *node)
{
  if (tree shared
      = lookup_attribute (TRAITS_ATTRIBUTE, DECL_ATTRIBUTES (node->decl)))
    if (flag_ltrans)
      return tree_to_uhwi (TREE_VALUE (TREE_VALUE (shared)));
  if (!TREE_PUBLIC (node->decl))
    return 0;
  const char *name = linker_name (node->decl);
  bool is_defined = node->definition && !DECL_EXTERNAL (node->decl);
  return (is_defined && is_manual_function (node->decl)) << TRAIT_OWN_ALLOCATOR
         | startswith (name, "register_printf_") << TRAIT_PRINTF_HANDLERS
         | startswith (name, "scm_") << TRAIT_CONTINUATIONS
         | startswith (name, "GC_") << TRAIT_BOEHM;
}

static unsigned
find_traits (void)
{
  unsigned traits = 0;
  cgraph_node *node;
  FOR_EACH_FUNCTION (node)
    traits |= traits_shown_by (node);
  return traits;
}

bool
program_has (enum trait trait)
{
  static const unsigned traits = find_traits ();
  return traits >> trait & 1;
}

void
share_traits (void)
{
  unsigned traits = find_traits ();
  tree value = build_tree_list (NULL_TREE,
                                build_int_cst (unsigned_type_node, traits));
  cgraph_node *node;
  if (traits)
    FOR_EACH_DEFINED_FUNCTION (node)
      add_attribute (node->decl, TRAITS_ATTRIBUTE, value);
}
