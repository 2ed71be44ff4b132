/* Which model describes a call.  */

#ifndef MEMOPT_MODELS_MATCHING_H
#define MEMOPT_MODELS_MATCHING_H

#include "models/registry.h"

/* The model for calls of FUNCTION, or null.  */
const struct model *model_of_function (tree function);

/* The model for CALL, if it has one and its types fit.  */
const struct model *model_of_call (const gcall *call);

/* Whether MODEL, which may be null, is of a function that allocates or frees.
 */
bool manages_blocks (const struct model *model);

/* Whether FUNCTION is an allocator.  */
bool is_allocator (tree function);

/* Whether FUNCTION is an allocator that may have a collector behind it.  */
bool is_collected_allocator (tree function);

/* Whether MODEL, which may be null, lists all that its function may call: it
   frees, or it is part of a language's own runtime and allocates nothing.  */
bool lists_all_calls (const struct model *model);

/* The argument that plays ROLE in CALL, an allocation by MODEL, or null.  */
tree role_argument (const gcall *call, const struct model *model,
                    enum role role);

#endif
