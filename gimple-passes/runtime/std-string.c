/* Before C++20 the members of std::string are extern templates, so they
   allocate and free out of sight.  libstdc++ has a setting under which they
   are instantiated, as they are in C++20.  GCC is kept from inlining or
   analyzing those that it would not have seen, so their callers compile, and
   warn, as they did.  */

#include "runtime/std-string.h"

#include "ir/notes.h"
#include "report/gate.h"
#include "runtime/environment.h"

#include "cpplib.h"

#define HEADER "/bits/basic_string.tcc"

/* The last value of __cplusplus for which the members are extern.  */
#define LAST_EXTERN_STANDARD 201703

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

/* A profile must fit stock GCC's functions.  */

static bool
are_bodies_of_use (void)
{
  const struct subject subject = general_subject ("class", "std::string");
  return optimize && !optimize_size && !optimize_debug && !is_heap_sanitized ()
         && !profile_arc_flag && !flag_branch_probabilities
         && !flag_test_coverage && !flag_analyzer && flag_allocation_dce
         && !are_built_ins_off ()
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

/* Of the templates among the members, only this one is not inline.  */

static bool
was_extern (tree function)
{
  const char *name = linker_name (function);
  return !DECL_DECLARED_INLINE_P (function)
         && !id_equal (DECL_NAME (function), "_M_construct")
         && (startswith (
                 name, "_ZNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE")
             || startswith (
                 name,
                 "_ZNKSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE")
             || startswith (
                 name, "_ZNSt7__cxx1112basic_stringIwSt11char_traitsIwESaIwEE")
             || startswith (
                 name,
                 "_ZNKSt7__cxx1112basic_stringIwSt11char_traitsIwESaIwEE"));
}

void
hide_string_body (void)
{
  tree function = current_function_decl;
  if (!has_asked || !DECL_NAME (function) || !was_extern (function))
    return;
  DECL_UNINLINABLE (function) = true;
  add_attribute (function, "noipa", NULL_TREE);
  set_note (function, NOTE_HIDDEN);
}

bool
is_hidden_body (tree function)
{
  return has_note (function, NOTE_HIDDEN);
}
