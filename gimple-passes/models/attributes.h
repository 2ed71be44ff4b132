/* What the attributes of memopt.h say of a function.  */

#ifndef MEMOPT_MODELS_ATTRIBUTES_H
#define MEMOPT_MODELS_ATTRIBUTES_H

#include "models/registry.h"

#define ALLOCATOR_ATTRIBUTE "memopt_allocator"
#define ZEROING_ATTRIBUTE "memopt_zeroing_allocator"
#define DEALLOCATOR_ATTRIBUTE "memopt_deallocator"
#define NOESCAPE_ATTRIBUTE "memopt_noescape"

/* The model that FUNCTION's attributes amount to, or null.  */
const struct model *model_by_attributes (tree function);

/* A bit for each parameter of FUNCTION that is said not to escape, by an
   attribute or in a model file.  */
unsigned unescaping_parameters (tree function);

#endif
