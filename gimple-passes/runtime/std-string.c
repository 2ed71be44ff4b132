/* Before C++20 (in GCC 16, C++23) the members of std::string are extern
   templates, so they allocate and free out of sight.  libstdc++ has a setting
   under which they are instantiated, as they are later.  GCC is kept from
   inlining or analyzing those that it would not have seen, so their callers
   compile, and warn, as they did.  And all are made private to the unit, since
   they are built with its flags: other units must go on calling the library's.
 */

#include "runtime/std-string.h"

#include "ir/notes.h"
#include "report/gate.h"
#include "runtime/environment.h"

#include "cpplib.h"

#define HEADER "/bits/basic_string.tcc"

/* The last value of __cplusplus for which the members are extern.  */
#define LAST_EXTERN_STANDARD (GCCPLUGIN_VERSION_MAJOR < 16 ? 201703 : 202002)

static bool has_asked;

/* The place of the macro NAME if it is one token, which must be a number.  */

static cpp_macro **
find_number_macro (const char *name)
{
  tree identifier = maybe_get_identifier (name);
  cpp_hashnode *node
      = identifier ? CPP_HASHNODE (GCC_IDENT_TO_HT_IDENT (identifier)) : NULL;
  return node && node->type == NT_USER_MACRO && node->value.macro
                 && node->value.macro->kind == cmk_macro
                 && node->value.macro->count == 1
                 && node->value.macro->exp.tokens[0].type == CPP_NUMBER
             ? &node->value.macro
             : NULL;
}

static long
value_of_macro (const char *name)
{
  cpp_macro **macro = find_number_macro (name);
  return macro ? strtol ((const char *)(*macro)->exp.tokens[0].val.str.text,
                         NULL, 0)
               : 0;
}

static void
negate_macro (cpp_macro **macro)
{
  cpp_macro *negated = (cpp_macro *)ggc_internal_cleared_alloc (
      sizeof (cpp_macro) + sizeof (cpp_token));
  *negated = **macro;
  cpp_token *tokens = negated->exp.tokens;
  tokens[negated->count++] = tokens[0];
  tokens[0].type = CPP_MINUS;
  *macro = negated;
}

/* A profile or a trace must fit stock GCC's functions.  Without exceptions,
   the members are not what the library has.  */

static bool
are_bodies_of_use (void)
{
  const struct subject subject = general_subject ("class", "std::string");
  return optimize && !optimize_size && !optimize_debug && !is_heap_sanitized ()
         && !profile_arc_flag && !flag_branch_probabilities
         && !flag_test_coverage && flag_exceptions
         && !flag_instrument_function_entry_exit && !flag_analyzer
         && flag_allocation_dce && !are_built_ins_off ()
         && allows (both (ask_gate (&subject, TRANSFORM_MANUAL),
                          ask_gate (&subject, TRANSFORM_STRING)));
}

void
ask_for_string_bodies (const char *file)
{
  const char *name = file ? strstr (file, HEADER) : NULL;
  if (!name || strcmp (name, HEADER) != 0 || !are_bodies_of_use ()
      || value_of_macro ("_GLIBCXX_EXTERN_TEMPLATE") != 1
      || value_of_macro ("_GLIBCXX_USE_CXX11_ABI") != 1
      || value_of_macro ("__cplusplus") > LAST_EXTERN_STANDARD)
    return;
  negate_macro (find_number_macro ("_GLIBCXX_EXTERN_TEMPLATE"));
  has_asked = true;
}

static bool
is_member (tree decl)
{
  for (const char *start :
       { "_ZNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE",
         "_ZNKSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE",
         "_ZNSt7__cxx1112basic_stringIwSt11char_traitsIwESaIwEE",
         "_ZNKSt7__cxx1112basic_stringIwSt11char_traitsIwESaIwEE" })
    if (has_asked && startswith (linker_name (decl), start))
      return DECL_IN_SYSTEM_HEADER (decl);
  return false;
}

/* Of the templates among the members, only one is not inline.  */

void
hide_string_body (void)
{
  tree function = current_function_decl;
  if (!is_member (function) || DECL_DECLARED_INLINE_P (function)
      || strstr (linker_name (function), "12_M_constructI"))
    return;
  DECL_UNINLINABLE (function) = true;
  add_attribute (function, "noipa", NULL_TREE);
  set_note (function, NOTE_HIDDEN);
}

/* The program may have instantiated the members itself.  */

static bool
is_ours (const symtab_node *node)
{
  return is_member (node->decl) && DECL_COMDAT (node->decl)
         && !DECL_EXTERNAL (node->decl) && !node->forced_by_abi
         && !node->force_output;
}

/* npos stays the library's.  A copy would have another address or, as a unique
   symbol, keep a shared library from being unloaded.  */

static void
leave_to_library (varpool_node *variable)
{
  variable->set_comdat_group (NULL_TREE);
  DECL_EXTERNAL (variable->decl) = true;
  DECL_COMDAT (variable->decl) = DECL_WEAK (variable->decl) = false;
}

void
make_string_bodies_private (void)
{
  varpool_node *variable;
  FOR_EACH_DEFINED_VARIABLE (variable)
    if (is_ours (variable))
      leave_to_library (variable);
  cgraph_node *node;
  FOR_EACH_DEFINED_FUNCTION (node)
    if (is_ours (node))
      {
        node->dissolve_same_comdat_group_list ();
        node->set_comdat_group (NULL_TREE);
        node->make_decl_local ();
        node->externally_visible = false;
        node->resolution = LDPR_PREVAILING_DEF_IRONLY;
        update_interposition (node);
      }
}
