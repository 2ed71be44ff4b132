/* Another unit may call any function that is exported, and a library any whose
   address it has ever been given.  The language's own library is trusted to
   call only what it is given at the time.  */

#include "safety/safety.h"

bool
is_unseen (cgraph_node *node)
{
  node = node->ultimate_alias_target ();
  tree definition;
  bool may_be_elsewhere
      = !node->definition
        || (node->get_availability () == AVAIL_INTERPOSABLE
            && !DECL_COMDAT (node->decl)
            && !is_d_template_instance (node->decl) && TREE_PUBLIC (node->decl)
            && binding_of_function (node->decl, &definition) != BINDING_LOCAL);
  const struct model *line = annotations_of (node->decl);
  return may_be_elsewhere && !(line && line->is_leaf)
         && !node->in_other_partition && !model_of_function (node->decl)
         && !(flags_from_decl_or_type (node->decl) & ECF_LEAF);
}

/* glibc makes a leaf of all but the functions at which a thread may be
   cancelled, and those that take callbacks.  */

static bool
is_in_c_library (tree function)
{
  if (DECL_IN_SYSTEM_HEADER (function))
    for (const char *header :
         { "stdio.h", "stdio2.h", "stdlib.h", "wchar.h", "time.h", "unistd.h",
           "fcntl.h", "dirent.h", "setjmp.h", "setjmp2.h", "pthread.h" })
      if (strcmp (lbasename (DECL_SOURCE_FILE (function)), header) == 0)
        return true;
  return fndecl_built_in_p (function);
}

/* An instance of a template may call the members of the program's types,
   unless it is one of those for characters that libstdc++ comes with.  */

static bool
is_in_cxx_library (tree function)
{
  const char *name = linker_name (function);
  if (DECL_COMDAT (function) && !strstr (name, "char_traitsI")
      && !startswith (name, "_ZNSo") && !startswith (name, "_ZNSi"))
    return false;
  for (const char *start : { "_ZSt", "_ZNS", "_ZNKS", "_Zn", "_Zd", "__cxa_" })
    if (startswith (name, start))
      return DECL_IN_SYSTEM_HEADER (function);
  return false;
}

/* The compiler declares the functions of its own runtime.  */

bool
is_in_own_library (tree function)
{
  if (startswith (linker_name (function), "_gfortran_"))
    return true;
  for (const char *start :
       { "__cxa_", "_Zn", "_Zd", "_Unwind_", "_d_", "_aa", "__gdc_" })
    if (startswith (linker_name (function), start)
        && (DECL_ARTIFICIAL (function)
            || DECL_SOURCE_LOCATION (function) <= BUILTINS_LOCATION))
      return true;
  return is_in_c_library (function) || is_in_cxx_library (function)
         || (is_in_d_library (DECL_SOURCE_LOCATION (function))
             && !strstr (linker_name (function), "__T"));
}

/* Whether TYPE is a pointer to a function, or a delegate.  */

static bool
is_callback (tree type)
{
  if (TREE_CODE (type) == RECORD_TYPE)
    for (tree field = TYPE_FIELDS (type); field; field = DECL_CHAIN (field))
      if (TREE_CODE (field) == FIELD_DECL && is_callback (TREE_TYPE (field)))
        return true;
  return POINTER_TYPE_P (type) && FUNC_OR_METHOD_TYPE_P (TREE_TYPE (type));
}

/* What is thrown is destroyed, and a thread runs, on no deeper a stack.  */

static bool
takes_callback (tree function)
{
  for (const char *name : { "__cxa_throw", "__cxa_atexit", "pthread_create" })
    if (strcmp (linker_name (function), name) == 0)
      return false;
  for (tree type = TYPE_ARG_TYPES (TREE_TYPE (function)); type;
       type = TREE_CHAIN (type))
    if (is_callback (TREE_VALUE (type)))
      return true;
  return false;
}

bool
may_lead_anywhere (cgraph_node *node)
{
  return is_unseen (node)
         && (!is_in_own_library (node->decl) || takes_callback (node->decl));
}
