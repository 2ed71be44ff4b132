/* A destructor can tell whether the collector has called it:

       try
         GC.malloc (1);
       catch (InvalidMemoryOperationError)
         return true;

   Such an allocation must be made.  */

#include "models/d/druntime.h"

#include "except.h"

static bool
is_class_of_failure (tree type)
{
  tree info = tree_strip_nop_conversions (lookup_type_for_runtime (type));
  if (TREE_CODE (info) != ADDR_EXPR || !VAR_P (TREE_OPERAND (info, 0)))
    return true;
  for (const char *name :
       { "_D4core9exception27InvalidMemoryOperationError7__ClassZ",
         "_D6object5Error7__ClassZ", "_D6object9Throwable7__ClassZ" })
    if (strcmp (linker_name (TREE_OPERAND (info, 0)), name) == 0)
      return true;
  return false;
}

bool
catches_failure_of (gcall *call)
{
  int handler = lookup_stmt_eh_lp (call);
  for (eh_region region
       = handler > 0 ? get_eh_region_from_lp_number (handler) : NULL;
       region; region = region->outer)
    if (region->type == ERT_TRY)
      for (eh_catch clause = region->u.eh_try.first_catch; clause;
           clause = clause->next_catch)
        for (tree type = clause->type_list; type; type = TREE_CHAIN (type))
          if (is_class_of_failure (TREE_VALUE (type)))
            return true;
  return false;
}
