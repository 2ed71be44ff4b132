/* Writing calls of druntime, and the type information that they take.  */

#ifndef MEMOPT_LANGUAGES_D_RUNTIME_CALLS_H
#define MEMOPT_LANGUAGES_D_RUNTIME_CALLS_H

#include "ir/emitter.h"

/* Call druntime's function NAME with ARGUMENTS, as a stand-in for the call
   MODEL.  Return its result, which is of TYPE; that is in the variable RESULT,
   if one is given.  */
tree emit_runtime_call (struct emitter *code, gcall *model, const char *name,
                        tree type, std::initializer_list<tree> arguments,
                        tree result = NULL_TREE);

/* Return a new record of that many WORDS, the last of them a pointer.  */
tree record_of_words (int words);

/* Return the length of the slice at ADDRESS.  It is read as a field, since a
   bare word could be taken for a pointer.  */
tree emit_length_at (struct emitter *code, tree address);

/* Return the address of the library's variable NAME.  */
tree runtime_variable (const char *name);

/* Return the address of a new TypeInfo of the class whose virtual table is
   VTABLE, for a type that is made from the one at INNER.  */
tree derived_type_info (const char *vtable, tree inner);

#define ARRAY_INFO_VTABLE "_D14TypeInfo_Array6__vtblZ"
#define SHARED_INFO_VTABLE "_D15TypeInfo_Shared6__vtblZ"

#endif
