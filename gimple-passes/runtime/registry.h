/* The models in force, and which of them describes a call.  */

#ifndef MEMOPT_RUNTIME_REGISTRY_H
#define MEMOPT_RUNTIME_REGISTRY_H

#include "ir/gcc.h"
#include "runtime/model.h"

/* Add the models in the file at PATH, or of the library of that name, which
   override earlier ones of the same name.  Report a mistake and return
   false.  */
bool add_model_file (const char *path);

/* The model for calls of FUNCTION, or null.  */
const struct model *model_of_function (tree function);

/* The line of a model file that may have annotations for FUNCTION, or null. */
const struct model *annotations_of (tree function);

/* Whether FUNCTION has the name of malloc, free, new, delete or one of their
   kin.  */
bool is_manual_function (tree function);

/* Whether FUNCTION is how druntime runs an object's destructor on request.  */
bool runs_d_destructor (tree function);

/* The model for CALL, if it has one and its types fit.  */
const struct model *model_of_call (const gcall *call);

/* Whether MODEL, which may be null, is of a function that allocates or frees.
 */
bool manages_blocks (const struct model *model);

/* The argument that plays ROLE in CALL, an allocation by MODEL, or null.  */
tree role_argument (const gcall *call, const struct model *model,
                    enum role role);

/* The declaration of the given HELPER of MODEL, or null if it has none.  A
   program may have only part of a collector, so the address of one that memopt
   names of its own accord may be null.  */
tree helper_function (const struct model *model, enum helper helper);

#endif
