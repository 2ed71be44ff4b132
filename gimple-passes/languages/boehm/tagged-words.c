/* Noting that a unit makes pointers of integers, as an interpreter does:

       struct pair *cell = (struct pair *) (value - TAG);

   Any word that such a program stores may keep a block from the collector.  */

#include "languages/languages.h"

/* GCC's atomic operations return a pointer as an integer.  */

static bool
makes_pointer_of_integer (const gimple *statement)
{
  if (!gimple_assign_cast_p (statement))
    return false;
  tree type = TREE_TYPE (gimple_assign_lhs (statement)),
       source = gimple_assign_rhs1 (statement);
  return POINTER_TYPE_P (type) && !FUNCTION_POINTER_TYPE_P (type)
         && INTEGRAL_TYPE_P (TREE_TYPE (source))
         && !(TREE_CODE (source) == SSA_NAME
              && gimple_call_builtin_p (SSA_NAME_DEF_STMT (source)));
}

/* The function that shows this may be gone by the link, so all get the note.
   D does not allow a pointer to be kept only as an integer.  */

void
note_tagged_words (void)
{
  if (is_idle () || !(lang_GNU_C () || lang_GNU_CXX ())
      || has_note (current_function_decl, NOTE_TAGGED_WORDS))
    return;
  basic_block block;
  cgraph_node *node;
  FOR_EACH_BB_FN (block, cfun)
    for (auto i = gsi_start_bb (block); !gsi_end_p (i); gsi_next (&i))
      if (makes_pointer_of_integer (gsi_stmt (i)))
        {
          FOR_EACH_DEFINED_FUNCTION (node)
            set_note (node->decl, NOTE_TAGGED_WORDS);
          return;
        }
}
